import type { EnumMember, FieldSchema, MethodSchema, NamedType, TypeSchema } from "../../scene/type-catalog.ts";
import { hasAttribute, namedType, type SchemaContext, serializedFields } from "./serialized-fields.ts";
import { type Bindings, type Lineage, noBindings, type TypeSymbol } from "./type-resolver.ts";

/** Bases that add nothing to what is saved, apart from the keys that every script has. */
const plainBases = new Set(["UnityEngine.MonoBehaviour", "UnityEngine.ScriptableObject"]);
const visibilities = ["public", "protected", "internal"] as const;

/** The schema of a type that scripts declare. Each part of it is worked out when it is first asked for. */
export class ScriptType implements TypeSchema {
  readonly origin = "script";
  readonly name: string;
  readonly fullName: string;
  readonly namespace: string;
  readonly kind: TypeSchema["kind"];
  readonly paths: readonly string[];
  readonly isAbstract: boolean;
  readonly isGeneric: boolean;
  readonly #context: SchemaContext;
  readonly #symbol: TypeSymbol;
  readonly #bindings: Bindings;
  #knownLineage: Lineage | undefined;
  #fields: FieldSchema[] | undefined;
  #methods: MethodSchema[] | undefined;
  #interfaces: TypeSchema[] | undefined;

  constructor(context: SchemaContext, symbol: TypeSymbol, bindings: Bindings) {
    this.#context = context;
    this.#symbol = symbol;
    this.#bindings = bindings;
    this.name = symbol.name;
    this.fullName = symbol.fullName;
    this.namespace = symbol.parts[0]?.declaration.scopes[0]?.name ?? "";
    this.kind = symbol.kind === "delegate" ? "class" : symbol.kind;
    this.paths = [...new Set(symbol.parts.map(({ path }) => path))];
    this.isAbstract = symbol.kind === "interface" || hasModifier(symbol, "abstract") || hasModifier(symbol, "static");
    this.isGeneric = symbol.typeParameters.length > 0;
  }

  get guids(): readonly string[] {
    return this.#context.guidsOf(this);
  }

  get bases(): readonly TypeSchema[] {
    const { links, end } = this.#lineage;
    const own = links.slice(1).map(({ symbol }) => this.#context.schemaOf(symbol));
    return end?.type?.origin === "unity" ? [...own, end.type, ...end.type.bases] : own;
  }

  get interfaces(): readonly TypeSchema[] {
    if (this.#interfaces) return this.#interfaces;
    const reached = new Set(this.#lineage.links.map(({ symbol }) => symbol));
    for (const symbol of reached) {
      for (const { type } of symbol.parts.flatMap((part) => this.#context.resolver.listedBases(part, noBindings))) {
        if (type?.origin === "script" && type.kind === "interface") reached.add(type);
      }
    }
    this.#interfaces = [...reached]
      .filter((symbol) => symbol.kind === "interface" && symbol !== this.#symbol)
      .map((symbol) => this.#context.schemaOf(symbol));
    return this.#interfaces;
  }

  get unknownBase(): string | undefined {
    const { end } = this.#lineage;
    return end?.type ? undefined : end?.name;
  }

  get isComplete(): boolean {
    const { links, end } = this.#lineage;
    if (end && !plainBases.has(end.type?.fullName ?? "")) return false;
    return links.every(({ symbol }) => this.#isWhole(symbol));
  }

  get fields(): readonly FieldSchema[] {
    this.#fields ??= this.#lineage.links
      .toReversed()
      .flatMap(({ symbol, bindings }) => serializedFields(this.#context, symbol, bindings));
    return this.#fields;
  }

  get methods(): readonly MethodSchema[] {
    this.#methods ??= this.#lineage.links.flatMap(({ symbol, bindings }) => this.#methodsOf(symbol, bindings));
    return this.#methods;
  }

  get enumMembers(): readonly EnumMember[] {
    const values = this.kind === "enum" ? this.#context.constants.of(this.#symbol) : [];
    return [...values].map(([name, value]) => ({ name, value: typeof value === "number" ? value : undefined }));
  }

  get isFlags(): boolean {
    return hasAttribute(this.#symbol, "Flags");
  }

  get requiredComponents(): readonly NamedType[] {
    const { resolver } = this.#context;
    const required = this.#lineage.links
      .flatMap(({ symbol }) => symbol.parts)
      .flatMap((part) =>
        part.declaration.attributes
          .filter((attribute) => attribute.name === "RequireComponent" && resolver.isCompiled(attribute) !== false)
          .flatMap(({ values }) => values)
          .map((written) => namedType(this.#context, resolver.resolve(written, part, noBindings))),
      );
    return [...new Map(required.map((type) => [type.schema ?? type.name, type])).values()];
  }

  get disallowsMultiple(): TypeSchema | undefined {
    const marked = this.#lineage.links.findLast(({ symbol }) => hasAttribute(symbol, "DisallowMultipleComponent"));
    return marked && this.#context.schemaOf(marked.symbol);
  }

  get #lineage(): Lineage {
    this.#knownLineage ??= this.#context.resolver.lineageOf(this.#symbol, this.#bindings);
    return this.#knownLineage;
  }

  #isWhole(symbol: TypeSymbol): boolean {
    const { resolver } = this.#context;
    const { parts } = symbol;
    if (parts.some(({ isDamaged }) => isDamaged)) return false;
    // A partial class may have more parts in a script that was not read, or get them from a source generator.
    if (hasModifier(symbol, "partial") && (parts.length === 1 || this.#context.unread.length > 0)) return false;
    const possible = parts.filter(({ declaration }) => resolver.isCompiled(declaration) !== false);
    return new Set(possible.flatMap((part) => resolver.baseOf(part, noBindings)?.name ?? [])).size <= 1;
  }

  /** Methods in any arm of an `#if` count, since a player calls them too. */
  #methodsOf(symbol: TypeSymbol, bindings: Bindings): MethodSchema[] {
    const methods = symbol.parts.flatMap((part) =>
      part.declaration.methods.map(({ name, parameters, returns, modifiers, line }): MethodSchema => {
        const resolved = parameters.map((written) => this.#context.resolver.resolve(written, part, bindings));
        const unmarked = symbol.kind === "interface" ? "public" : "private";
        return {
          name,
          parameters: resolved.map((type) => namedType(this.#context, type)),
          returns,
          visibility: visibilities.find((word) => modifiers.includes(word)) ?? unmarked,
          isStatic: modifiers.includes("static"),
          declaredBy: symbol.fullName,
          path: part.path,
          line,
        };
      }),
    );
    // A file that was parsed once for each arm of an `#if` gives the methods outside it several times.
    const keyOf = ({ path, line, name, parameters }: MethodSchema): string =>
      [path, line, name, ...parameters.map((parameter) => parameter.name)].join("\n");
    return [...new Map(methods.map((method) => [keyOf(method), method])).values()];
  }
}

function hasModifier({ parts }: TypeSymbol, modifier: string): boolean {
  return parts.some(({ declaration }) => declaration.modifiers.includes(modifier));
}
