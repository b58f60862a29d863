import type { MessageInitShape } from "@bufbuild/protobuf";
import { unlessThrown } from "../common/errors.ts";
import type { QueryArgumentSchema, QueryRequestSchema, QueryStepSchema } from "../generated/sceneward/v1/code_pb.ts";
import { type Token, tokenize } from "./csharp-tokens.ts";

type Expression = MessageInitShape<typeof QueryRequestSchema>;
type Step = MessageInitShape<typeof QueryStepSchema>;
type Argument = MessageInitShape<typeof QueryArgumentSchema>;

const mostTokens = 400;
/** The link carries messages that nest 100 deep, and a play test's request holds its queries some levels down. */
const mostOperators = 60;

/** From the loosest to the tightest. A symbol comes before any that it starts with. */
const binaryOperators = [["||"], ["&&"], ["==", "!="], ["<=", ">=", "<", ">"], ["+", "-"], ["*", "/", "%"]];
const numberLiteral = /(?:\d*\.)?\d+(?:e[-+]?\d+)?[fd]?(?!\w)/iy;

const typeKeywords = new Map(
  Object.entries({
    ...{ bool: "Boolean", byte: "Byte", char: "Char", decimal: "Decimal", double: "Double", float: "Single" },
    ...{ int: "Int32", long: "Int64", object: "Object", sbyte: "SByte", short: "Int16", string: "String" },
    ...{ uint: "UInt32", ulong: "UInt64", ushort: "UInt16" },
  }),
);
const valueKeywords = new Set(["true", "false", "null", "default", "new", "await", "typeof", "this", "return"]);
const escapes = new Map(Object.entries({ '"': '"', "'": "'", "\\": "\\", n: "\n", r: "\r", t: "\t", 0: "\0" }));

class NeedsCompiler extends Error {}

/**
 * Parses chains of members, calls and indexers whose arguments are literals, joined by arithmetic, comparisons and
 * logic. Undefined for any other expression. Whether a step is harmless is for the Editor to say.
 */
export function parseQuery(expression: string): Expression | undefined {
  const tokens = tokenize(expression);
  if (tokens.length > mostTokens) return undefined;
  return unlessThrown(NeedsCompiler, () => new QueryParser(expression, tokens).whole());
}

class QueryParser {
  #operators = 0;
  #at = 0;

  constructor(
    private readonly source: string,
    private readonly tokens: Token[],
  ) {}

