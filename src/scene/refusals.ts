import { type ErrorCode, ScenewardError } from "../common/errors.ts";
import { didYouMean } from "../common/nearest-name.ts";
import { showPath } from "../common/show-name.ts";
import { bookkeeping } from "./inspection.ts";
import { formatObjectRef } from "./object-ref.ts";

type Fields = Readonly<Record<string, string | number>>;

/** Why either back end refuses to find or edit an object. The keys are FailureReasons, and `{name}` is a field. */
export const sentences = {
  NO_SUCH_OBJECT: "No GameObject matches {name} in {scene}.",
  SEVERAL_OBJECTS: "{count} GameObjects match {name}.",
  ID_IS_GONE: "No object has the id #{id}.",
  NO_SUCH_ASSET: "Unity has no {kind} at {path}.",
  NO_SUCH_PART: "{holder} has no {part}.",
  SEVERAL_PARTS: "{count} objects in {holder} match {part}.",
  PART_OF_WRONG_TYPE: "{holder}::{part} is a {type}, where a {needed} is needed.",
  CLOSED_SCENE: "{scene} is not open in the Editor.",
  NO_SCENE_LOADED: "No scene is loaded.",
  TARGET_IS_ASSET: "{name} is an asset. Name a GameObject, and its prefab as the scene.",
  TARGET_ELSEWHERE: "{name} is not in {scene}, where this edit is.",
  EARLIER_EDIT_HAS_NO_ID: "It refers to the id of an edit that has none.",
  NO_SUCH_TYPE: 'No {kind} type is named "{name}".',
  SEVERAL_TYPES: "Several types are named {name}.",
  ABSTRACT_TYPE: "{type} is abstract or generic.",

  NO_SUCH_FIELD: '{holder} has no serialized field "{field}".',
  SEVERAL_FIELDS: 'Several fields match "{field}".',
  SEVERAL_HOLDERS: 'Several components of {name} have "{field}". Name the component.',
  NOT_A_LIST: "{property} is no list.",
  NO_SUCH_ELEMENT: "{property} has {count} elements, so there is no {element}.",
  NEEDS_FLAG: "{property} takes true or false.",
  NEEDS_NUMBER: "{property} takes a number.",
  NUMBER_OUT_OF_RANGE: "{property} can't hold {number}.",
  NEEDS_WHOLE_NUMBER: "{property} takes a whole number from {least} to {most}.",
  NUMBER_WAS_ROUNDED: "{property} takes so large a number only as a string, since JSON would round it.",
  NEEDS_TEXT: "{property} takes a string.",
  NO_SUCH_TAG: "{property} takes one of the project's tags: {names}.",
  NO_SUCH_LAYER: '{property} names the layer "{name}", which the project does not have.',
  NO_SUCH_MEMBER: '{property} has no value "{name}". It has {names}.',
  NEEDS_LIST: "{property} takes a list, of {most} elements at most.",
  NEEDS_FIELDS: "{property} takes an object with any of {names}.",
  NEEDS_TUPLE: "{property} takes {count} values, [{names}], or an object with any of them.",
  NEEDS_COLOR: "{property} takes #RRGGBB, #RRGGBBAA, or 3 or 4 numbers from 0 to 1.",
  POSITION_IS_ANCHORED:
    "A RectTransform's x and y follow from its anchors. Set anchoredPosition for them, and position.z for its depth.",
  NO_SUCH_SHADER: 'Unity has no shader called "{name}".',
  NOT_IN_SHADER: 'The material\'s shader, {name}, has no property "{field}".',
  NEEDS_TYPE_NAME: "{property} takes null, or an object with $type.",
  NEEDS_REFERENCE: "{property} takes an id, a hierarchy path, an asset's path, or null.",
  REFERENCE_OF_WRONG_TYPE: "{property} takes a {type}, which {name} is not.",
  REFERENCE_ACROSS_SCENES: "{property} can't refer to {name}, which is in another scene.",
  NEEDS_LISTENERS: "{property} takes a list of {target, method, argument?}, each with a target.",
  NO_SUCH_METHOD: "{property} can't call {method}: {holder} has no such public void method that fits the argument.",
  SEVERAL_METHODS: "Several components of {holder} have a method {method}.",

  BASE_COMPONENT: "A plain {type} can't be added.",
  ONLY_ONE_ALLOWED: "{name} has a {type}, and may have only one.",
  COMPONENT_NOT_ADDED: "Unity did not add {type} to {name}: it may have one, or one that conflicts. See its console.",
  TRANSFORM_STAYS: "A Transform goes only with its GameObject, {name}.",
  COMPONENT_REQUIRED: "{type} requires {name}. Delete both, or neither.",
  PARENT_ELSEWHERE: "The parent is not in {scene}.",
  MOVE_ACROSS_PREFAB: "An object can't be moved into or out of a prefab's file.",
  UNDER_ITSELF: "{name} can't be put under itself.",
  INSIDE_INSTANCE: "{name} is inside a prefab instance. Name the instance's root, or its prefab as the scene.",
  ROOT_STAYS: "The root of {prefab} can't be moved, duplicated, deleted or made a prefab again.",
  RENAMES_FILE: "An asset or a prefab's root has the name of its file. move_asset renames both.",
  IMPORTED_ASSET: 'Unity makes {path} by importing it. Set its settings with the component "importer".',
  UNAPPLIED_IMPORT_SETTINGS: "A person has unapplied import settings for {path}.",
  PREFAB_CYCLE: "With {name}, {prefab} would contain itself.",
  PREFAB_EXISTS: "{path} exists. apply_overrides changes a prefab.",
  PREFAB_MISSING: "The prefab of {name} is missing.",
  PREFAB_IMMUTABLE: "{prefab} is a model, or in a package that can't be changed. Make a variant of it.",
  NO_INSTANCE: "{name} is no part of a prefab instance.",
  NO_PREFABS_IN_PLAY_MODE: "In play mode a scene has no links to prefabs.",
  FILE_NOT_ADMITTED: "The edit would write {path}, which it had not named.",
  NOT_SAVED: "Unity did not save {path}. Its console says why.",
  ANIMATION_PREVIEW: "An animation is being previewed or recorded, so a change could end up in its clip.",
  NOT_DONE: "Unity did not {verb} {name}.",

  NO_SUCH_UI_ELEMENT: "No UI element is called {name}.",
  SEVERAL_UI_ELEMENTS:
    "{count} UI elements that are shown are called {name}. Give more of the path, or add [0] for the first.",
  UI_INACTIVE: "{name} is hidden: {by} is not active.",
  UI_WITHOUT_CANVAS: "{name} is hidden: it is under no Canvas.",
  UI_CANVAS_OFF: "{name} is hidden: the Canvas of {by} is turned off.",
  UI_NOT_DISPLAYED: "{name} is hidden: {by} has display: none.",
  UI_INVISIBLE: "{name} is hidden: {by} has visibility: hidden.",
  UI_TRANSPARENT: "{name} is hidden: {by} is fully transparent.",
  UI_SCALED_AWAY: "{name} is hidden: {by} has a scale of 0.",
  UI_WITHOUT_SIZE: "{name} is hidden: its width or height is 0.",
  UI_OFF_SCREEN: "{name} is hidden: it is outside the Game view.",
  UI_CLIPPED: "{name} is hidden: {by} clips it.",
  UI_NOT_DRAWN: "{name} can't be hit, since Unity has not drawn it. The Game view must be visible.",
  UI_COVERED: "{name} is covered by {by}.",
  UI_DISABLED: "{name} is not interactable: it is disabled on {by}.",
  UI_LETS_POINTER_THROUGH: "{name} is not interactable: {by} is set to let the pointer through.",
  UI_WITHOUT_EVENT_SYSTEM: "{name} is not interactable: there is no active EventSystem with an input module.",
  UI_WITHOUT_RAYCASTER: "{name} is not interactable: the Canvas {by} has no GraphicRaycaster.",
  UI_WITHOUT_RAYCAST_TARGET: "{name} is not interactable: no Graphic of it is a raycast target where it lies.",
  UI_CURSOR_LOCKED: "{name} is not interactable: the game has locked the cursor.",
  UI_TAKES_NO_CLICK: "{name} is not interactable: nothing on it or above it handles a click.",
  UI_TAKES_NO_DRAG: "{name} is not interactable: nothing on it or above it handles a drag.",
  UI_TAKES_NO_TEXT: "{name} is no text field.",
  UI_READ_ONLY: "{name} is read-only.",
  UI_TOOK_NO_FOCUS:
    "{name} did not take the focus when it was clicked. A uGUI field needs a text component with a font.",
  UI_IN_WORLD: "{name} is on a panel in the world or on a texture, which a play test can't point at.",

  // These are warnings: the edit was made.
  TEXT_IGNORES_FIELD: "TextMeshPro ignores {field}. Set color, which is its m_fontColor.",
  EMISSION_IS_OFF:
    "Emission is off in this material, so Unity's own shaders ignore {field}. Set lightmapFlags to 2 to turn it on.",
  KEYWORDS_NOT_SET:
    "The keywords and passes that may follow from this change are not set yet. Unity sets them when it loads the material.",
  OVERRIDE_STAYS: "Unity did not revert {override}.",
};

