import { extensionOf } from "../common/asset-path.ts";
import type { Preview } from "../common/effects.ts";
import { isRecord } from "../common/json.ts";
import { clip } from "../common/text-budget.ts";
import { formatObjectRef } from "./object-ref.ts";
import type {
  EditFacts,
  EditKind,
  EditResults,
  Override,
  ParsedEdit,
  PlacedObject,
  PrefabInstance,
  SceneEdit,
} from "./scene-edit.ts";
import { sceneName } from "./scene-listing.ts";

/** All that is true of one kind of edit on both back ends. */
interface EditDeclaration<Kind extends EditKind> {
  /** What Unity's Undo menu calls it. */
  title: string;
  /** What is wrong with the arguments, whatever the project holds. */
  fault?(edit: SceneEdit<Kind>): string | false;
  /** A line for each thing that it does. */
  describe(facts: EditFacts, edit: ParsedEdit<Kind>): Preview;
  result(facts: EditFacts): EditResults[Kind];
}

const onlyByUndo =
  "What is deleted comes back only while this is Unity's newest Undo step, or from its scene's saved file.";
const onlyFromFile = "What the instance added or removed becomes its own again only from its scene's saved file.";

export const editKinds: { [Kind in EditKind]: EditDeclaration<Kind> } = {
  create: {
    title: "Create GameObject",
    fault({ primitive, prefab, ui, text }) {
      if (primitive && prefab) return "Give primitive or prefab, not both.";
      if (ui && (primitive || prefab)) return "With ui, leave out primitive and prefab.";
      const hasText = ["Text", "Button", "Toggle", "InputField"].includes(ui ?? "");
      return text !== undefined && !hasText && "text goes only with the ui Text, Button, Toggle or InputField.";
    },
    describe({ parent, name, items }, { components = [] }) {
      const having = components.length > 0 ? ` with ${components.map(({ type }) => type).join(", ")}` : "";
      const paths = [`${parent === undefined ? "" : `${parent}/`}${name}${having}`, ...items];
      const hasValues = components.some(({ values }) => values.length > 0);
      return {
        changes: paths.map((path) => `Create ${path}`),
        unchecked: hasValues ? "Its components' properties can be checked only once it exists." : undefined,
      };
    },
    result: (facts) => ({
      ...placed(facts),
      ...(facts.items.length > 0 && { alsoCreated: facts.items }),
      ...(facts.values.length > 0 && { values: valuesOf(facts) }),
    }),
  },
  add: {
    title: "Add Component",
    describe: ({ type, target }, { values }) => ({
      changes: [`Add ${type} to ${target}`],
      unchecked: values.length > 0 ? "Its properties can be checked only once it exists." : undefined,
    }),
    result(facts) {
      const { id, type, path, scene = "", items, temporary } = facts;
      return { id, type, owner: path, scene, alsoAdded: items, values: valuesOf(facts), temporary };
    },
  },
  set: {
    title: "Set Properties",
    fault: ({ fileId, component, scene }) =>
      Boolean(fileId && (component || scene)) && "With fileId, target is the file. Leave out component and scene.",
    describe({ target, values }, { targets }) {
      const label = target || targets.map(formatObjectRef).join();
      return {
        changes: values.map(({ key, before, after }) => `Set ${label} ${key}: ${show(before)} → ${show(after)}`),
      };
    },
    result(facts) {
      const { type, path, temporary } = facts;
      return { ...idInScene(facts), type, path, values: valuesOf(facts), temporary };
    },
  },
  move: {
    title: "Move",
    fault: ({ parent, toScene, index }) =>
      !parent && !toScene && index === undefined && "Give parent, index or toScene. set_properties sets a position.",
    describe({ target, parent, scene }, { given: { index } }) {
      const to = parent ?? `the top of ${sceneName(scene)}`;
      return { changes: [`Move ${target} to ${to}${index === undefined ? "" : `, index ${index}`}`] };
    },
    result: (facts) => ({ ...placed(facts), index: facts.index }),
  },
  duplicate: {
    title: "Duplicate",
    describe: ({ target }, { given: { name } }) => ({ changes: [`Duplicate ${target}${name ? ` as ${name}` : ""}`] }),
    result: placed,
  },
  delete: {
    title: "Delete",
    describe: (facts) => ({
      changes: facts.items.map((item) => `Delete ${item}`),
      unchecked: isUnsaved(facts) ? onlyByUndo : undefined,
    }),
    result: ({ items, scene = "", temporary }) => ({ deleted: items, scene, temporary }),
  },
  revertOverrides: {
    title: "Revert Overrides",
    describe: (facts) => ({
      changes: facts.overrides.map((one) => `Revert ${overrideName(one)}`),
      unchecked: isUnsaved(facts) && facts.overrides.some(({ kind }) => kind === "added") ? onlyByUndo : undefined,
    }),
    result: (facts) => ({ ...instanceOf(facts), reverted: facts.overrides.map(overrideName) }),
  },
  applyOverrides: {
    title: "Apply Overrides",
    describe: (facts) => ({
      changes: facts.overrides.map((one) => `Apply ${overrideName(one)} to ${facts.prefab}`),
      notRevertible: isUnsaved(facts) && facts.overrides.some(({ property }) => !property) ? onlyFromFile : undefined,
    }),
    result: (facts) => ({ ...instanceOf(facts), applied: facts.overrides.map(overrideName) }),
  },
  createPrefab: {
    title: "Create Prefab",
    fault: ({ path }) => !path.endsWith(".prefab") && `${path} does not end in .prefab.`,
    describe: ({ prefab, basePrefab, target }) => ({
      changes: [`Create ${prefab}${basePrefab && `, a variant of ${basePrefab},`} from ${target}`],
    }),
    result: (facts) => ({
      path: facts.prefab,
      ...(facts.basePrefab ? { variantOf: facts.basePrefab } : {}),
      ...idInScene(facts),
    }),
  },
};

