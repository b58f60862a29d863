/** What both back ends say of an inspected GameObject or asset. */
export interface Inspection {
  /** The scene or asset that holds it. */
  file: string;
  /** For a GameObject or component: the GameObject's id, hierarchy path, and prefab if it is an instance's root. */
  id?: string;
  path?: string;
  prefab?: string;
  objects: InspectedObject[];
  /** What files can't show of it. */
  warnings?: string[];
  /** From files: the sprites, meshes, materials and clips that an imported file holds. */
  subAssets?: { type: string; name?: string; fileId: string }[];
  /** For an Animator Controller or input actions: the saved asset as lines of text, which the text form shows instead. */
  overview?: string[];
}

export interface InspectedObject {
  type: string;
  name?: string;
  /** From files, for an object of an asset. */
  fileId?: string;
  /** From files, on the way to the answer: its script's GUID, or "" if it has a class but no script file. */
  script?: string;
  /** A component that the prefab instance adds to its source. */
  added?: true;
  properties: Property[];
  /** Set when the read reached its limit before this object's last property. */
  cut?: true;
}

/** It has a value, a reference or children. */
export interface Property {
  /** A field's name, an element's index, or the whole path of the property that was asked for. */
  name: string;
  /** Always text, since files don't say what is a number, and some numbers have 64 bits. Null is a null reference. */
  value?: string | null;
  /** The length of a value that was cut. */
  length?: number;
  reference?: ObjectReference;
  isArray?: true;
  children?: Property[];
  /** With those that `children` leaves out. */
  childCount?: number;
  /** The prefab instance overrides it, or something inside it. */
  overridden?: true;
  /** A managed reference's type, or the name of an enum's value or of a layer. */
  label?: string;
  /** What the text form shows for the value, such as `true` for 1, or a mask's layers. */
  display?: string;
  /** It says nothing that the object's heading doesn't, so the text form leaves it out. */
  implied?: true;
}

export interface ObjectReference {
  missing?: true;
  name?: string;
  type?: string;
  /** For an asset or an object in one. There is no `asset` when it is not on disk. */
  asset?: string;
  guid?: string;
  fileId?: string;
  /** For a GameObject or component in the same scene: the GameObject's id and hierarchy path. */
  id?: string;
  path?: string;
  /** It is somewhere inside that GameObject, in a model or prefab that files can't show. */
  inside?: true;
}

export interface InspectQuery {
  /** Only objects of this type have their properties read. */
  type?: string;
  /** In SerializedProperty's form. */
  propertyPath?: string;
  /** An asset's import settings are listed after its objects. */
  withImporter?: boolean;
  maxDepth: number;
  maxChildren: number;
  maxProperties: number;
}

export const valueLengthLimit = 16_384;

/** Unity's record-keeping and the hierarchy's own links, which say nothing that the rest of an answer doesn't. */
export const bookkeeping: ReadonlySet<string> = new Set([
  "serializedVersion",
  "m_ObjectHideFlags",
  "m_EditorHideFlags",
  "m_EditorClassIdentifier",
  "m_CorrespondingSourceObject",
  "m_PrefabParentObject",
  "m_PrefabInstance",
  "m_PrefabInternal",
  "m_PrefabAsset",
  "m_GameObject",
  "m_Component",
  "m_Father",
  "m_Children",
  "m_RootOrder",
]);

/** For a type whose namespace is not known: a full name counts by its last part. */
export function isOfType(shortName: string, wanted: string): boolean {
  const name = shortName.toLowerCase();
  const typed = wanted.trim().toLowerCase();
  return name === typed || (name !== "" && (typed.endsWith(`.${name}`) || typed.endsWith(`+${name}`)));
}
