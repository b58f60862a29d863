import { nameOf } from "../../../common/asset-path.ts";
import { showName } from "../../../common/show-name.ts";
import {
  child,
  entriesOf,
  itemsOf,
  referenceOf,
  textOf,
  type UnityFile,
  type YamlNode,
} from "../../../formats/yaml/index.ts";
import type { AssetCatalog } from "../../../project/asset-catalog.ts";
import { typeOfDocument } from "../../../project/scene/describe.ts";
import { ReferenceNamer } from "../../../project/scene/reference-namer.ts";

const parameterTypes: Record<string, string> = { 1: "float", 3: "int", 4: "bool", 9: "trigger" };
/** By AnimatorConditionMode. The first two, If and IfNot, have no threshold. */
const comparisons: Record<string, string> = { 3: ">", 4: "<", 6: "==", 7: "!=" };
const depthLimit = 20;

/** An Animator Controller as its parameters, states and transitions. `only` names one layer or state machine. */
export function animatorLines(catalog: AssetCatalog, file: UnityFile, only?: string): string[] | undefined {
  const controller = file.documents.find(({ typeName }) => typeName === "AnimatorController")?.parse();
  // Before Unity 5 a controller was made of other classes.
  const machines = file.documents.filter(({ typeName }) => typeName === "AnimatorStateMachine");
  if (!controller || machines.length === 0) return undefined;
  const graph = new AnimatorGraph(catalog, file);
  const layers = itemsOf(child(controller, "m_AnimatorLayers"));
  if (only !== undefined) {
    const machine = machines.find((document) => document.text("m_Name") === only);
    return machine && [`State machine ${showName(only)}`, ...graph.machineLines(machine.parse(), "  ")];
  }
  const parameters = itemsOf(child(controller, "m_AnimatorParameters")).map(
    (parameter) => `${nameIn(parameter)} (${parameterTypes[text(parameter, "m_Type")] ?? "unknown"})`,
  );
  return [
    `Parameters: ${parameters.join(", ") || "none"}`,
    ...layers.flatMap((layer, index) => graph.layerLines(layer, index, layers)),
  ];
}

class AnimatorGraph {
  readonly #names: ReferenceNamer;
  /** A damaged file can hold a machine or a blend tree inside itself. */
  readonly #shown = new Set<string>();

  constructor(
    private readonly catalog: AssetCatalog,
    private readonly file: UnityFile,
  ) {
    this.#names = new ReferenceNamer(catalog);
  }

