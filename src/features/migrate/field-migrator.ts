import { createCRC32, type IHasher } from "hash-wasm";
import {
  child,
  entriesOf,
  itemsOf,
  prefabInstanceClass,
  referenceOf,
  textOf,
  type UnityDocument,
  type YamlNode,
} from "../../formats/yaml/index.ts";
import { unityKeys } from "../../project/check/check-values.ts";
import type { ObjectLookup } from "../../project/check/object-lookup.ts";
import type { ScannedFile } from "../../project/references/reference-index.ts";
import { literalPattern, searchText, type TextMatches } from "../../project/references/text-search.ts";
import { classOfObject } from "./class-of-object.ts";
import { FieldKeys, type Holder, isAtOrBelow } from "./field-keys.ts";
import { type FileChanges, written } from "./file-changes.ts";
import type { FieldRename, Rename } from "./rename.ts";

/** Renames a field in saved values, prefab overrides, presets and animation curves. */
export class FieldMigrator {
  readonly #pattern: RegExp;

  private constructor(
    private readonly keys: FieldKeys,
    private readonly objects: ObjectLookup,
    private readonly crc32: IHasher,
  ) {
    // Unity escapes the letters that are not ASCII.
    const spellings = keys.field.oldKeys.flatMap((key) => [key, written(key).replaceAll('"', "")]);
    this.#pattern = new RegExp(`(?<=[ .'"{])(?:${spellings.map(literalPattern).join("|")})(?=[:.'"\\r\\n]|$)`);
  }

  static async create(rename: Rename, field: FieldRename, objects: ObjectLookup): Promise<FieldMigrator> {
    return new FieldMigrator(new FieldKeys(rename, field), objects, await createCRC32());
  }

