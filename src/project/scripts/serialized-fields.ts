import type { Truth } from "../../formats/csharp/conditions.ts";
import type { FieldDeclaration } from "../../formats/csharp/declarations.ts";
import {
  type FieldSchema,
  type FieldType,
  type NamedType,
  primitiveNames,
  type TypeSchema,
} from "../../scene/type-catalog.ts";
import type { Constants } from "./constants.ts";
import type { TypePart } from "./declaration-table.ts";
import {
  type Bindings,
  type KnownType,
  type NamedResolvedType,
  type ResolvedType,
  spelled,
  type TypeResolver,
  type TypeSymbol,
} from "./type-resolver.ts";

/** What the schemas of one catalog share. */
export interface SchemaContext {
  readonly resolver: TypeResolver;
  readonly constants: Constants;
  schemaOf(type: KnownType, bindings?: Bindings): TypeSchema;
  guidsOf(type: TypeSchema): string[];
  readonly unread: readonly unknown[];
}

/** Types of .NET and Unity that often stand in public fields, and that Unity doesn't save there. */
const neverSaved = new Set(
  `object dynamic decimal Action Func Predicate EventHandler UnityAction Coroutine Type DateTime TimeSpan Guid Dictionary
  HashSet Queue Stack LinkedList IEnumerable IEnumerator ICollection IList IReadOnlyList IDictionary`.split(/\s+/),
);

export function namedType(context: SchemaContext, type: ResolvedType): NamedType {
  if (type.kind !== "named") return { name: spelled(type), schema: undefined };
  const isListed = type.type && type.type.kind !== "delegate";
  return { name: spelled(type), schema: isListed && type.type ? context.schemaOf(type.type) : undefined };
}

/** The fields that one class adds to what Unity saves. */
export function serializedFields(context: SchemaContext, symbol: TypeSymbol, bindings: Bindings): FieldSchema[] {
  const fields = new Map<string, FieldSchema>();
  for (const part of symbol.parts) {
    for (const declaration of part.declaration.fields) {
      const field = serializedField(context, declaration, part, bindings);
      const twin = field && fields.get(field.name);
      if (!field || twin?.isCertain) continue;
      // Two arms of an `#if` may give one field different types.
      const differs = twin && twin.type.name !== field.type.name;
      const type: FieldType = differs ? { kind: "unknown", name: twin.type.name, schema: undefined } : field.type;
      fields.set(field.name, { ...field, type });
    }
  }
  return [...fields.values()];
}

function serializedField(
  context: SchemaContext,
  field: FieldDeclaration,
  part: TypePart,
  bindings: Bindings,
): FieldSchema | undefined {
  const { resolver, constants } = context;
  // What stands in the same `#if` as its class exists whenever the class does.
  const isCompiled = (item: { condition?: string }): Truth =>
    item.condition === part.declaration.condition || resolver.isCompiled(item);
  const has = (...names: string[]): Truth => {
    const truths = field.attributes.filter(({ name }) => names.includes(name)).map(isCompiled);
    return truths.includes(true) || (truths.includes(undefined) ? undefined : false);
  };
  const isMarked = has("SerializeField", "SerializeReference");
  // FishNet rewrites compiled code so that Unity saves a private [SyncVar]. Other libraries with that attribute may not.
  const isAsked = isMarked === false && has("SyncVar") !== false ? undefined : isMarked;
  const isExcluded = field.modifiers.includes("readonly") || has("NonSerialized");
  const needs = [
    isCompiled(field),
    field.modifiers.includes("public") || isAsked,
    isExcluded === undefined ? undefined : !isExcluded,
  ];
  if (needs.includes(false)) return undefined;

  const resolved = resolver.resolve(field.type, part, bindings);
  const type = fieldType(context, resolved, {
    isManaged: has("SerializeReference") !== false,
    isAsked: isAsked !== false,
  });
  if (!type) return undefined;
  const { initializer } = field;
  return {
    name: field.isProperty ? `<${field.name}>k__BackingField` : field.name,
    memberName: field.name,
    type,
    formerNames: field.attributes.filter(({ name }) => name === "FormerlySerializedAs").flatMap(({ values }) => values),
    isCertain: !needs.includes(undefined) && (type.kind === "list" ? type.element : type).kind !== "unknown",
    isHidden: has("HideInInspector") === true,
    initializer: initializer && { text: initializer.text, value: constants.valueOf(initializer.expression, part) },
    declaredBy: part.fullName,
    path: part.path,
    line: field.line,
  };
}

interface FieldMarks {
  isManaged: boolean;
  /** An attribute asks for it to be saved, rather than its being public. */
  isAsked: boolean;
}

function elementOf(type: ResolvedType): ResolvedType | undefined {
  if (type.kind === "array") return type.element;
  return type.kind === "named" && !type.type && type.name === "List" ? type.typeArguments[0] : undefined;
}

/** Undefined for a type that Unity doesn't save. */
function fieldType(context: SchemaContext, type: ResolvedType, marks: FieldMarks): FieldType | undefined {
  const item = elementOf(type);
  if (!item) return type.kind === "named" ? singleType(context, type, marks) : undefined;
  const element = elementOf(item) ? undefined : fieldType(context, item, marks);
  return element && { kind: "list", name: spelled(type), element };
}

function singleType(context: SchemaContext, resolved: NamedResolvedType, marks: FieldMarks): FieldType | undefined {
  const { type, bindings } = resolved;
  const { name, schema } = namedType(context, resolved);
  const primitive = primitiveNames.find((keyword) => keyword === resolved.name);
  if (primitive) return { kind: "primitive", name: primitive };
  if (schema?.kind === "enum") return { kind: "enum", name, schema };
  const isA = (fullName: string): boolean =>
    [schema, ...(schema?.bases ?? [])].some((base) => base?.fullName === fullName);
  if (schema && isA("UnityEngine.Object")) return { kind: "reference", name, schema };
  if (marks.isManaged && schema?.kind !== "struct") return { kind: "managed", name, schema };
  if (!type) return neverSaved.has(resolved.name) && !marks.isAsked ? undefined : { kind: "unknown", name, schema };
  if (!schema || schema.kind === "interface") return undefined;
  if (schema.unknownBase !== undefined) return { kind: "unknown", name, schema };
  if (schema.isAbstract || (type.origin === "script" && !hasAttribute(type, "Serializable"))) return undefined;
  if (isA("UnityEngine.Events.UnityEvent")) {
    const event = type.origin === "script" ? context.resolver.lineageOf(type, bindings).end : resolved;
    return { kind: "event", name, parameters: (event?.typeArguments ?? []).map((item) => namedType(context, item)) };
  }
  if (type.origin === "unity") return { kind: "builtIn", name };
  return { kind: "nested", name, schema: context.schemaOf(type, bindings) };
}

export function hasAttribute(symbol: TypeSymbol, attribute: string): boolean {
  return symbol.parts.some(({ declaration }) => declaration.attributes.some(({ name }) => name === attribute));
}
