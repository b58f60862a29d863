import { byText } from "../../common/asset-path.ts";
import { holds, type Truth } from "../../formats/csharp/conditions.ts";
import type { NamespaceScope, TypeDeclaration } from "../../formats/csharp/declarations.ts";
import { parseTypeName, type Segment, type TypeName } from "../../formats/csharp/type-name.ts";
import type { TypeSchema } from "../../scene/type-catalog.ts";
import { type DeclarationTable, qualified, type TypePart } from "./declaration-table.ts";
import { unityTypes } from "./unity-types.ts";

/** A type that scripts declare, with all of its parts. */
export interface TypeSymbol {
  readonly origin: "script";
  readonly name: string;
  readonly fullName: string;
  readonly kind: TypeDeclaration["kind"];
  readonly typeParameters: readonly string[];
  /** Those that the Editor compiles come first. */
  readonly parts: readonly TypePart[];
}

type UnityType = TypeSchema & { origin: "unity" };
export type KnownType = TypeSymbol | UnityType;

/** What the type parameters in scope stand for. */
export type Bindings = ReadonlyMap<string, ResolvedType>;

export type ResolvedType =
  | { kind: "named"; name: string; type: KnownType | undefined; typeArguments: ResolvedType[]; bindings: Bindings }
  | { kind: "array"; element: ResolvedType }
  | { kind: "other"; text: string };
export type NamedResolvedType = Extract<ResolvedType, { kind: "named" }>;

/** A class and its bases that scripts declare, each with its type arguments, and the base that they lead to. */
export interface Lineage {
  readonly links: readonly { symbol: TypeSymbol; bindings: Bindings }[];
  /** One of Unity's classes or an unknown one. Undefined when the furthest link has no base. */
  readonly end: NamedResolvedType | undefined;
}

export const noBindings: Bindings = new Map();

const keywords = new Map(
  Object.entries({
    Boolean: "bool",
    Byte: "byte",
    SByte: "sbyte",
    Int16: "short",
    UInt16: "ushort",
    Int32: "int",
    UInt32: "uint",
    Int64: "long",
    UInt64: "ulong",
    Single: "float",
    Double: "double",
    Char: "char",
    String: "string",
  }),
);

/** No real class has this many bases, so a longer line is a circle. */
const lineageLimit = 64;

/** Finds the type that a name means, by the rules of C#. It takes every assembly to see every other. */
export class TypeResolver {
  readonly #symbols = new Map<string, TypeSymbol[]>();
  readonly #lineages = new Map<TypeSymbol, Lineage>();

  constructor(
    readonly table: DeclarationTable,
    readonly isDefined: (symbol: string) => Truth,
  ) {}

  isCompiled({ condition }: { condition?: string }): Truth {
    return holds(condition, this.isDefined);
  }

  symbolsNamed(name: string): readonly TypeSymbol[] {
    const symbols = this.#symbols.get(name) ?? this.#group(name);
    this.#symbols.set(name, symbols);
    return symbols;
  }

  symbolOf(part: TypePart): TypeSymbol | undefined {
    return this.symbolsNamed(part.declaration.name).find(({ parts }) => parts.includes(part));
  }

  /** A type that is written inside the body of `part`. */
  resolve(written: string, part: TypePart, bindings: Bindings): ResolvedType {
    return this.#resolve(parseTypeName(written), part, part, bindings);
  }

  /** The base class and interfaces that each part lists. */
  listedBases(part: TypePart, bindings: Bindings): NamedResolvedType[] {
    return part.declaration.bases
      .map((base) => this.#resolve(parseTypeName(base), part, part.outer, bindings))
      .filter((base) => base.kind === "named");
  }

  baseOf(part: TypePart, bindings: Bindings): NamedResolvedType | undefined {
    const [first] = part.declaration.kind === "class" ? this.listedBases(part, bindings) : [];
    if (first?.type) return first.type.kind === "interface" ? undefined : first;
    // Only its name can tell an unknown interface from an unknown class.
    return first && /^I[A-Z][a-z]|^[Oo]bject$/.test(first.name) ? undefined : first;
  }

  lineageOf(symbol: TypeSymbol, bindings: Bindings = noBindings): Lineage {
    if (bindings.size > 0) return this.#trace(symbol, bindings);
    let lineage = this.#lineages.get(symbol);
    if (!lineage) {
      // Finding a base can lead back here through a nested class, which then sees no bases.
      this.#lineages.set(symbol, { links: [{ symbol, bindings }], end: undefined });
      lineage = this.#trace(symbol, bindings);
      this.#lineages.set(symbol, lineage);
    }
    return lineage;
  }

  #trace(symbol: TypeSymbol, bindings: Bindings): Lineage {
    let link = { symbol, bindings };
    const links = [link];
    for (;;) {
      const { bindings: current } = link;
      const base = link.symbol.parts.map((part) => this.baseOf(part, current)).find((found) => found);
      if (base?.type?.origin !== "script") return { links, end: base };
      const next = base.type;
      if (links.length >= lineageLimit || links.some((known) => known.symbol === next)) {
        return { links, end: { ...base, type: undefined } };
      }
      link = { symbol: next, bindings: base.bindings };
      links.push(link);
    }
  }

