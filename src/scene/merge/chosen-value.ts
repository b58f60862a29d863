import { ScenewardError } from "../../common/errors.ts";
import { isRecord } from "../../common/json.ts";
import { Emitter, styleOf } from "../../formats/yaml/emit.ts";
import { formatDouble } from "../../formats/yaml/floats.ts";
import {
  child,
  entriesOf,
  itemsOf,
  listValue,
  referenceOf,
  referenceValue,
  textOf,
  toValue,
  withValueAt,
  type YamlNode,
  type YamlValue,
} from "../../formats/yaml/index.ts";
import { overriddenValue } from "./names.ts";
import { type Parts, presentParts } from "./part.ts";
import { overrideOf } from "./version.ts";

/** Whether a conflict can be settled with a value of one's own: it is about a field, an override or a plain item. */
export function takesValue(parts: Parts): boolean {
  return presentParts(parts).every(
    ({ name, node, isContainer }) => name !== undefined || !isContainer || overrideOf(node) !== undefined,
  );
}

/** The part's text with a value from JSON. A merge knows no types, so it must be shaped like the versions' values. */
export function withChosenValue(parts: Parts, json: unknown, property: string): string | undefined {
  const present = presentParts(parts);
  const [part] = present;
  if (!part) return undefined;
  const { column, name, node, source } = part;
  const emitter = new Emitter(styleOf(source, { wrapsFlowMaps: true, quotesBrackets: false }), column);
  const nodes = present.map((one) => one.node);
  if (name !== undefined) return emitter.entry(name, shapedLike(nodes, json, property), column).text;
  if (!overrideOf(node)) return emitter.item(shapedLike(nodes, json, property), column).text;
  const values = nodes.flatMap((override) => overriddenValue(override) ?? []);
  const references = values.filter(({ kind }) => kind === "map");
  const value = shapedLike(references.length > 0 ? references : values, json, property);
  return emitter.item(withValueAt(node, [references.length > 0 ? "objectReference" : "value"], value), column).text;
}

function shapedLike(models: readonly YamlNode[], json: unknown, property: string): YamlValue {
  const refuse = (wanted: string): ScenewardError =>
    new ScenewardError("INVALID_ARGUMENT", `${property} takes ${wanted}.`);
  const [model] = models;
  if (!model) throw refuse("only what one of the versions has, since none shows its shape");
  if (model.kind === "scalar") {
    const isNumeric = !property.endsWith("m_Name") && models.every((one) => isNumber(textOf(one) ?? ""));
    const text = scalarText(json);
    if (text === undefined || (isNumeric && !isNumber(text))) throw refuse(isNumeric ? "a number" : "a text");
    return toValue(text);
  }
  if (model.kind === "list") {
    if (!Array.isArray(json)) throw refuse("a list");
    const items = models.flatMap((one) => itemsOf(one));
    return listValue(json.map((item, index) => shapedLike(items, item, `${property}.Array.data[${index}]`)));
  }
  if (referenceOf(model)) {
    const { fileID, guid, type } =
      json === null ? { fileID: 0, guid: undefined, type: undefined } : isRecord(json) ? json : {};
    const fileId = scalarText(fileID) ?? "";
    const isAsset = typeof guid === "string" && /^[\da-f]{32}$/.test(guid) && /^[0-3]$/.test(scalarText(type) ?? "");
    if (!/^-?\d{1,19}$/.test(fileId) || (guid !== undefined && !isAsset))
      throw refuse('null, {"fileID": "…"} or {"fileID": "…", "guid": "…", "type": 2}');
    return referenceValue(isAsset ? { fileId, guid, type: scalarText(type) } : { fileId });
  }
  const keys = entriesOf(model).map(({ key }) => key);
  if (!isRecord(json) || Object.keys(json).length !== keys.length || !keys.every((key) => Object.hasOwn(json, key)))
    throw refuse(`an object with the keys ${keys.join(", ")}`);
  const entries = keys.map((key) => {
    const inner = models.flatMap((one) => child(one, key) ?? []);
    return { key, value: shapedLike(inner, json[key], `${property}.${key}`) };
  });
  return { kind: "map", flow: model.flow, entries };
}

/** Undefined also for a whole number so large that JSON may have rounded it. */
function scalarText(json: unknown): string | undefined {
  if (typeof json === "boolean") return json ? "1" : "0";
  if (typeof json !== "number") return typeof json === "string" ? json : undefined;
  if (Math.abs(json) > Number.MAX_SAFE_INTEGER) return undefined;
  return Number.isInteger(json) ? String(json) : formatDouble(json);
}

function isNumber(text: string): boolean {
  return /^-?(\d+(\.\d+)?(e[+-]?\d+)?|Infinity)$|^NaN$/i.test(text);
}
