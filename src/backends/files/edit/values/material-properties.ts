/* A material's tables keep the values of every shader that it ever had, so its shader says which properties there are. */
import { entriesOf } from "../../../../formats/yaml/index.ts";
import {
  matchingNames,
  type PropertyPath,
  type PropertyStep,
  parsePropertyPath,
} from "../../../../scene/property-path.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import { fieldNamed, toField } from "../../inspect/fields.ts";
import { tablesOf } from "../assets/material-tables.ts";
import { type Shader, shaderOf } from "../assets/shaders.ts";
import type { EditSite } from "../site.ts";
import type { EditedField } from "./edited-field.ts";
import { FieldFinder, topNames } from "./find-field.ts";
import type { Holder } from "./holder.ts";

/** Where a shader's property is stored, and its entry with the default value. */
interface Declared {
  table: string;
  entry: EditedField;
}

const entryPath = /^(m_SavedProperties\.\w+)\.(Array\.data\[\d+\]\.second|(?!Array\b)\w+)/;

export function shaderOfMaterial({ session }: EditSite, { fields }: Holder): Shader | undefined {
  const reference = fieldNamed(fields.root, "m_Shader")?.reference;
  return reference && shaderOf(session.catalog, reference);
}

export function declaredIn(shader: Shader | undefined): Map<string, Declared> {
  const tables = Object.entries(shader?.properties ? tablesOf(shader.properties) : {});
  return new Map(
    tables.flatMap(([table, { items }]) =>
      items.map((item) => [entriesOf(item)[0]?.key ?? "", { table, entry: toField("", item, 0) }] as const),
    ),
  );
}

/**
 * What a typed path means in a material. A shader's property that is not stored yet is added. Where the path stood for
 * the main color or texture, the second path is the hidden property that the shader's Inspector copies it to.
 */
export function pathsInMaterial(site: EditSite, holder: Holder, path: PropertyPath): PropertyPath[] {
  const [step, ...rest] = path;
  const shader = shaderOfMaterial(site, holder);
  if (!step || !shader?.properties || matchingNames(step, topNames(holder)).length > 0) return [path];
  const declared = declaredIn(shader);
  const { main, hidden } = shader.properties;
  const named = onlyMatch(step, [...declared.keys()]);
  const names = [named === undefined || hidden.includes(named) ? main[step.alias ?? ""] : undefined, named];
  const paths = names.flatMap((name) => {
    const place = declared.get(name ?? "");
    if (!name || !place) return [];
    store(holder, name, place);
    return [[...parsePropertyPath(`m_SavedProperties.${place.table}.${name}`), ...rest]];
  });
  if (paths.length > 0) return paths;
  if (shader.isPartial) return [path];
  const candidates = [...[...declared.keys()].filter((name) => !hidden.includes(name)), ...topNames(holder)];
  const fields = { name: shader.name, field: step.name };
  throw new Refusal("PROPERTY_NOT_FOUND", "NOT_IN_SHADER", fields, { candidates: candidates.slice(0, 50) });
}

/** The shader's property that a serialized path lies in, if any. */
export function propertyNameAt(holder: Holder, path: string): string | undefined {
  const entry = entryPath.exec(path)?.[0];
  return entry && new FieldFinder(holder, false).find(parsePropertyPath(entry)).field.name;
}

/** With the property's name in place of its index, which changes when an entry is added before it. */
export function byPropertyName(holder: Holder, path: string): string {
  const name = propertyNameAt(holder, path) ?? "";
  return /^\w+$/.test(name) ? path.replace(entryPath, `$1.${name}`) : path;
}

function onlyMatch(step: PropertyStep, names: readonly string[]): string | undefined {
  const candidates = matchingNames(step, names);
  if (candidates.length > 1) throw new Refusal("AMBIGUOUS", "SEVERAL_FIELDS", { field: step.name }, { candidates });
  return candidates[0];
}

function store({ fields: { root } }: Holder, name: string, { table, entry }: Declared): void {
  const saved = fieldNamed(root, "m_SavedProperties");
  const list: EditedField | undefined = saved && fieldNamed(saved, table);
  const pairs = list?.children ?? [];
  const keys = pairs.map((pair) => (pair?.children?.length === 1 ? pair.children[0]?.name : undefined));
  if (keys.includes(name)) return;
  if (!list || keys.includes(undefined) || entriesOf(list.origin).length > 0)
    throw needsUnity(`This material is saved in an older form, in which files can't find or add ${name}.`);
  if ((fieldNamed(root, "m_Parent")?.reference?.fileId ?? "0") !== "0")
    throw needsUnity(`This material has ${name} from its parent, and only Unity can make it an override.`);
  const next = keys.findIndex((key = "") => key > name);
  list.children = pairs.toSpliced(next < 0 ? pairs.length : next, 0, entry);
}
