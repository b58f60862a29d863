import { byText } from "../../common/asset-path.ts";
import { child, entriesOf, referenceOf, textOf, type YamlNode } from "../../formats/yaml/index.ts";
import { compareFileIds } from "../../formats/yaml/order.ts";
import { meaningOf } from "./part.ts";
import { localIdOf, overrideOf, targetKey } from "./version.ts";

/** How the items of a list are told apart. */
export interface ListKeys {
  /** Undefined if the item is not of this kind, and then the rule is not used for its list. */
  keyOf(item: YamlNode): string | undefined;
  /** The order has a meaning, so two different reorderings are a conflict. */
  isOrdered?: boolean;
  /** The order in which Unity keeps the keys. */
  compare?(a: string, b: string): number;
  /** The keys are the fileIDs of the objects that the list holds. */
  holdsObjects?: boolean;
  /** A key is something that a person can edit, so a key that is replaced may be the same item as before. */
  isEditable?: boolean;
}

const overrides: ListKeys = {
  keyOf(item) {
    const override = overrideOf(item);
    return override && `${override.target} ${override.path}`;
  },
  compare(a, b) {
    const [[guidA = "", idA = ""], [guidB = "", idB = ""]] = [a.split(" "), b.split(" ")];
    return byText(guidA, guidB) || compareFileIds(idA, idB) || a.length - b.length || byText(a, b);
  },
};
const objects: ListKeys = {
  // An entry of m_Component has one key, which was the component's class before Unity 5.5.
  keyOf: (item) => (referenceOf(item) ?? referenceOf(entriesOf(item)[0]?.value))?.fileId,
  isOrdered: true,
  holdsObjects: true,
};
const addedObjects: ListKeys = { ...objects, keyOf: (item) => referenceOf(child(item, "addedObject"))?.fileId };
const removedObjects: ListKeys = { keyOf: (item) => (referenceOf(item) ? targetKey(item) : undefined) };
const names: ListKeys = { keyOf: textOf, compare: byText, isEditable: true };
const pairs: ListKeys = {
  keyOf(item) {
    const first = entriesOf(item).length === 2 && child(item, "second") && child(item, "first");
    return first ? meaningOf(first) : undefined;
  },
};
const materialProperties: ListKeys = {
  keyOf: (item) => (entriesOf(item).length === 1 ? entriesOf(item)[0]?.key : pairs.keyOf(item)),
  compare: byText,
};
const managedReferences: ListKeys = { keyOf: (item) => textOf(child(item, "rid")), compare: compareFileIds };
const byField = (field: string): ListKeys["keyOf"] => {
  return (item) => textOf(child(item, field)) || undefined;
};
const buildScenes: ListKeys = { keyOf: byField("guid"), isOrdered: true };
const addressables: ListKeys = { keyOf: byField("m_GUID"), compare: byText };
const perPlatform: ListKeys = { keyOf: byField("m_BuildTarget") };

/** By the document's type and the list's path, or by the path alone where any type may have it. */
const knownLists = new Map<string, ListKeys>([
  ["m_Modification.m_Modifications", overrides],
  ["m_Modification.m_RemovedComponents", removedObjects],
  ["m_Modification.m_RemovedGameObjects", removedObjects],
  ["m_Modification.m_AddedComponents", addedObjects],
  ["m_Modification.m_AddedGameObjects", addedObjects],
  ["references.RefIds", managedReferences],
  ["m_SerializeEntries", addressables],
  ["GameObject m_Component", objects],
  ["Transform m_Children", objects],
  ["RectTransform m_Children", objects],
  ["SceneRoots m_Roots", objects],
  ["Material m_SavedProperties.m_TexEnvs", materialProperties],
  ["Material m_SavedProperties.m_Ints", materialProperties],
  ["Material m_SavedProperties.m_Floats", materialProperties],
  ["Material m_SavedProperties.m_Colors", materialProperties],
  ["Material m_ValidKeywords", names],
  ["Material m_InvalidKeywords", names],
  ["Material disabledShaderPasses", names],
  ["TagManager tags", { ...names, compare: undefined }],
  ["EditorBuildSettings m_Scenes", buildScenes],
]);

/** The rules that may fit a list, best first. `path` is the list's serialized path. */
export function listKeysFor(typeName: string, path: string): ListKeys[] {
  const known = knownLists.get(`${typeName} ${path}`) ?? knownLists.get(path);
  if (known) return [known];
  // In Unity's own types these are dictionaries. In a script they could be any list.
  return typeName === "MonoBehaviour" ? [] : [pairs, perPlatform];
}

/** An old material repeats the key `data`, with the property's name inside. */
export function fieldKey(name: string, value: YamlNode): string {
  const first = name === "data" ? pairs.keyOf(value) : undefined;
  return first ? `${name} ${first}` : name;
}

/** The object of a source prefab that an override or a removal is for. */
export function targetOfItem(item: YamlNode): string | undefined {
  return overrideOf(item)?.target ?? (localIdOf(item) ? undefined : removedObjects.keyOf(item));
}
