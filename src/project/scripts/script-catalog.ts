import { byText, stemOf } from "../../common/asset-path.ts";
import type { Truth } from "../../formats/csharp/conditions.ts";
import { derivesFrom, type TypeCatalog, type TypeSchema } from "../../scene/type-catalog.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { scriptName } from "../scene/script-names.ts";
import { Constants } from "./constants.ts";
import { type DeclarationTable, shortName, type TypePart } from "./declaration-table.ts";
import { ScriptType } from "./script-type.ts";
import type { SchemaContext } from "./serialized-fields.ts";
import { type Bindings, type KnownType, noBindings, TypeResolver, type TypeSymbol } from "./type-resolver.ts";
import { unityTypes } from "./unity-types.ts";

export interface UnreadScript {
  path: string;
  cause: string;
}

/** The catalog of one state of the scripts. It is cheap to make, since it resolves a name only when asked. */
export class ScriptCatalog implements TypeCatalog, SchemaContext {
  readonly resolver: TypeResolver;
  readonly constants: Constants;
  readonly #schemas = new Map<TypeSymbol, TypeSchema>();
  readonly #byScript = new Map<string, TypeSchema | undefined>();

  constructor(
    readonly assets: AssetCatalog,
    readonly table: DeclarationTable,
    readonly unread: readonly UnreadScript[],
    isDefined: (symbol: string) => Truth,
  ) {
    this.resolver = new TypeResolver(table, isDefined);
    this.constants = new Constants(this.resolver);
  }

  find(name: string): TypeSchema | undefined {
    const all = this.findAll(name);
    const exact = all.filter(({ fullName }) => fullName === dottedTypeName(name));
    const likely = exact.length > 0 ? exact : all;
    // `Pool` beside `Pool<T>` means the first.
    const plain = likely.length > 1 ? likely.filter(({ isGeneric }) => !isGeneric) : likely;
    return plain.length === 1 ? plain[0] : undefined;
  }

  findAll(name: string): readonly TypeSchema[] {
    const wanted = dottedTypeName(name);
    const short = shortName(wanted);
    const own = this.#listed(this.resolver.symbolsNamed(short));
    const unity = unityTypes.get(short);
    const all = unity && !own.some(({ fullName }) => fullName === unity.fullName) ? [...own, unity] : own;
    return all.filter(({ fullName }) => fullName === wanted || fullName.endsWith(`.${wanted}`));
  }

  ofScript(guid: string): TypeSchema | undefined {
    if (!this.#byScript.has(guid)) {
      const path = this.assets.pathOf(guid);
      const type = path
        ? this.#attachedFor(path)
        : unityTypes.get(scriptName(this.assets, { fileId: "11500000", guid }));
      this.#byScript.set(guid, type);
    }
    return this.#byScript.get(guid);
  }

  ofUnityClass(name: string): TypeSchema | undefined {
    const unity = unityTypes.get(name);
    return unity && (this.find(unity.fullName) ?? unity);
  }

  declaredIn(path: string): readonly TypeSchema[] {
    return this.#schemasOf(this.table.inFile(path));
  }

  subclassesOf(type: TypeSchema): readonly TypeSchema[] {
    const isBelow = (other: TypeSchema): boolean => other.bases.includes(type) || other.interfaces.includes(type);
    const builtIn = [...unityTypes.values()].filter(
      (unity) => isBelow(unity) && this.ofUnityClass(unity.name) === unity,
    );
    const found = new Set([type, ...builtIn]);
    for (const { name } of found) {
      for (const candidate of this.#schemasOf([...this.table.withBaseNamed(name)]))
        if (isBelow(candidate)) found.add(candidate);
    }
    found.delete(type);
    return [...found].sort((a, b) => byText(a.fullName, b.fullName));
  }

  schemaOf(type: KnownType, bindings: Bindings = noBindings): TypeSchema {
    if (type.origin === "unity") return type;
    if (bindings.size > 0) return new ScriptType(this, type, bindings);
    const schema = this.#schemas.get(type) ?? new ScriptType(this, type, noBindings);
    this.#schemas.set(type, schema);
    return schema;
  }

  guidsOf(type: TypeSchema): string[] {
    return type.paths.flatMap((path) => (this.#attachedFor(path) === type ? (this.assets.guidOf(path) ?? []) : []));
  }

  /** The class with the file's name. Failing that, Unity takes the only one that it could attach. */
  #attachedFor(path: string): TypeSchema | undefined {
    const classes = this.#schemasOf(this.table.inFile(path).filter(({ outer }) => !outer)).filter(
      ({ kind }) => kind === "class",
    );
    const attachable = classes.filter((type) => !type.isGeneric && derivesFrom(type, "UnityEngine.Object") !== false);
    const named = (types: TypeSchema[]): TypeSchema | undefined => types.find(({ name }) => name === stemOf(path));
    return named(attachable) ?? named(classes) ?? (attachable.length === 1 ? attachable[0] : undefined);
  }

  #schemasOf(parts: readonly TypePart[]): TypeSchema[] {
    return this.#listed([...new Set(parts.flatMap((part) => this.resolver.symbolOf(part) ?? []))]);
  }

  #listed(symbols: readonly TypeSymbol[]): TypeSchema[] {
    return symbols.filter(({ kind }) => kind !== "delegate").map((symbol) => this.schemaOf(symbol));
  }
}

/** Drops the assembly and any type arguments, and writes a nested type with a dot. */
function dottedTypeName(name: string): string {
  const withoutAssembly = name.slice(name.lastIndexOf(":") + 1).split(/[,<`]/, 1)[0] ?? "";
  return withoutAssembly.trim().replace(/[+/]/g, ".");
}
