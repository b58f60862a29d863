import { Emitter, isInline, type WriteStyle } from "./emit.ts";
import { dashOf, type YamlList, type YamlMap, type YamlNode } from "./nodes.ts";
import type { Splice } from "./source-bytes.ts";
import { isSameValue, type ListValue, type MapValue, type YamlValue } from "./values.ts";

/** The smallest changes to `text` that make its block map `node` read as `value`. Neither may be empty. */
export function splicesFor(text: string, node: YamlMap, value: MapValue, style: WriteStyle): Splice[] {
  const patch = new Patch(text, style);
  patch.map(node, value);
  return patch.splices;
}

/** An entry or item that stays, by its old and its new index. */
type Pair = [old: number, next: number];

interface Siblings {
  /** From each key or dash to the end of its value. */
  spans: { start: number; end: number }[];
  pairs: Pair[];
  newCount: number;
  change(old: number, next: number): void;
  emit(emitter: Emitter, next: number, indent: number): Emitter;
}

class Patch {
  readonly splices: Splice[] = [];

  constructor(
    private readonly text: string,
    private readonly style: WriteStyle,
  ) {}

  map({ entries: olds }: YamlMap, { entries }: MapValue): void {
    const pairs: Pair[] = [];
    for (const [next, { key }] of entries.entries()) {
      let old = (pairs.at(-1)?.[0] ?? -1) + 1;
      while (old < olds.length && olds[old]?.key !== key) old++;
      if (old < olds.length) pairs.push([old, next]);
    }
    this.#siblings({
      spans: olds.map(({ keyOffset, value }) => ({ start: keyOffset, end: value.end })),
      pairs,
      newCount: entries.length,
      change: (old, next) => {
        const [{ keyOffset, value: node }, { value }] = [at(olds, old), at(entries, next)];
        if (this.#changeInside(node, value)) return;
        const start = this.text.lastIndexOf(":", node.offset - 1) + 1;
        const { text } = new Emitter(this.style, this.#columnOf(start)).afterKey(value, this.#columnOf(keyOffset));
        this.splices.push({ start, end: node.end, text });
      },
      emit: (emitter, next, indent) => emitter.entry(at(entries, next).key, at(entries, next).value, indent),
    });
  }

  #list({ items: olds }: YamlList, { items }: ListValue): void {
    this.#siblings({
      spans: olds.map((item) => ({ start: dashOf(this.text, item), end: item.end })),
      pairs: pairItems(olds, items),
      newCount: items.length,
      change: (old, next) => {
        const [node, value] = [at(olds, old), at(items, next)];
        if (this.#changeInside(node, value)) return;
        const start = dashOf(this.text, node);
        const indent = this.#columnOf(start);
        this.splices.push({ start, end: node.end, text: new Emitter(this.style, indent).item(value, indent).text });
      },
      emit: (emitter, next, indent) => emitter.item(at(items, next), indent),
    });
  }

  /** False if the node must be written again as a whole. */
  #changeInside(node: YamlNode, value: YamlValue): boolean {
    if (isSameValue(node, value)) return true;
    if (node.kind === "scalar" || node.flow || isInline(value)) return false;
    if (node.kind === "map" && value.kind === "map") this.map(node, value);
    else if (node.kind === "list" && value.kind === "list") this.#list(node, value);
    else return false;
    return true;
  }

  #siblings({ spans, pairs, newCount, change, emit }: Siblings): void {
    const indent = this.#columnOf(at(spans, 0).start);
    const lineBreak = `\n${" ".repeat(indent)}`;
    let [oldFrom, nextFrom] = [0, 0];
    for (const [old, next] of [...pairs, [spans.length, newCount] as Pair]) {
      const added: string[] = [];
      for (let index = nextFrom; index < next; index++)
        added.push(emit(new Emitter(this.style, indent), index, indent).text);
      const [before, after] = [spans[oldFrom - 1], spans[old]];
      if (added.length > 0 || old > oldFrom) {
        const start = after || !before ? at(spans, oldFrom).start : before.end;
        const end = after ? after.start : at(spans, old - 1).end;
        const lines = after ? [...added, ""] : before ? ["", ...added] : added;
        this.splices.push({ start, end, text: lines.join(lineBreak) });
      }
      if (after) change(old, next);
      [oldFrom, nextFrom] = [old + 1, next + 1];
    }
  }

  #columnOf(offset: number): number {
    return offset === 0 ? 0 : offset - this.text.lastIndexOf("\n", offset - 1) - 1;
  }
}

/** Items that are the same node stay. Between those, equal ends stay, and the rest are paired by position. */
function pairItems(olds: readonly YamlValue[], items: readonly YamlValue[]): Pair[] {
  const indexOf = new Map(olds.map((item, index) => [item, index]));
  const pairs: Pair[] = [];
  let [oldFrom, nextFrom] = [0, 0];
  for (let next = 0; next <= items.length; next++) {
    const old = next === items.length ? olds.length : (indexOf.get(at(items, next)) ?? -1);
    if (old < oldFrom) continue;
    const shared = Math.min(old - oldFrom, next - nextFrom);
    let tail = 0;
    while (tail < shared && isSameValue(at(olds, old - tail - 1), items[next - tail - 1])) tail++;
    for (let index = 0; index < shared - tail; index++) pairs.push([oldFrom + index, nextFrom + index]);
    for (; tail > 0; tail--) pairs.push([old - tail, next - tail]);
    if (next < items.length) pairs.push([old, next]);
    [oldFrom, nextFrom] = [old + 1, next + 1];
  }
  return pairs;
}

function at<Item>(items: readonly Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) throw new Error(`There is no item ${index} among ${items.length}.`);
  return item;
}
