import type { Expression } from "../../formats/csharp/declarations.ts";
import { evaluate, type Value } from "../../formats/csharp/expressions.ts";
import type { TypePart } from "./declaration-table.ts";
import { noBindings, type TypeResolver, type TypeSymbol } from "./type-resolver.ts";

const depthLimit = 32;

/** The values of `const` fields and enum members. */
export class Constants {
  readonly #values = new Map<TypeSymbol, Map<string, Value | undefined>>();
  #depth = 0;

  constructor(readonly resolver: TypeResolver) {}

  /** In the order of their declarations. One that refers to a later one of its own type has no value. */
  of(symbol: TypeSymbol): ReadonlyMap<string, Value | undefined> {
    const known = this.#values.get(symbol);
    if (known || this.#depth >= depthLimit) return known ?? new Map();
    const values = new Map<string, Value | undefined>();
    this.#values.set(symbol, values);
    this.#depth++;
    for (const part of symbol.parts) this.#add(values, part);
    this.#depth--;
    return values;
  }

  valueOf(expression: Expression | undefined, part: TypePart): Value | undefined {
    return evaluate(expression, (name) => {
      const dot = name.lastIndexOf(".");
      if (/^[Ss]tring\.Empty$/.test(name)) return "";
      const holders = dot < 0 ? this.#typesAround(part) : this.#typesNamed(name.slice(0, dot), part);
      const member = name.slice(dot + 1);
      return holders
        .map((holder) => this.of(holder))
        .find((values) => values.has(member))
        ?.get(member);
    });
  }

  #add(values: Map<string, Value | undefined>, part: TypePart): void {
    const { kind, bases, condition, constants } = part.declaration;
    const isInt = kind === "enum" && (bases[0] ?? "int") === "int";
    let next: number | undefined = 0;
    for (const constant of constants) {
      const isCompiled = constant.condition === condition || this.resolver.isCompiled(constant);
      if (isCompiled === false) continue;
      const written: Value | undefined = constant.expression === null ? next : this.valueOf(constant.expression, part);
      // `1 << 31` is negative in an int.
      const value: Value | undefined = isInt && typeof written === "number" ? written | 0 : written;
      const isRival = values.has(constant.name) && values.get(constant.name) !== value;
      values.set(constant.name, isRival ? undefined : value);
      // A member that may not be compiled leaves the numbers of the next ones open.
      next = isCompiled && typeof value === "number" ? value + 1 : undefined;
    }
  }

  #typesAround(part: TypePart | undefined): TypeSymbol[] {
    return part ? [...this.#withBases(this.resolver.symbolOf(part)), ...this.#typesAround(part.outer)] : [];
  }

  #typesNamed(name: string, part: TypePart): TypeSymbol[] {
    const resolved = this.resolver.resolve(name, part, noBindings);
    return resolved.kind === "named" && resolved.type?.origin === "script" ? this.#withBases(resolved.type) : [];
  }

  #withBases(symbol: TypeSymbol | undefined): TypeSymbol[] {
    return symbol ? this.resolver.lineageOf(symbol).links.map((link) => link.symbol) : [];
  }
}