  whole(): Expression {
    const expression = this.#binary(0);
    if (this.#at < this.tokens.length) throw new NeedsCompiler();
    return expression;
  }

  #binary(level: number): Expression {
    const symbols = binaryOperators[level];
    if (symbols === undefined) return this.#unary();
    let left = this.#binary(level + 1);
    for (let symbol = this.#operator(symbols); symbol !== undefined; symbol = this.#operator(symbols))
      left = { symbol, operands: [left, this.#binary(level + 1)] };
    return left;
  }

  #unary(): Expression {
    const symbol = this.#operator(["!", "-"]);
    if (symbol !== undefined) return { symbol, operands: [this.#unary()] };
    if (this.#accept("(")) {
      const { literal, symbol: inner, operands, steps = [] } = this.#binary(0);
      this.#expect(")");
      return { literal, symbol: inner, operands, steps: [...steps, ...this.#steps(this.#at)] };
    }
    if (/^(?:[\d.]|@?"|(?:true|false|null)$)/.test(this.#next))
      return { literal: { kind: this.#literal() }, steps: this.#steps(this.#at) };
    const start = this.#at;
    const keyword = typeKeywords.get(this.#next);
    if (keyword === undefined) return { steps: [this.#member(start), ...this.#steps(start)] };
    this.#at++;
    // With no member it is a cast.
    if (this.#next !== ".") throw new NeedsCompiler();
    return { steps: [{ name: "System" }, { name: keyword }, ...this.#steps(start)] };
  }

  /** Takes the first of these symbols that comes next. Its characters may be several tokens. */
  #operator(symbols: string[]): string | undefined {
    const start = this.tokens[this.#at]?.start ?? this.source.length;
    const symbol = symbols.find((one) => this.source.startsWith(one, start));
    if (symbol === undefined) return undefined;
    if (/^(?:\+\+|--)/.test(this.source.slice(start, start + 2)) || ++this.#operators > mostOperators)
      throw new NeedsCompiler();
    this.#skipTo(start + symbol.length);
    return symbol;
  }

  #skipTo(offset: number): void {
    while ((this.tokens[this.#at]?.start ?? offset) < offset) this.#at++;
    if (this.tokens[this.#at - 1]?.end !== offset) throw new NeedsCompiler();
  }

  /** `start` is the first token of the chain. */
  #steps(start: number): Step[] {
    const steps: Step[] = [];
    while (/^[?.[]$/.test(this.#next)) {
      const unlessNull = this.#accept("?");
      steps.push({ ...(this.#accept(".") ? this.#member(start) : this.#indexer(start)), unlessNull });
    }
    return steps;
  }

  get #next(): string {
    return this.tokens[this.#at]?.text ?? "";
  }

  #textFrom(start: number): string {
    return this.source.slice(this.tokens[start]?.start, this.tokens[this.#at - 1]?.end).slice(-300);
  }

  #accept(text: string): boolean {
    const found = this.#next === text;
    if (found) this.#at++;
    return found;
  }

  #expect(text: string): void {
    if (!this.#accept(text)) throw new NeedsCompiler();
  }

  #name(): string {
    const name = this.#next;
    if (!/^@?[\p{L}_][\p{L}\p{N}\p{M}_]*$/u.test(name) || valueKeywords.has(name)) throw new NeedsCompiler();
    this.#at++;
    return name.replace("@", "");
  }

  #dottedName(): string {
    const names = [this.#name()];
    while (this.#accept(".")) names.push(this.#name());
    return names.join(".");
  }

  #member(start: number): Step {
    const name = this.#name();
    const typeArgument = this.#typeArgument();
    const isCall = this.#accept("(");
    return { name, typeArgument, isCall, arguments: isCall ? this.#arguments(")") : [], text: this.#textFrom(start) };
  }

  /** As in C#, "<" opens a type argument only if its ">" is followed by "(". Otherwise it compares. */
  #typeArgument(): string {
    const before = this.#at;
    const name = this.#accept("<") ? unlessThrown(NeedsCompiler, () => this.#dottedName()) : undefined;
    if (name !== undefined && this.#accept(">") && this.#next === "(") return name;
    this.#at = before;
    return "";
  }

  #indexer(start: number): Step {
    this.#expect("[");
    if (this.#next === "]") throw new NeedsCompiler();
    return { arguments: this.#arguments("]"), text: this.#textFrom(start) };
  }

  #arguments(closing: string): Argument[] {
    const list: Argument[] = [];
    while (!this.#accept(closing)) {
      if (list.length > 0) this.#expect(",");
      list.push({ kind: this.#literal() });
    }
    return list;
  }

  #literal(): Argument["kind"] {
    if (this.#accept("true")) return { case: "flag", value: true };
    if (this.#accept("false")) return { case: "flag", value: false };
    if (this.#accept("typeof")) {
      this.#expect("(");
      const value = this.#dottedName();
      this.#expect(")");
      return { case: "type", value };
    }
    if (this.#accept("null")) return { case: "isNull", value: true };
    if (/^[-.\d]/.test(this.#next)) return this.#number();
    const text = this.#next;
    if (/^@?"/.test(text) && this.#accept(text)) return { case: "text", value: stringValue(text) };
    return { case: "member", value: this.#dottedName() };
  }

  #number(): Argument["kind"] {
    const sign = this.#accept("-") ? -1 : 1;
    numberLiteral.lastIndex = this.tokens[this.#at]?.start ?? this.source.length;
    const [text] = numberLiteral.exec(this.source) ?? [];
    if (text === undefined) throw new NeedsCompiler();
    this.#skipTo(numberLiteral.lastIndex);
    const value = sign * Number.parseFloat(text);
    if (/f$/i.test(text)) return { case: "single", value: Math.fround(value) };
    if (/\D/.test(text)) return { case: "real", value };
    if (Math.abs(value) >= 2 ** 31) throw new NeedsCompiler();
    return { case: "whole", value: value || 0 };
  }
}

function stringValue(literal: string): string {
  if (/^@"(?:[^"]|"")*"$/.test(literal)) return literal.slice(2, -1).replaceAll('""', '"');
  if (!/^"(?:[^"\\\n]|\\.)*"$/.test(literal)) throw new NeedsCompiler();
  return literal.slice(1, -1).replace(/\\(u[\da-fA-F]{4}|.)/g, (_, code: string) => {
    const character = code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : escapes.get(code);
    if (character === undefined) throw new NeedsCompiler();
    return character;
  });
}