  /** The files that have the old name anywhere. The parser then tells whose it is. */
  search(files: readonly ScannedFile[], signal: AbortSignal): Promise<TextMatches> {
    return searchText(files, (text) => (this.#pattern.test(text) ? [0] : []), signal);
  }

  migrate(document: UnityDocument, changes: FileChanges): void {
    if (document.stripped || !this.#pattern.test(Buffer.from(document.body).toString("latin1"))) return;
    if (document.classId === prefabInstanceClass) this.#instance(document.parse(), changes);
    else if (document.typeName === "MonoBehaviour") this.#behaviour(document.parse(), changes);
    else if (document.typeName === "AnimationClip") this.#clip(document.parse(), changes);
    else if (document.typeName === "Preset") this.#preset(document.parse(), changes);
  }

  #classOfScript(script: YamlNode | undefined): Holder {
    const guid = referenceOf(script)?.guid;
    return guid ? this.keys.rename.types.ofScript(guid) : undefined;
  }

  #behaviour(fields: YamlNode, changes: FileChanges): void {
    if (fields.kind !== "map") return;
    const registry = child(fields, "references");
    const hasRegistry = child(registry, "version") !== undefined;
    const isOwn = (key: string): boolean => (key === "references" ? !hasRegistry : !unityKeys.has(key));
    const own = { ...fields, entries: fields.entries.filter(({ key }) => isOwn(key)) };
    this.#values(own, this.#classOfScript(child(fields, "m_Script")), changes);
    if (!hasRegistry || !this.keys.isSavedInPlace) return;
    // The objects of [SerializeReference] fields are a list in version 2 of the registry, and a map in version 1.
    for (const object of [...itemsOf(child(registry, "RefIds")), ...entriesOf(registry).map(({ value }) => value)]) {
      const data = child(object, "data");
      const name = ["ns", "class"].flatMap((key) => textOf(child(object, "type", key)) || []).join(".");
      if (!data) continue;
      const type = this.keys.rename.types.find(name);
      // The catalog also matches the end of a name, which would be a class of another namespace.
      const isExact = type?.fullName === name.replace(/`.*/, "").replaceAll("/", ".");
      this.#values(data, isExact ? type : undefined, changes);
    }
  }

  #values(node: YamlNode, holder: Holder, changes: FileChanges): void {
    if (holder === null || referenceOf(node)) return;
    for (const item of itemsOf(node)) this.#values(item, holder, changes);
    const { oldKeys, newKey } = this.keys.field;
    for (const entry of entriesOf(node)) {
      const { isRenamed, why, inner } = this.keys.ofKey(holder, entry.key);
      const rival = isRenamed && entriesOf(node).find((it) => it !== entry && [newKey, ...oldKeys].includes(it.key));
      if (why) changes.leave(entry.keyOffset, why);
      else if (rival) changes.leave(entry.keyOffset, `the object has both ${entry.key} and ${rival.key}`);
      else if (isRenamed) changes.renameKey(entry, newKey);
      this.#values(entry.value, inner, changes);
    }
  }

  #instance(fields: YamlNode, changes: FileChanges): void {
    const byTarget = new Map<string, YamlNode[]>();
    for (const override of itemsOf(child(fields, "m_Modification", "m_Modifications"))) {
      const target = referenceOf(child(override, "target"));
      const path = child(override, "propertyPath");
      if (!target?.guid || !path) continue;
      const key = `${target.guid} ${target.fileId}`;
      if (!byTarget.get(key)?.push(path)) byTarget.set(key, [path]);
    }
    for (const [key, paths] of byTarget) {
      if (!paths.some((path) => this.keys.mayBeIn(textOf(path) ?? ""))) continue;
      const [guid = "", fileId = "0"] = key.split(" ");
      const { objects } = this;
      const holder = classOfObject(objects, this.keys.rename.types, objects.index.pathOf(guid), fileId);
      this.#paths(paths, holder, changes, "overrides");
    }
  }

  #preset(fields: YamlNode, changes: FileChanges): void {
    const script = child(fields, "m_TargetType", "m_ManagedTypePPtr");
    if (!referenceOf(script)?.guid) return;
    const paths = itemsOf(child(fields, "m_Properties")).flatMap((item) => child(item, "propertyPath") ?? []);
    this.#paths(paths, this.#classOfScript(script), changes, "values");
    this.#paths(itemsOf(child(fields, "m_ExcludedProperties")), this.#classOfScript(script), changes);
  }

  /** `nodes` are all the property paths that one object has in a list. */
  #paths(nodes: readonly YamlNode[], holder: Holder, changes: FileChanges, kind?: "overrides" | "values"): void {
    const paths = nodes.map((node) => textOf(node) ?? "");
    const taken = new Map<string, boolean>();
    const results = new Set<string>();
    for (const node of nodes) {
      const { renamed, why } = this.keys.ofPath(holder, textOf(node) ?? "");
      if (why) changes.leave(node.offset, why);
      if (!renamed) continue;
      const isTaken = taken.get(renamed.field) ?? paths.some((path) => isAtOrBelow(path, renamed.field));
      taken.set(renamed.field, isTaken);
      if (isTaken || results.has(renamed.path)) changes.leave(node.offset, `${renamed.field} is set there too`);
      else changes.replace(node, renamed.path, kind);
      results.add(renamed.path);
    }
  }

  /** A clip has each curve once for the player and once for the Editor, and a binding with the CRC-32 of its property. */
  #clip(fields: YamlNode, changes: FileChanges): void {
    const curves = entriesOf(fields).flatMap(({ value }) =>
      itemsOf(value).flatMap((curve) => {
        const [node, script] = [child(curve, "attribute"), child(curve, "script")];
        const guid = referenceOf(script)?.guid;
        if (!node || !guid) return [];
        const [attribute = "", object] = [textOf(node), textOf(child(curve, "path"))];
        return { node, guid, attribute, object, ...this.keys.ofPath(this.#classOfScript(script), attribute) };
      }),
    );
    const blocked = new Set<string>();
    for (const { guid, object, renamed } of curves) {
      const isRival = (other: (typeof curves)[number]): boolean =>
        other.guid === guid && other.object === object && isAtOrBelow(other.attribute, renamed?.field ?? "");
      if (renamed && curves.some(isRival)) blocked.add(guid);
    }
    const hashes = new Map<string, string>();
    const seen = new Set<string>();
    for (const { node, guid, attribute, object, renamed, why } of curves) {
      const identity = `${guid} ${attribute} ${object}`;
      const isFirst = !seen.has(identity);
      seen.add(identity);
      if (renamed && !blocked.has(guid)) {
        changes.replace(node, renamed.path, isFirst ? "curves" : undefined);
        hashes.set(`${guid} ${this.#hashOf(attribute)}`, this.#hashOf(renamed.path));
      } else if (isFirst && (renamed || why)) {
        changes.leave(node.offset, why ?? `the clip animates ${renamed?.field} too`);
      }
    }
    for (const binding of itemsOf(child(fields, "m_ClipBindingConstant", "genericBindings"))) {
      const node = child(binding, "attribute");
      const hash = hashes.get(`${referenceOf(child(binding, "script"))?.guid} ${textOf(node)}`);
      if (node && hash) changes.replace(node, hash);
    }
  }

  #hashOf(attribute: string): string {
    return String(Number.parseInt(this.crc32.init().update(attribute).digest("hex"), 16));
  }
}
