import { lastAtOrBefore } from "../yaml/source.ts";
import { blanked, type CSharpSource, type Span } from "./source.ts";

/** One arm of an `#if`. */
interface Branch {
  readonly parent: Branch | undefined;
  /** The arms of the same `#if`, this one among them. */
  readonly arms: Branch[];
  /** Its own test, as written. It is empty for `#else`. */
  readonly test: string;
  /** All that must hold for it to be compiled. */
  readonly condition: string;
}

/** A longer condition is replaced by a symbol that nobody defines, so it counts as unknown. */
const conditionLimit = 400;
const undecided = "?";

/** The `#if` regions of a file. */
export class Conditions {
  /** The file in pieces, each with the innermost branch that it stands in. */
  readonly #pieces: { start: number; branch: Branch | undefined }[] = [{ start: 0, branch: undefined }];
  readonly #branches: Branch[] = [];

  constructor(readonly source: CSharpSource) {
    const defined = new Map<string, string>();
    let current: Branch | undefined;
    for (const { start, end } of source.directives) {
      const [, keyword, rest = ""] = /^#\s*(\w+)([^/]*)/.exec(source.text.slice(start, end)) ?? [];
      const test = rest.replace(/\s+/g, "").replace(/\w+/g, (symbol) => defined.get(symbol) ?? symbol);
      if (keyword === "if") current = this.#open(current, [], test);
      else if (current && (keyword === "elif" || keyword === "else")) {
        current = this.#open(current.parent, current.arms, keyword === "elif" ? test : "");
      } else if (keyword === "endif") current = current?.parent;
      else if (keyword === "define" || keyword === "undef") {
        defined.set(rest.trim(), current ? undecided : String(keyword === "define"));
      }
      if (current !== this.#pieces.at(-1)?.branch) this.#pieces.push({ start, branch: current });
    }
  }

  get isEmpty(): boolean {
    return this.#branches.length === 0;
  }

  at(offset: number): string | undefined {
    return this.#pieces[lastAtOrBefore(this.#pieces, offset, ({ start }) => start)]?.branch?.condition;
  }

  /** Versions of the code with one arm of each `#if`, until every arm that can be compiled has been in one. */
  *variants(): Generator<string> {
    const live = this.#branches.filter(({ condition }) => holds(condition, () => undefined) !== false);
    const unseen = new Set(live);
    do {
      const [next] = unseen;
      const chosen = new Map<Branch[], Branch>();
      for (let branch = next; branch; branch = branch.parent) chosen.set(branch.arms, branch);
      for (const branch of [...unseen, ...live]) if (!chosen.has(branch.arms)) chosen.set(branch.arms, branch);
      const active = new Set<Branch | undefined>([undefined]);
      for (const branch of live) {
        if (chosen.get(branch.arms) !== branch || !active.has(branch.parent)) continue;
        active.add(branch);
        unseen.delete(branch);
      }
      if (next) unseen.delete(next);
      const { code } = this.source;
      const left = this.#pieces.flatMap(({ start, branch }, at): Span[] =>
        active.has(branch) ? [] : [{ start, end: this.#pieces[at + 1]?.start ?? code.length }],
      );
      yield blanked(code, left);
    } while (unseen.size > 0);
  }

  #open(parent: Branch | undefined, arms: Branch[], test: string): Branch {
    const earlier = arms.slice(0, conditionLimit).map((arm) => `!(${arm.test})`);
    const condition = [parent?.condition, ...earlier, test && `(${test})`].filter(Boolean).join("&&");
    const branch = { parent, arms, test, condition: condition.length > conditionLimit ? undecided : condition };
    arms.push(branch);
    this.#branches.push(branch);
    return branch;
  }
}

/** True, false, or undefined for unknown. */
export type Truth = boolean | undefined;

/** Evaluates an `#if` expression, of whose symbols some may be unknown. */
export function holds(condition: string | undefined, isDefined: (symbol: string) => Truth): Truth {
  if (!condition) return true;
  const tokens = condition.match(/&&|\|\||[!=]=|\w+|\S/g) ?? [];
  let at = 0;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;
  const not = (value: Truth): Truth => (value === undefined ? undefined : !value);
  const both = (a: Truth, b: Truth): Truth => (a === false || b === false ? false : a && b);

  function unary(): Truth {
    if (take("!")) return not(unary());
    if (take("(")) {
      const value = either();
      take(")");
      return value;
    }
    const symbol = tokens[at++] ?? undecided;
    return symbol === "true" || symbol === "false" ? symbol === "true" : isDefined(symbol);
  }
  function equality(): Truth {
    let value = unary();
    while (take("==") || take("!=")) {
      const wantsSame = tokens[at - 1] === "==";
      const other = unary();
      value = value === undefined || other === undefined ? undefined : (value === other) === wantsSame;
    }
    return value;
  }
  function all(): Truth {
    let value = equality();
    while (take("&&")) value = both(value, equality());
    return value;
  }
  function either(): Truth {
    let value = all();
    while (take("||")) value = not(both(not(value), not(all())));
    return value;
  }
  return either();
}
