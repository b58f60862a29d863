import {
  child,
  detached,
  itemsOf,
  prefabInstanceClass,
  type Reference,
  referenceOf,
  textOf,
  type UnityDocument,
  visitLeaves,
  type YamlNode,
  type YamlSource,
} from "../../formats/yaml/index.ts";

/** A file's first use of an object that is not in that file. It may be in another file, or missing. */
export interface AssetLink {
  guid?: string;
  /** Undefined where only a GUID is given. */
  fileId?: string;
  isScript: boolean;
  line: number;
  field: string;
  /** The fileID of the document that holds it. */
  holder?: string;
  /** For the value of a prefab override: the object that it changes. */
  overrides?: Reference;
  count: number;
}

/** Where Addressables keep GUIDs as strings: an AssetReference, and a group's entries. */
const addressableField = /(?:^|\.)m_AssetGUID$|^m_SerializeEntries\.Array\.data\[\d+\]\.m_GUID$/;
/** They name objects of an instance's source, and Unity leaves them in place when those objects go. */
const bookkeepingField = /^m_(?:CorrespondingSource|PrefabParent)Object$/;

export class LinkCollector {
  fileIds: Set<string> | undefined;
  readonly #links = new Map<string, AssetLink>();

  constructor(readonly source: YamlSource) {}

  links(): AssetLink[] {
    return [...this.#links.values()];
  }

  addDocument(document: UnityDocument, fields: YamlNode): void {
    const holder = detached(document.fileId);
    if (document.classId !== prefabInstanceClass) {
      // Classes of Unity's own have no script, and are named by this field instead.
      const needsScript = document.typeName === "MonoBehaviour" && !textOf(child(fields, "m_EditorClassIdentifier"));
      const script = child(fields, "m_Script");
      if (needsScript && script && referenceOf(script)?.fileId === "0") {
        this.#keep(holder, script, { isScript: true, field: "m_Script", holder });
      }
      this.addAll(fields, holder);
      return;
    }
    const sourceField = child(fields, "m_SourcePrefab") ? "m_SourcePrefab" : "m_ParentPrefab";
    const source = child(fields, sourceField);
    this.#add(source, sourceField, holder);
    this.#add(child(fields, "m_Modification", "m_TransformParent"), "m_TransformParent", holder);
    for (const change of itemsOf(child(fields, "m_Modification", "m_Modifications"))) {
      const field = textOf(child(change, "propertyPath")) ?? "";
      const target = referenceOf(child(change, "target"));
      if (!target?.guid) continue;
      this.#add(child(change, "objectReference"), field, holder, target);
      this.#add(child(change, "value"), field, holder, target);
    }
  }

  addAll(fields: YamlNode, holder?: string): void {
    visitLeaves(fields, (leaf, field) => this.#add(leaf, field, holder));
  }

  #add(node: YamlNode | undefined, field: string, holder: string | undefined, overrides?: Reference): void {
    if (!node) return;
    const reference = referenceOf(node) ?? guidInString(node, field);
    if (!reference || reference.fileId === "0" || bookkeepingField.test(field)) return;
    const { guid, fileId } = reference;
    if (!guid && (fileId === undefined || !this.fileIds || this.fileIds.has(fileId))) return;
    const isScript = field === "m_Script";
    this.#keep(`${guid} ${fileId} ${isScript} ${overrides?.guid} ${overrides?.fileId}`, node, {
      guid: guid && detached(guid),
      fileId: fileId && detached(fileId),
      isScript,
      field: detached(field),
      holder,
      overrides: overrides && { fileId: detached(overrides.fileId), guid: detached(overrides.guid ?? "") },
    });
  }

  #keep(key: string, node: YamlNode, link: Omit<AssetLink, "line" | "count">): void {
    const same = this.#links.get(key);
    if (same) same.count++;
    else this.#links.set(key, { ...link, line: this.source.lineAt(node.offset), count: 1 });
  }
}

function guidInString(node: YamlNode, field: string): { guid: string; fileId?: undefined } | undefined {
  const text = textOf(node);
  if (text?.length !== 32 || !/^(?!0+$)[0-9a-f]+$/i.test(text)) return undefined;
  const isBuildScene = /^m_Scenes\.Array\.data\[\d+\]\.guid$/.test(field);
  return isBuildScene || addressableField.test(field) ? { guid: text.toLowerCase() } : undefined;
}
