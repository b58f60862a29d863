import { ScenewardError, unlessThrown } from "../../common/errors.ts";
import { showName } from "../../common/show-name.ts";
import { derivesFrom, type TypeCatalog, type TypeSchema } from "../../scene/type-catalog.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { loadExpanded } from "../scene/loader.ts";
import { Component } from "../scene/parts.ts";
import { documentAt } from "./document-table.ts";
import type { ScannedFile } from "./reference-index.ts";
import { type FindInText, lineBefore, literalPattern } from "./text-search.ts";

export interface FieldQuery {
  /** Its name in code. */
  name: string;
  /** The keys under which it may be saved. */
  keys: string[];
  /** The class that has it. Without one, a field of this name counts in any class and at any depth. */
  owner?: TypeSchema;
}

/** `typed` is `field` or `Class.field`. `script` is the class that the call's asset gives. */
export function parseFieldQuery(typed: string, types: TypeCatalog, script: TypeSchema | undefined): FieldQuery {
  const dot = typed.lastIndexOf(".");
  const name = typed.slice(dot + 1).trim();
  if (name === "") throw new ScenewardError("INVALID_ARGUMENT", "Give field as a name, or as Class.name.");
  const owner = dot < 0 ? script : classNamed(typed.slice(0, dot), types);
  const declared = owner?.fields.find((field) => [field.memberName, field.name].includes(name));
  const capital = name.charAt(0).toUpperCase() + name.slice(1);
  // A field that is not declared may have been renamed, and its values are then what the caller looks for.
  const keys = declared ? [declared.name, ...declared.formerNames] : [name, `<${name}>k__BackingField`, `m_${capital}`];
  const isSavedInPlace = owner && derivesFrom(owner, "UnityEngine.Object") === false;
  return { name: declared?.memberName ?? name, keys, owner: isSavedInPlace ? undefined : owner };
}

export function classNamed(name: string, types: TypeCatalog): TypeSchema {
  const found = types.find(name);
  if (found) return found;
  const candidates = types.findAll(name).map(({ fullName }) => fullName);
  if (candidates.length > 0) {
    throw new ScenewardError("AMBIGUOUS", `Several classes are called ${showName(name)}.`, { candidates });
  }
  throw new ScenewardError("INVALID_ARGUMENT", `No script on disk declares ${showName(name)}.`, {
    next: "Give only the field's name.",
  });
}

/** Saved values of the field, overrides of it or of something in it, and the animation curves that drive it. */
export function fieldUses(index: AssetIndex, types: TypeCatalog, { keys, owner }: FieldQuery): FindInText {
  const pattern = new RegExp(`(?<=[ .'])(?:${keys.map(literalPattern).join("|")})(?=[:.'\\r\\n])`, "g");

  /** A class that is not known may be the owner, so it counts. */
  function mayBeOwner(script: string | undefined, unityClass: string | undefined): boolean {
    if (!owner || !(script ?? unityClass)) return true;
    const type = script ? types.ofScript(script) : types.ofUnityClass(unityClass ?? "");
    return type !== undefined && (type === owner || type.bases.includes(owner));
  }

  function isOverrideOfOwner(before: string): boolean {
    const [, fileId, guid] =
      /\{fileID: (-?\d{1,20}),\s+guid: (\w{32})/.exec(before.slice(before.lastIndexOf("- target:"))) ?? [];
    const path = guid && index.pathOf(guid);
    const part =
      path && fileId ? unlessThrown(ScenewardError, () => loadExpanded(index, path).find(fileId)) : undefined;
    return mayBeOwner(part instanceof Component ? part.script?.guid : undefined, part?.typeName);
  }

  function isValueOfOwner(text: string, at: number, { facts }: ScannedFile): boolean {
    const start = facts.documents.starts[documentAt(facts.documents, at)] ?? 0;
    const head = text.slice(start, Math.min(at, start + 800));
    return mayBeOwner(/\n {2}m_Script: \{[^}]*guid: (\w{32})/.exec(head)?.[1], /\n(\w+):/.exec(head)?.[1]);
  }

  /** Where the use's value is, or undefined if this is no use. */
  function useAt(text: string, at: number, end: number, file: ScannedFile): number | undefined {
    const lead = lineBefore(text, at);
    const [, key, outerPath] = /^ *(?:- )?(propertyPath|attribute): '?(.*\.)?$/.exec(lead) ?? [];
    if (key && owner && outerPath) return undefined;
    if (key === "propertyPath") {
      const isUse = !owner || isOverrideOfOwner(text.slice(Math.max(0, at - 300), at));
      return isUse ? text.indexOf("objectReference:", end) : undefined;
    }
    if (key === "attribute") {
      const script = /script: \{fileID: (?:0|-?\d+,\s+guid: (\w{32}))/.exec(text.slice(end, end + 1000))?.[1];
      return (script ? mayBeOwner(script, undefined) : owner?.origin !== "script") ? at : undefined;
    }
    if (text[end] !== ":" || !/^ *(- )?$/.test(lead)) return undefined;
    if (owner && (lead !== "  " || !isValueOfOwner(text, at, file))) return undefined;
    return valueStart(text, end + 1, lead.length);
  }

  return (text, file) =>
    [...text.matchAll(pattern)].flatMap(({ 0: key, index: at }) => useAt(text, at, at + key.length, file) ?? []);
}

/** A block's value starts on the next line. An empty value is followed by the next key, which is not indented more. */
function valueStart(text: string, afterColon: number, keyColumn: number): number {
  const [gap = "", indent] = /^ *(?:\r?\n( *))?/.exec(text.slice(afterColon, afterColon + 500)) ?? [];
  const next = afterColon + gap.length;
  const isBlock =
    indent === undefined || indent.length > keyColumn || (indent.length === keyColumn && text[next] === "-");
  return isBlock ? next : afterColon + gap.search(/[\r\n]/);
}