  #group(name: string): TypeSymbol[] {
    const rank = ({ declaration }: TypePart): number => [true, undefined, false].indexOf(this.isCompiled(declaration));
    const groups = new Map<string, TypeSymbol & { parts: TypePart[] }>();
    for (const part of [...this.table.named(name)].sort((a, b) => rank(a) - rank(b) || byText(a.path, b.path))) {
      const { kind, typeParameters, modifiers } = part.declaration;
      // Two assemblies may each have a class of this name.
      const key = `${part.fullName} ${typeParameters.length} ${modifiers.includes("partial") ? "" : part.path}`;
      const symbol = groups.get(key) ?? {
        origin: "script",
        name,
        fullName: part.fullName,
        kind,
        typeParameters,
        parts: [],
      };
      symbol.parts.push(part);
      groups.set(key, symbol);
    }
    return [...groups.values()];
  }

  /** `inside` is the innermost type whose nested types are in scope. */
  #resolve(name: TypeName, part: TypePart, inside: TypePart | undefined, bindings: Bindings): ResolvedType {
    if (name.kind === "other") return name;
    if (name.kind === "array") return { kind: "array", element: this.#resolve(name.element, part, inside, bindings) };
    const bound = name.segments.length === 1 ? bindings.get(name.segments[0]?.name ?? "") : undefined;
    if (bound) return bound;
    const segments = name.isGlobal ? name.segments : withoutAlias(name.segments, part.declaration.scopes);
    const type = name.isGlobal ? this.#within("", segments, part) : this.#lookUp(segments, part, inside);
    const last = segments.at(-1);
    const typeArguments = (last?.typeArguments ?? []).map((argument) =>
      this.#resolve(argument, part, inside, bindings),
    );
    // A nested type also sees the type arguments of the types around it.
    const isNested = type?.origin === "script" && type.parts[0]?.outer !== undefined;
    const own = new Map(isNested ? bindings : []);
    typeArguments.forEach((argument, at) => {
      const parameter = type?.origin === "script" ? type.typeParameters[at] : undefined;
      if (parameter) own.set(parameter, argument);
    });
    const written = last?.name ?? "";
    return {
      kind: "named",
      name: type ? written : (keywords.get(written) ?? written),
      type,
      typeArguments,
      bindings: own,
    };
  }

  #lookUp(segments: readonly Segment[], part: TypePart, inside: TypePart | undefined): KnownType | undefined {
    const name = segments.at(-1)?.name ?? "";
    if (this.symbolsNamed(name).length === 0 && !unityTypes.has(name)) return undefined;
    for (let holder = inside; holder; holder = holder.outer) {
      if (segments.length === 1 && holder.declaration.typeParameters.includes(name)) return undefined;
      const found = this.#inType(this.symbolOf(holder), segments, part);
      if (found) return found;
    }
    const { scopes } = part.declaration;
    for (const [at, scope] of scopes.entries()) {
      // A `using` inside a namespace may name a namespace from there.
      const imported = scope.usings.flatMap((using) => scopes.slice(at).map((outer) => qualified(outer.name, using)));
      for (const container of [scope.name, ...imported]) {
        const found = this.#within(container, segments, part);
        if (found) return found;
      }
    }
    return undefined;
  }

  #inType(holder: KnownType | undefined, segments: readonly Segment[], from: TypePart): KnownType | undefined {
    if (holder?.origin !== "script") return undefined;
    for (const { symbol } of this.lineageOf(holder).links) {
      const found = this.#within(symbol.fullName, segments, from);
      if (found) return found;
    }
    return undefined;
  }

  #within(container: string, [first, ...rest]: readonly Segment[], from: TypePart): KnownType | undefined {
    if (!first) return undefined;
    const fullName = qualified(container, first.name);
    const type = this.#exactly(fullName, first, from);
    if (rest.length === 0) return type;
    return type
      ? (this.#within(fullName, rest, from) ?? this.#inType(type, rest, from))
      : this.#within(fullName, rest, from);
  }

  #exactly(fullName: string, { name, typeArguments }: Segment, from: TypePart): KnownType | undefined {
    const symbols = this.symbolsNamed(name).filter(
      (symbol) => symbol.fullName === fullName && symbol.typeParameters.length === typeArguments.length,
    );
    // Of twins in several assemblies, the nearest on disk is likeliest to be meant.
    const nearness = ({ parts }: TypeSymbol): number => sharedLength(parts[0]?.path ?? "", from.path);
    const unity = unityTypes.get(name);
    return symbols.sort((a, b) => nearness(b) - nearness(a))[0] ?? (isUnityType(unity, fullName) ? unity : undefined);
  }
}

function isUnityType(type: TypeSchema | undefined, fullName: string): type is UnityType {
  return type?.fullName === fullName;
}

function withoutAlias(segments: Segment[], scopes: readonly NamespaceScope[]): Segment[] {
  const [first, ...rest] = segments;
  const target = scopes.flatMap(({ aliases }) => aliases).find(([alias]) => alias === first?.name)?.[1];
  const parsed = target === undefined || first?.typeArguments.length ? undefined : parseTypeName(target);
  return parsed?.kind === "named" ? [...parsed.segments, ...rest] : segments;
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Such as `List<Item>` or `int[]`. */
export function spelled(type: ResolvedType, depth = 0): string {
  if (type.kind === "other") return type.text;
  if (depth > 4) return "…";
  if (type.kind === "array") return `${spelled(type.element, depth + 1)}[]`;
  const typeArguments = type.typeArguments.map((argument) => spelled(argument, depth + 1));
  return typeArguments.length > 0 ? `${type.name}<${typeArguments.join(", ")}>` : type.name;
}
