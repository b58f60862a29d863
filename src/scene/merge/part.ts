import { dashOf, type UnityDocument, type YamlNode } from "../../formats/yaml/index.ts";
import { changedSide, mapThree, type Side, type Three } from "./conflict.ts";
import { fieldsOf, overrideOf } from "./version.ts";

/** The same field or list item in each version, where it has one. */
export type Parts = Three<Part | undefined>;

/** A document, a field or a list item, with its text. A merge is put together from these, so their bytes stay. */
export class Part {
  #meaning: string | undefined;
  #children: Part[] | undefined;

  /** It runs from its header, key or dash to the end of its last line. A list item has no `name`. */
  constructor(
    readonly source: string,
    readonly start: number,
    private readonly end: number,
    readonly node: YamlNode,
    readonly name?: string,
  ) {}

  static of(document: UnityDocument): Part {
    return new Part(document.source.text, document.offset, document.end - 1, fieldsOf(document));
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** Equal for values that differ only in how they are wrapped or quoted. */
  get meaning(): string {
    this.#meaning ??= meaningOf(this.node);
    return this.#meaning;
  }

  get column(): number {
    return this.start - this.source.lastIndexOf("\n", this.start) - 1;
  }

  /** A vector, a colour or a reference is written on one line, and is one value. */
  get isContainer(): boolean {
    const { node } = this;
    if (node.kind === "scalar") return false;
    const count = node.kind === "map" ? node.entries.length : node.items.length;
    return node.flow ? count === 0 && this.name !== undefined : count > 0;
  }

  get children(): Part[] {
    const { node, source } = this;
    if (node.kind === "scalar" || node.flow) return [];
    this.#children ??= (
      node.kind === "map"
        ? node.entries.map(({ key, keyOffset, value }) => ({ start: keyOffset, value, key }))
        : node.items.map((value) => ({ start: dashOf(source, value), value, key: undefined }))
    ).map(({ start, value, key }, index, all) => {
      const next = all[index + 1];
      return new Part(source, start, next ? source.lastIndexOf("\n", next.start) : this.end, value, key);
    });
    return this.#children;
  }

  /** Its text with other children. It must have one of its own, which gives their column. */
  withChildren(texts: readonly string[]): string {
    const [first] = this.children;
    if (!first) return this.text;
    const head = this.source.slice(this.start, first.start);
    if (texts.length === 0) return `${head.trimEnd()} ${this.node.kind === "list" ? "[]" : "{}"}`;
    return head + texts.join(`\n${" ".repeat(first.column)}`);
  }
}

export function presentParts({ base, ours, theirs }: Parts): Part[] {
  return [ours, theirs, base].filter((part) => part !== undefined);
}

/** The side that holds every change, where rewrapping gives way to a change of the value. */
export function changedPart(parts: Parts): Side | undefined {
  return changedSide(mapThree(parts, (part) => part?.text)) ?? changedSide(mapThree(parts, (part) => part?.meaning));
}

export function meaningOf(node: YamlNode, withoutRootOrder = false): string {
  if (node.kind === "scalar") return JSON.stringify(node.text);
  if (node.kind === "list") {
    const items = node.items.filter((item) => !withoutRootOrder || overrideOf(item)?.path !== "m_RootOrder");
    return `[${items.map((item) => meaningOf(item, withoutRootOrder))}]`;
  }
  const entries = node.entries.filter(({ key }) => !withoutRootOrder || key !== "m_RootOrder");
  return `{${entries.map(({ key, value }) => `${JSON.stringify(key)}:${meaningOf(value, withoutRootOrder)}`)}}`;
}
