/* The class that add_component or create_asset is asked for, and what a new one of it holds. */
import { blockMap, referenceValue } from "../../../../formats/yaml/index.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import { derivesFrom, type TypeCatalog, type TypeSchema } from "../../../../scene/type-catalog.ts";
import { componentForms } from "../forms/components.ts";
import type { EditSite } from "../site.ts";
import { initialValueOf, shapeOfClass } from "../values/shapes.ts";
import type { ComponentBody } from "./new-documents.ts";
import { listed } from "./referrers.ts";

const componentClass = "UnityEngine.Component";

/** As in the Editor: a full name wins, then a short one, then one in another letter case. */
export function findClass(name: string, kind: "Component" | "ScriptableObject", types: TypeCatalog): TypeSchema {
  const baseName = `UnityEngine.${kind}`;
  const isOfKind = (type: TypeSchema): boolean => type.kind === "class" && derivesFrom(type, baseName) !== false;
  const base = types.find(baseName);
  const all = base ? types.subclassesOf(base) : [];
  const named = types.findAll(name).filter(isOfKind);
  const lowered = name.toLowerCase();
  const builtIn = [...componentForms.keys()].flatMap((one) => types.ofUnityClass(one) ?? []);
  const known = [...new Set([...all, ...builtIn.filter(isOfKind)])];
  const found =
    [named.filter(({ fullName }) => fullName === name), named].find((some) => some.length > 0) ??
    known.filter((type) => type.name.toLowerCase() === lowered);
  const [type, other] = found;
  if (other)
    throw new Refusal("AMBIGUOUS", "SEVERAL_TYPES", { name }, { candidates: found.map((one) => one.fullName) });
  if (!type) {
    const candidates = known.filter((one) => one.name.toLowerCase().includes(lowered)).map((one) => one.fullName);
    const hint = " Files don't show the classes in DLLs, or in packages that are not on disk.";
    const next = "Check the name, or write its script first. Only Unity can add a class that files don't show.";
    const details = { candidates: candidates.slice(0, 10), hint, next };
    throw new Refusal("TYPE_NOT_FOUND", "NO_SUCH_TYPE", { kind, name }, details);
  }
  return type;
}

export function findComponentType(name: string, types: TypeCatalog): TypeSchema {
  const type = findClass(name, "Component", types);
  if (type.origin === "unity" && ["Component", "Behaviour", "MonoBehaviour", "Transform"].includes(type.name)) {
    throw new Refusal("INVALID_ARGUMENT", "BASE_COMPONENT", { type: type.name });
  }
  refuseAbstract(type);
  return type;
}

export function refuseAbstract(type: TypeSchema): void {
  if (type.isAbstract || type.isGeneric) throw new Refusal("INVALID_ARGUMENT", "ABSTRACT_TYPE", { type: type.name });
}

/** A field whose first value only running the code would tell is left out. Unity then runs its initialiser. */
export function scriptBody(site: EditSite, type: TypeSchema): ComponentBody {
  const [guid, other] = type.guids;
  if (!guid || other) {
    throw needsUnity(`${type.name} needs one script that has its name and a .meta before a file can refer to it.`);
  }
  if (derivesFrom(type, componentClass) === undefined) {
    throw needsUnity(`${type.name} derives from ${type.unknownBase}, whose fields and needs files don't show.`);
  }
  const members = shapeOfClass(type)
    .members()
    .map((member) => ({ key: member.name, value: member.declaration?.isCertain ? initialValueOf(member) : undefined }));
  const left = members.filter(({ value }) => !value).map(({ key }) => key);
  if (left.length > 0)
    site.warnings.add(`Unity gives these fields of ${type.name} their first values: ${listed(left)}.`);
  if (!type.isComplete) site.warnings.add(`${type.name} may have fields, and need components, that files don't show.`);
  if (type.methods.some(({ name }) => name === "Reset")) site.warnings.add(`${type.name}.Reset did not run.`);
  const start = blockMap({
    m_Enabled: "1",
    m_EditorHideFlags: "0",
    m_Script: referenceValue({ fileId: "11500000", guid }),
    m_Name: "",
    m_EditorClassIdentifier: "",
  });
  const entries = [...start.entries, ...members.flatMap(({ key, value }) => (value ? { key, value } : []))];
  return { classId: 114, typeName: "MonoBehaviour", fields: { ...start, entries } };
}