export function faultOf<Kind extends EditKind>(edit: SceneEdit<Kind>): string | undefined {
  return editKinds[edit.kind].fault?.(edit) || undefined;
}

export function describeEdit<Kind extends EditKind>(edit: ParsedEdit<Kind>, facts: EditFacts): Preview {
  return editKinds[edit.given.kind].describe(facts, edit);
}

export function resultOfEdit({ given }: ParsedEdit, facts: EditFacts): EditResults[EditKind] & { warnings?: string[] } {
  const { warnings = [] } = facts;
  return { ...editKinds[given.kind].result(facts), ...(warnings.length > 0 && { warnings }) };
}

/** As `describeEdit`, and each line says where it happens. */
export function previewEdit(edit: ParsedEdit, facts: EditFacts): Preview {
  const { changes, ...rest } = describeEdit(edit, facts);
  const scene = facts.leftScenes[0] ?? facts.scene;
  return { ...rest, changes: changes.map((line) => (scene === undefined ? line : `${line} in ${sceneName(scene)}`)) };
}

/** Whether the edit stays in the Editor's memory until its scene is saved. */
function isUnsaved({ scene = "", temporary }: EditFacts): boolean {
  return !temporary && extensionOf(scene) !== ".prefab";
}

function placed({ id, name, path, scene = "", position, rotation, scale, temporary }: EditFacts): PlacedObject {
  return { id, name, path, scene, position, rotation, scale, temporary };
}

function instanceOf({ id, path, scene = "", prefab }: EditFacts): PrefabInstance {
  return { id, path, scene, prefab };
}

function idInScene({ id, scene }: EditFacts): { id?: string; scene?: string } {
  return id === "" ? {} : { id, scene };
}

function valuesOf({ values }: EditFacts): Record<string, unknown> {
  return Object.fromEntries(values.map(({ key, after }) => [key, after]));
}

function overrideName({ kind, target, property }: Override): string {
  return property ? `${target} ${property}` : `${kind} ${target}`;
}

function show(value: unknown): string {
  const text = (one: unknown): string => {
    if (Array.isArray(one)) return `[${one.map(text).join(", ")}]`;
    if (!isRecord(one)) return JSON.stringify(one);
    return `{${Object.entries(one)
      .map(([key, inner]) => `${key}: ${text(inner)}`)
      .join(", ")}}`;
  };
  return value === undefined ? "nothing" : clip(text(value), 120);
}