export type RefusalReason = keyof typeof sentences;

/** Where the advice for the error's code would mislead. */
const nextSteps: Partial<Record<RefusalReason, string>> = {
  NO_SUCH_FIELD: "Use one of the candidates, or a name that inspect shows.",
  NOT_A_LIST:
    "Leave out the index. If it is a UnityEvent, set all its listeners as a list of {target, method, argument?}, or add one with [+].",
  ANIMATION_PREVIEW: "Ask the user to turn off Preview in the Animation or Timeline window, then call again.",
};

export function isRefusalReason(reason: string): reason is RefusalReason {
  return Object.hasOwn(sentences, reason);
}

interface Details {
  candidates?: readonly string[];
  next?: string;
  /** A further sentence. */
  hint?: string;
}

/** An error in the same words on both back ends. */
export class Refusal extends ScenewardError {
  constructor(
    code: ErrorCode,
    readonly reason: RefusalReason,
    readonly fields: Fields = {},
    { candidates = [], next, hint = "" }: Details = {},
  ) {
    const { argument, field, part, method, holder } = fields;
    const isKept = reason === "NO_SUCH_FIELD" && (field === "m_Script" || bookkeeping.has(`${field}`));
    const sentence = isKept ? `${field} is kept by Unity, and can't be set.` : fill(sentences[reason], fields);
    const isField = reason === "NO_SUCH_FIELD" || reason === "NOT_IN_SHADER";
    // A target has too many methods to list, so they only serve to find the nearest.
    const isMethod = reason === "NO_SUCH_METHOD";
    const misspelled = isMethod && !candidates.includes(`${method}`) ? method : undefined;
    const typed = reason === "NO_SUCH_PART" ? part : isField && !isKept ? field : misspelled;
    const nearest = typed === undefined ? "" : didYouMean(`${typed}`, candidates);
    // Components and sub-assets are offered as whole references, unless the caller says how else to use them.
    const areParts = (part ?? method) !== undefined && next === undefined;
    super(code, `${argument ? `${argument}: ` : ""}${sentence}${nearest}${hint}`, {
      candidates: (isMethod ? [] : candidates).map((text) =>
        areParts ? formatObjectRef({ text: `${holder}`, part: { text } }) : text,
      ),
      next: nextSteps[reason] ?? next,
    });
  }
}

/** A warning in the same words on both back ends. */
export function sentenceOf(reason: RefusalReason, fields: Fields = {}): string {
  return fill(sentences[reason], fields);
}

function fill(sentence: string, fields: Fields): string {
  return sentence.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = `${fields[name] ?? ""}`;
    if (name === "scene") return value || "what is open";
    if (name === "property") return value.replaceAll(".Array.data[", "[");
    // A user's text may hold anything, so it is quoted where it could pass for part of the sentence.
    return /^(name|holder|path|by)$/.test(name) && !sentence.includes(`"{${name}}"`) ? showPath(value) : value;
  });
}

/** It also holds for a project that can have no link to an Editor. */
export const askForUnity =
  "Call again with the Editor connected and any scene that it edits open, or ask the user to make this change in Unity.";

/** Files can't settle something that this edit needs. `why` is a whole sentence. */
export function needsUnity(why: string): ScenewardError {
  return new ScenewardError("UNSUPPORTED", why, { next: askForUnity });
}

export function needsUnityUi(type: string): ScenewardError {
  const message = `${type} needs the package com.unity.ugui, which this project lacks.`;
  return new ScenewardError("UNSUPPORTED", message, { next: "add_packages installs it." });
}
