import {
  entriesOf,
  gameObjectClass,
  itemsOf,
  prefabInstanceClass,
  type UnityDocument,
  type YamlNode,
} from "../../formats/yaml/index.ts";
import { bookkeeping } from "../inspection.ts";
import type { Detail } from "./changes.ts";
import { Overrides, overrideDetails } from "./overrides.ts";
import type { FileSide } from "./side.ts";
import { holdsReference, isBlank, showValue, valueChange } from "./values.ts";

/** What every new object has. */
const usualValues = new Map([
  ["m_Enabled", "1"],
  ["m_IsActive", "1"],
  ["m_TagString", "Untagged"],
  ["m_LocalScale", "(1, 1, 1)"],
  ["m_LocalRotation", "(0, 0, 0, 1)"],
]);

/** The change itself already says these. */
const named = new Set(["m_Name", "m_Script"]);

/** The values that tell something about a new object or component. References come first, since they tell most. */
export function detailsOfNew(side: FileSide, document: UnityDocument): Detail[] {
  if (document.classId === prefabInstanceClass) {
    return overrideDetails(new Overrides(side, document.fileId, document.field("m_Modifications", 2)));
  }
  const own = fieldsOf(side, document);
  if (document.classId !== gameObjectClass) return own;
  const ofComponents = document.localIds("m_Component").flatMap((fileId) => {
    const part = side.yaml.document(fileId);
    const { component } = side.locate(fileId);
    return part ? fieldsOf(side, part).map((detail) => ({ component, ...detail })) : [];
  });
  return [...own, ...ofComponents];
}

function fieldsOf(side: FileSide, document: UnityDocument): Detail[] {
  return document
    .parse()
    .entries.flatMap((entry) => (entry.key === "m_SavedProperties" ? materialProperties(entry.value) : entry))
    .filter(({ key, value }) => !bookkeeping.has(key) && !named.has(key) && (usualValues.has(key) || !isBlank(value)))
    .sort((a, b) => Number(holdsReference(b.value)) - Number(holdsReference(a.value)))
    .map(({ key, value }) => valueChange(key, undefined, showValue(value, side)))
    .filter((detail) => detail.new?.replaceAll("-0,", "0,") !== usualValues.get(detail.property));
}

function materialProperties(saved: YamlNode): { key: string; value: YamlNode }[] {
  return entriesOf(saved).flatMap((table) =>
    itemsOf(table.value).flatMap((item, index) =>
      entriesOf(item).map(({ key, value }) => ({
        key: `m_SavedProperties.${table.key}.Array.data[${index}].${key}`,
        value,
      })),
    ),
  );
}