  layerLines(layer: YamlNode, index: number, layers: readonly YamlNode[]): string[] {
    const synced = layers[Number(text(layer, "m_SyncedLayerIndex") || -1)];
    const heading = `Layer ${nameIn(layer)}${marks(
      index > 0 && `weight ${text(layer, "m_DefaultWeight")}`,
      text(layer, "m_BlendingMode") === "1" && "additive",
      referenceOf(child(layer, "m_Mask"))?.guid && `mask ${this.#asset(child(layer, "m_Mask"))}`,
      synced && `synced with ${nameIn(synced)}`,
    )}`;
    return [heading, ...(synced ? [] : this.machineLines(this.#once(child(layer, "m_StateMachine")), "  "))];
  }

  machineLines(machine: YamlNode | undefined, indent: string): string[] {
    if (indent.length > 2 * depthLimit) return [`${indent}…`];
    const inner = `${indent}  `;
    const defaultId = referenceOf(child(machine, "m_DefaultState"))?.fileId;
    const states = itemsOf(child(machine, "m_ChildStates")).flatMap((item) => {
      const state = this.#follow(child(item, "m_State"));
      const speed =
        text(state, "m_SpeedParameterActive") === "1" ? nameIn(state, "m_SpeedParameter") : text(state, "m_Speed");
      const notes = marks(
        referenceOf(child(item, "m_State"))?.fileId === defaultId && "default",
        speed !== "1" && speed && `speed ${speed}`,
        ...this.#behaviours(state),
      );
      const motion = this.#motion(child(state, "m_Motion"), 0);
      return [
        `${indent}${nameIn(state)}${notes}: ${motion}`,
        ...this.#transitions(child(state, "m_Transitions"), inner),
      ];
    });
    const machines = itemsOf(child(machine, "m_ChildStateMachines")).flatMap((item) => {
      const reference = child(item, "m_StateMachine");
      const nested = this.#once(reference);
      const exits = pairsOf(child(machine, "m_StateMachineTransitions")).find(
        (pair) => referenceOf(child(pair, "first"))?.fileId === referenceOf(reference)?.fileId,
      );
      return [
        `${indent}State machine ${nameIn(nested)}${marks(...this.#behaviours(nested))}`,
        ...this.machineLines(nested, inner),
        ...this.#transitions(child(exits, "second"), `${inner}On exit `),
      ];
    });
    return [
      ...this.#transitions(child(machine, "m_EntryTransitions"), `${indent}Entry `),
      ...this.#transitions(child(machine, "m_AnyStateTransitions"), `${indent}Any State `),
      ...states,
      ...machines,
    ];
  }

  #transitions(list: YamlNode | undefined, start: string): string[] {
    return itemsOf(list).map((reference) => {
      const transition = this.#follow(reference);
      const next =
        this.#follow(child(transition, "m_DstState")) ?? this.#follow(child(transition, "m_DstStateMachine"));
      const conditions = itemsOf(child(transition, "m_Conditions")).map(conditionText).join(" and ");
      const duration = rounded(text(transition, "m_TransitionDuration"));
      const notes = marks(
        text(transition, "m_HasExitTime") === "1" && `exit time ${rounded(text(transition, "m_ExitTime"))}`,
        duration > 0 &&
          (text(transition, "m_HasFixedDuration") === "1"
            ? `blend ${duration} s`
            : `blend ${Math.round(duration * 100)}%`),
        text(transition, "m_Mute") === "1" && "muted",
        text(transition, "m_Solo") === "1" && "solo",
      );
      return `${start}-> ${text(transition, "m_IsExit") === "1" ? "Exit" : nameIn(next)}${conditions && ` if ${conditions}`}${notes}`;
    });
  }

  #motion(reference: YamlNode | undefined, depth: number): string {
    const { fileId = "0", guid } = referenceOf(reference) ?? {};
    if (fileId === "0") return "no motion";
    if (guid) return this.#asset(reference);
    if (this.file.document(fileId)?.typeName !== "BlendTree") return nameIn(this.#follow(reference));
    const tree = depth < depthLimit ? this.#once(reference) : undefined;
    if (!tree) return "blend tree";
    const type = text(tree, "m_BlendType");
    const [isLinear, isDirect] = [type === "0", type === "4"];
    const motions = itemsOf(child(tree, "m_Childs")).map((item) => {
      const position = ["x", "y"].map((axis) => rounded(textOf(child(item, "m_Position", axis)) ?? "")).join(", ");
      const place = isLinear
        ? rounded(text(item, "m_Threshold"))
        : isDirect
          ? nameIn(item, "m_DirectBlendParameter")
          : `(${position})`;
      return `${place}: ${this.#motion(child(item, "m_Motion"), depth + 1)}`;
    });
    const axes = isDirect ? [] : isLinear ? ["m_BlendParameter"] : ["m_BlendParameter", "m_BlendParameterY"];
    return `blend tree${axes.length > 0 ? ` on ${axes.map((key) => nameIn(tree, key)).join(", ")}` : ""} [${motions.join(", ")}]`;
  }

  #asset(reference: YamlNode | undefined): string {
    const { fileId = "0", guid = "" } = referenceOf(reference) ?? {};
    const { missing, asset, name, type } = this.#names.inOtherFile(guid, fileId);
    if (!asset) return `${missing ? "missing" : "not on disk"} (guid ${guid})`;
    const fileName = showName(nameOf(asset));
    if (missing) return `missing from ${fileName}`;
    return type && name ? `${showName(name)} in ${fileName}` : fileName;
  }

  #behaviours(holder: YamlNode | undefined): string[] {
    return itemsOf(child(holder, "m_StateMachineBehaviours")).map((reference) => {
      const document = this.file.document(referenceOf(reference)?.fileId ?? "0");
      return `script ${document ? showName(typeOfDocument(this.catalog, document)) : "missing"}`;
    });
  }

  #follow(reference: YamlNode | undefined): YamlNode | undefined {
    return this.file.document(referenceOf(reference)?.fileId ?? "0")?.parse();
  }

  #once(reference: YamlNode | undefined): YamlNode | undefined {
    const fileId = referenceOf(reference)?.fileId ?? "0";
    if (this.#shown.has(fileId)) return undefined;
    this.#shown.add(fileId);
    return this.#follow(reference);
  }
}

function conditionText(condition: YamlNode): string {
  const mode = text(condition, "m_ConditionMode");
  const parameter = nameIn(condition, "m_ConditionEvent");
  const comparison = comparisons[mode];
  // Unity's own key is spelled this way.
  if (comparison) return `${parameter} ${comparison} ${text(condition, "m_EventTreshold")}`;
  return mode === "2" ? `not ${parameter}` : parameter;
}

/** Older files write a map as repeated `data` keys, and newer ones as a list. */
function pairsOf(map: YamlNode | undefined): readonly YamlNode[] {
  return [...itemsOf(map), ...entriesOf(map).map(({ value }) => value)];
}

function text(holder: YamlNode | undefined, key: string): string {
  return textOf(child(holder, key)) ?? "";
}

function nameIn(holder: YamlNode | undefined, key = "m_Name"): string {
  return holder ? showName(text(holder, key), 60) : "missing";
}

function rounded(number: string): number {
  return Math.round(Number(number) * 100) / 100;
}

function marks(...notes: (string | false | undefined)[]): string {
  const present = notes.filter(Boolean);
  return present.length > 0 ? ` (${present.join(", ")})` : "";
}
