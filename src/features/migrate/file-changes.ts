import { Emitter } from "../../formats/yaml/emit.ts";
import { type Splice, toValue, type YamlEntry, type YamlNode, type YamlSource } from "../../formats/yaml/index.ts";
import type { LeftUse, UseKind } from "./results.ts";

/** A name as Unity writes it. */
export function written(text: string, quotesBrackets = false): string {
  return new Emitter({ wrapsFlowMaps: false, quotesBrackets }).value(toValue(text), 0).text;
}

/** What a migration changes in one file, and what it leaves. Only names are replaced, so every value keeps its bytes. */
export class FileChanges {
  readonly splices: Splice[] = [];
  readonly renamed: UseKind[] = [];
  readonly left: LeftUse[] = [];

  constructor(readonly source: YamlSource) {}

  renameKey({ keyOffset }: YamlEntry, key: string): void {
    this.splices.push({ start: keyOffset, end: this.source.text.indexOf(":", keyOffset), text: written(key) });
    this.renamed.push("values");
  }

  /** Without a kind it is not counted, since it repeats a use that is. */
  replace(node: YamlNode, text: string, kind?: UseKind): void {
    const wasQuoted = this.source.text[node.offset] === "'";
    this.splices.push({ start: node.offset, end: node.end, text: written(text, wasQuoted) });
    if (kind) this.renamed.push(kind);
  }

  leave(offset: number, why: string): void {
    const { path, origin } = this.source;
    this.left.push({ path, line: origin === "text" ? this.source.lineAt(offset) : undefined, why });
  }
}
