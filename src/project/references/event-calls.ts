import { detached } from "../../formats/yaml/nodes.ts";
import { doubleQuoted } from "../../formats/yaml/scalars.ts";
import { DocumentFinder, type DocumentTable, documentAt } from "./document-table.ts";
import type { EventCall } from "./file-facts.ts";

/** A UnityEvent has an "m" before this key and its others, and an UltEvent has none. */
const methodKey = "_MethodName";
/** Node finds up to seven bytes by the first of them, which is many times faster where that one is rare. */
const rarePart = Buffer.from("MethodN");
const dot = 46;
const letterM = 109;

const directCall = /- m?_Target: (\{[^}]*\})\s+(?:m_TargetAssemblyTypeName:\s+([^,\n]*)[^:]*)?$/;
const directMethod = /^_MethodName: +(\S[^\r\n]*)/;
/** UltEvents write a static method after its class's assembly-qualified name, which wraps. */
const staticMethod = /^_MethodName: +'?([\w.+]+),[^:]*\.(\w+)'?\s+\w+:/;
const overriddenField =
  /\]\.m?_(Target|TargetAssemblyTypeName|MethodName)'?\s+value: *([^,\r\n]*)[^{]*objectReference: (\{[^}]*\})/g;
const overriddenEntry =
  /^target: \{fileID: (-?\d+)[^}]*\}\s+propertyPath: '?(.*_PersistentCalls\.(?:m_Calls|Array).*)$/;

/** The UnityEvent and UltEvent entries of a file: those written out, and those whose method a prefab override sets. */
export function findEventCalls(bytes: Buffer, documents: DocumentTable): EventCall[] {
  const calls: EventCall[] = [];
  const finder = new DocumentFinder(documents, (start, end) => bytes.toString("latin1", start, end));
  const scripts = new Map<string, string | undefined>();

  function targetOf(reference: string | undefined): Pick<EventCall, "target" | "targetId"> {
    const [, fileId = "0", guid] = /fileID: (-?\d+)(?:,\s+guid: (\w{32}))?/.exec(reference ?? "") ?? [];
    if (guid) return { target: detached(guid.toLowerCase()), targetId: detached(fileId) };
    if (fileId === "0") return {};
    if (!scripts.has(fileId)) {
      const index = finder.find(fileId) ?? documents.starts.length;
      const start = documents.starts[index] ?? bytes.length;
      const head = bytes.toString("latin1", start, Math.min(start + 800, documents.starts[index + 1] ?? bytes.length));
      const script = /\n {2}m_Script: \{[^}]*guid: (\w{32})/.exec(head)?.[1];
      scripts.set(fileId, script && detached(script.toLowerCase()));
    }
    return { target: scripts.get(fileId) };
  }

  function add({ offset, method, target, type, isUlt }: FoundEntry): void {
    if (!method) return;
    const targetClass = type ? asText(type.slice(type.lastIndexOf(".") + 1)) : undefined;
    calls.push({
      offset,
      method: asText(method),
      kind: isUlt ? "ultEvent" : undefined,
      ...targetOf(target),
      targetClass,
    });
  }

  for (let at = nextMethodKey(bytes, 0); at >= 0; at = nextMethodKey(bytes, at + 1)) {
    const isUlt = bytes[at - 1] !== letterM;
    const keyStart = isUlt ? at : at - 1;
    if (bytes[keyStart - 1] !== dot) {
      const before = bytes.toString("latin1", Math.max(0, at - 500), keyStart);
      const [, target, type] =
        directCall.exec(before.slice(before.lastIndexOf(isUlt ? "- _Target:" : "- m_Target:"))) ?? [];
      const after = bytes.toString("latin1", at, at + 400);
      const [, staticClass, method = directMethod.exec(after)?.[1]] = (isUlt && staticMethod.exec(after)) || [];
      if (target) add({ offset: at + methodKey.length + 2, method, target, type: type ?? staticClass, isUlt });
      continue;
    }
    // The fields of one entry are separate overrides, anywhere in the instance.
    const index = documentAt(documents, at);
    const start = documents.starts[index] ?? 0;
    const end = documents.starts[index + 1] ?? bytes.length;
    for (const entry of overriddenEntries(bytes.toString("latin1", start, end))) {
      add({ ...entry, offset: start + entry.offset });
    }
    at = end - 1;
  }
  return calls;
}

function nextMethodKey(bytes: Buffer, from: number): number {
  const lead = "_".length;
  for (let at = bytes.indexOf(rarePart, from + lead); at >= 0; at = bytes.indexOf(rarePart, at + 1)) {
    if (bytes.toString("latin1", at - lead, at - lead + methodKey.length) === methodKey) return at - lead;
  }
  return -1;
}

interface FoundEntry {
  offset: number;
  isUlt: boolean;
  method?: string;
  target?: string;
  type?: string;
}

function overriddenEntries(instance: string): Iterable<FoundEntry> {
  const entries = new Map<string, FoundEntry>();
  for (const { 1: field, 2: value, 3: reference, index } of instance.matchAll(overriddenField)) {
    const before = instance.slice(Math.max(0, index - 1000), index);
    const found = overriddenEntry.exec(before.slice(before.lastIndexOf("target: {")));
    if (!found) continue;
    const key = `${found[1]} ${found[2]}`;
    const entry = entries.get(key) ?? { offset: 0, isUlt: !key.includes("m_PersistentCalls") };
    entries.set(key, entry);
    if (field === "Target") entry.target = reference;
    else if (field === "TargetAssemblyTypeName") entry.type = value;
    else {
      entry.method = value;
      entry.offset = instance.indexOf("value:", index) + "value: ".length;
    }
  }
  return entries.values();
}

/** Decodes a name that was read as Latin-1. Unity quotes and escapes a name that is not ASCII. */
export function asText(raw: string): string {
  return detached(
    /^\w*$/.test(raw) ? raw : doubleQuoted(Buffer.from(raw, "latin1").toString().replace(/["']/g, "").trim()),
  );
}
