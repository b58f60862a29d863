import {
  child,
  gameObjectClass,
  prefabInstanceClass,
  referenceOf,
  textOf,
  type UnityDocument,
  UnityFile,
  type YamlMap,
  type YamlNode,
  YamlSource,
} from "../../formats/yaml/index.ts";

const transformClasses = new Set([4, 224]);
/** OcclusionCullingSettings, RenderSettings and SceneRoots. Only scenes have them. */
const sceneClasses = new Set([29, 104, 1660057539]);

const parsed = new WeakMap<UnityDocument, YamlMap>();

export function fieldsOf(document: UnityDocument): YamlMap {
  const fields = parsed.get(document) ?? document.parse();
  parsed.set(document, fields);
  return fields;
}

/** With its header. */
export function textOfDocument(document: UnityDocument): string {
  return document.source.text.slice(document.offset, document.end);
}

export function documentFrom(path: string, text: string): UnityDocument {
  const { documents } = new UnityFile(new YamlSource(path, text));
  if (documents.length !== 1 || !documents[0]) throw new Error(`A merged object of ${path} is not one document.`);
  return documents[0];
}

export function isTransform(document: UnityDocument): boolean {
  return transformClasses.has(document.classId);
}

export function isInstance(document: UnityDocument): boolean {
  return document.classId === prefabInstanceClass;
}

/** The fileID of a reference into the same file, unless it is null. */
export function localIdOf(node: YamlNode | undefined): string | undefined {
  const reference = referenceOf(node);
  return reference && !reference.guid && reference.fileId !== "0" ? reference.fileId : undefined;
}

/** Identifies the object of a source prefab that an override or a placeholder is for. */
export function targetKey(node: YamlNode | undefined): string {
  const target = referenceOf(node);
  return `${target?.guid} ${target?.fileId}`;
}

export function overrideOf(item: YamlNode): { target: string; path: string } | undefined {
  const path = textOf(child(item, "propertyPath"));
  const target = child(item, "target");
  return path === undefined || !target ? undefined : { target: targetKey(target), path };
}

/** The instance that a placeholder belongs to. Before Unity 2018.3 the field had another name. */
export function instanceOf(placeholder: UnityDocument): string | undefined {
  return placeholder.localId("m_PrefabInstance") ?? placeholder.localId("m_PrefabInternal");
}

export function sourceObjectOf(placeholder: UnityDocument): string {
  return targetKey(placeholder.field("m_CorrespondingSourceObject") ?? placeholder.field("m_PrefabParentObject"));
}

/** What a document is attached to: a transform's or an instance's parent, or a component's GameObject. */
export function parentOf(document: UnityDocument): string | undefined {
  if (document.stripped) return undefined;
  if (isInstance(document)) return document.localId("m_TransformParent", 2);
  return document.localId(isTransform(document) ? "m_Father" : "m_GameObject");
}

/** One version of a file: the base, a side, or the result. */
export class Version {
  #isScene: boolean | undefined;

  /** `documents` are by fileID, in the file's order. `head` is the text before them. */
  constructor(
    readonly head: string,
    readonly documents: ReadonlyMap<string, UnityDocument>,
  ) {}

  static parse(path: string, text: string): Version {
    const source = new YamlSource(path, text.endsWith("\n") ? text : `${text}\n`);
    const all = new UnityFile(source).documents;
    const documents = new Map<string, UnityDocument>();
    for (const document of all) {
      const count = documents.size;
      if (documents.set(document.fileId, document).size === count)
        throw source.fault(document.offset, `two objects have the fileID ${document.fileId}.`);
    }
    return new Version(text.slice(0, all[0]?.offset), documents);
  }

  get isScene(): boolean {
    this.#isScene ??= [...this.documents.values()].some(({ classId }) => sceneClasses.has(classId));
    return this.#isScene;
  }

  get(fileId: string | undefined): UnityDocument | undefined {
    return fileId === undefined ? undefined : this.documents.get(fileId);
  }

  has(fileId: string): boolean {
    return this.documents.has(fileId);
  }

  text(): string {
    return this.head + [...this.documents.values()].map(textOfDocument).join("");
  }

  transformOf(gameObject: UnityDocument): UnityDocument | undefined {
    const components = gameObject.localIds("m_Component").map((id) => this.get(id));
    return components.find((component) => component && isTransform(component));
  }

  /** The document whose deletion takes this one along. A GameObject belongs to its parent's transform. */
  ownerOf(document: UnityDocument): UnityDocument | undefined {
    if (document.stripped) return this.get(instanceOf(document));
    if (isTransform(document)) return this.get(document.localId("m_GameObject"));
    if (document.classId !== gameObjectClass) return this.get(parentOf(document));
    const transform = this.transformOf(document);
    return this.get(transform && parentOf(transform));
  }

  /** The document itself, then its owners up to a root. It ends where a loop would begin. */
  *ownersFrom(document: UnityDocument | undefined): Generator<UnityDocument> {
    const seen = new Set<UnityDocument>();
    for (let at = document; at && !seen.has(at); at = this.ownerOf(at)) {
      seen.add(at);
      yield at;
    }
  }

  /** What holds the parent of an entry of `m_Children`: the transform itself, or the instance of a placeholder. */
  placedAs(fileId: string): UnityDocument | undefined {
    const document = this.get(fileId);
    return document?.stripped ? this.get(instanceOf(document)) : document;
  }
}
