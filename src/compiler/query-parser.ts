import type { MessageInitShape } from "@bufbuild/protobuf";
import { unlessThrown } from "../common/errors.ts";
import type { QueryArgumentSchema, QueryStepSchema } from "../generated/sceneward/v1/code_pb.ts";
import { type Token, tokenize } from "./csharp-tokens.ts";

type Step = MessageInitShape<typeof QueryStepSchema>;
type Argument = MessageInitShape<typeof QueryArgumentSchema>;

const mostTokens = 400;

const typeKeywords = new Map(
  Object.entries({
    ...{ bool: "Boolean", byte: "Byte", char: "Char", decimal: "Decimal", double: "Double", float: "Single" },
    ...{ int: "Int32", long: "Int64", object: "Object", sbyte: "SByte", short: "Int16", string: "String" },
    ...{ uint: "UInt32", ulong: "UInt64", ushort: "UInt16" },
  }),
);
const valueKeywords = new Set(["true", "false", "null", "default", "new", "await", "typeof", "this", "return"]);
const escapes = new Map(Object.entries({ '"': '"', "'": "'", "\\": "\\", n: "\n", r: "\r", t: "\t", 0: "\0" }));

class NotAChain extends Error {}

/**
 * The steps of a chain of members, calls and indexers whose arguments are literals. Undefined for any other
 * expression. Whether a step is harmless is for the Editor to say.
 */
export function parseQuery(expression: string): Step[] | undefined {
  const tokens = tokenize(expression);
  if (tokens.length > mostTokens) return undefined;
  return unlessThrown(NotAChain, () => new ChainParser(expression, tokens).chain());
}

class ChainParser {
  #at = 0;

  constructor(
    private readonly source: string,
    private readonly tokens: Token[],
  ) {}

  chain(): Step[] {
    const keyword = typeKeywords.get(this.#next);
    if (keyword !== undefined) this.#at++;
    const steps: Step[] = keyword === undefined ? [this.#member()] : [{ name: "System" }, { name: keyword }];
    while (this.#at < this.tokens.length) {
      const unlessNull = this.#accept("?");
      steps.push({ ...(this.#accept(".") ? this.#member() : this.#indexer()), unlessNull });
    }
    return steps;
  }

  get #next(): string {
    return this.tokens[this.#at]?.text ?? "";
  }

  get #textSoFar(): string {
    return this.source.slice(this.tokens[0]?.start, this.tokens[this.#at - 1]?.end).slice(-300);
  }

  #accept(text: string): boolean {
    const found = this.#next === text;
    if (found) this.#at++;
    return found;
  }

  #expect(text: string): void {
    if (!this.#accept(text)) throw new NotAChain();
  }

  #name(): string {
    const name = this.#next;
    if (!/^@?[\p{L}_][\p{L}\p{N}\p{M}_]*$/u.test(name) || valueKeywords.has(name)) throw new NotAChain();
    this.#at++;
    return name.replace("@", "");
  }

  #dottedName(): string {
    const names = [this.#name()];
    while (this.#accept(".")) names.push(this.#name());
    return names.join(".");
  }

  #member(): Step {
    const name = this.#name();
    let typeArgument = "";
    if (this.#accept("<")) {
      typeArgument = this.#dottedName();
      this.#expect(">");
      if (this.#next !== "(") throw new NotAChain();
    }
    const isCall = this.#accept("(");
    return { name, typeArgument, isCall, arguments: isCall ? this.#arguments(")") : [], text: this.#textSoFar };
  }

  #indexer(): Step {
    this.#expect("[");
    if (this.#next === "]") throw new NotAChain();
    return { arguments: this.#arguments("]"), text: this.#textSoFar };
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
    const sign = this.#accept("-") ? -1 : 1;
    const text = this.#next;
    if (/^\d+$/.test(text) && Number(text) < 2 ** 31 && this.#accept(text))
      return { case: "whole", value: sign * Number(text) || 0 };
    if (sign < 0) throw new NotAChain();
    if (/^@?"/.test(text) && this.#accept(text)) return { case: "text", value: stringValue(text) };
    return { case: "member", value: this.#dottedName() };
  }
}

function stringValue(literal: string): string {
  if (/^@"(?:[^"]|"")*"$/.test(literal)) return literal.slice(2, -1).replaceAll('""', '"');
  if (!/^"(?:[^"\\\n]|\\.)*"$/.test(literal)) throw new NotAChain();
  return literal.slice(1, -1).replace(/\\(u[\da-fA-F]{4}|.)/g, (_, code: string) => {
    const character = code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : escapes.get(code);
    if (character === undefined) throw new NotAChain();
    return character;
  });
}
