import {
  child,
  detached,
  itemsOf,
  type Reference,
  referenceOf,
  textOf,
  type UnityFile,
  type YamlNode,
} from "../../formats/yaml/index.ts";

/** A UnityEvent as a file writes it, or the parts of one that a prefab instance overrides. */
export interface SavedEvent {
  /** The fileID of the MonoBehaviour, or of the instance. */
  holder: string;
  /** For an instance: the object of its source that has the event. */
  overrides?: Required<Reference>;
  field: string;
  /** How many listeners it has. An instance leaves it out unless it changes it. */
  size?: number;
  /** It is an item of a list, and the instance doesn't say whether that list is still long enough to hold it. */
  mayBeCutOff?: boolean;
  listeners: Map<number, Listener>;
}

export interface Listener {
  line: number;
  /** A fileID of 0 is no object. Without a GUID, the object is in the file `targetIn`. */
  target?: Reference;
  targetIn?: string;
  method?: string;
  /** The class that declared the method when the listener was made, as `Namespace.Class, Assembly`. */
  declaredBy?: string;
  /** Unity's PersistentListenerMode: which argument the method gets. */
  mode?: string;
  state?: string;
}

/** One entry of an instance's `m_Modifications`. */
export interface Override {
  path: string;
  offset: number;
  value: YamlNode | undefined;
  reference: Reference | undefined;
}

const textFields = new Map<string, "method" | "declaredBy" | "mode" | "state">([
  ["m_MethodName", "method"],
  ["m_TargetAssemblyTypeName", "declaredBy"],
  ["m_Mode", "mode"],
  ["m_CallState", "state"],
]);
const overriddenPart = /^(.+)\.m_PersistentCalls\.m_Calls\.Array\.(?:size|data\[(\d+)\]\.(\w+))$/;

export class EventCollector {
  readonly events: SavedEvent[] = [];

  constructor(readonly file: UnityFile) {}

  addWritten(node: YamlNode, holder: string, field = ""): void {
    if (node.kind === "scalar" || node.flow) return;
    if (node.kind === "list") {
      for (const [index, item] of node.items.entries()) this.addWritten(item, holder, `${field}.Array.data[${index}]`);
      return;
    }
    const calls = child(node, "m_PersistentCalls", "m_Calls");
    if (!calls) {
      for (const { key, value } of node.entries) {
        if (value.kind !== "scalar") this.addWritten(value, holder, field ? `${field}.${key}` : key);
      }
      return;
    }
    const listeners = new Map(itemsOf(calls).map((call, index) => [index, this.#listenerOf(call)]));
    // An empty event in a list is kept, since it shows how long that list is.
    if (listeners.size > 0 || field.includes("["))
      this.events.push({ holder, field: detached(field), size: listeners.size, listeners });
  }

  /** `all` are an instance's overrides of one object. */
  addOverridden(all: readonly Override[], holder: string, overrides: Required<Reference>): void {
    const byField = new Map<string, SavedEvent>();
    for (const { path, offset, value, reference } of all) {
      const [, field, index, key = ""] = (path.includes("m_PersistentCalls") && overriddenPart.exec(path)) || [];
      if (field === undefined) continue;
      const event: SavedEvent = byField.get(field) ?? {
        holder,
        overrides,
        field: detached(field),
        listeners: new Map(),
      };
      byField.set(field, event);
      const name = textFields.get(key);
      if (index === undefined) event.size = Number(textOf(value));
      else if (name || key === "m_Target") {
        const listener = event.listeners.get(Number(index)) ?? { line: this.file.source.lineAt(offset) };
        if (name) listener[name] = detached(textOf(value) ?? "");
        else Object.assign(listener, this.#targetOf(reference));
        event.listeners.set(Number(index), listener);
      }
    }
    for (const event of byField.values()) {
      const fits = [...event.field.matchAll(/data\[(\d+)\]/g)].map(({ 1: item, index }) => {
        const size = all.find(({ path }) => path === `${event.field.slice(0, index)}size`);
        return size && Number(item) < Number(textOf(size.value));
      });
      if (!fits.includes(false)) this.events.push({ ...event, mayBeCutOff: fits.includes(undefined) });
    }
  }

  #listenerOf(call: YamlNode): Listener {
    const line = this.file.source.lineAt((child(call, "m_MethodName") ?? call).offset);
    const listener: Listener = { line, ...this.#targetOf(referenceOf(child(call, "m_Target"))) };
    for (const [key, name] of textFields) listener[name] = detached(textOf(child(call, key)) ?? "");
    return listener;
  }

  /** A stripped document stands for an object of a prefab, and only that prefab tells its script for certain. */
  #targetOf(reference: Reference | undefined): Pick<Listener, "target" | "targetIn"> {
    const local = reference && !reference.guid ? this.file.document(reference.fileId) : undefined;
    const source = local?.stripped
      ? (local.reference("m_CorrespondingSourceObject") ?? local.reference("m_PrefabParentObject"))
      : undefined;
    const { fileId, guid } = (source?.guid ? source : reference) ?? { fileId: "0" };
    return { target: { fileId: detached(fileId), guid: guid && detached(guid) }, targetIn: this.file.source.path };
  }
}
