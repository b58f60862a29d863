import { Language, type Node, Parser } from "web-tree-sitter";
import { withoutBodies } from "./bodies.ts";
import { Conditions } from "./conditions.ts";
import type { FileDeclarations, TypeDeclaration } from "./declarations.ts";
import { parseBudget, refuseDeepBrackets } from "./limits.ts";
import { nestingLimit, TreeReader } from "./read-tree.ts";
import { type CSharpSource, UnreadableScript } from "./source.ts";
import { grammarFile, runtimeFile } from "./wasm-files.ts";

/** How many times a file is parsed again, with other arms of its `#if`s. */
const variantLimit = 8;

let loading: Promise<Parser> | undefined;

/** The first call loads tree-sitter and its grammar. */
export function loadParser(): Promise<Parser> {
  loading ??= (async () => {
    await Parser.init({ locateFile: () => runtimeFile });
    return new Parser().setLanguage(await Language.load(grammarFile));
  })();
  return loading;
}

/** Throws UnreadableScript for a file that is past a limit. */
export function parseDeclarations(parser: Parser, source: CSharpSource): FileDeclarations {
  const conditions = new Conditions(source);
  const isOverBudget = parseBudget(source.code.length);

  function parse(code: string): FileDeclarations {
    const outline = withoutBodies(code);
    refuseDeepBrackets(outline);
    const tree = parser.parse(outline, null, { progressCallback: isOverBudget });
    if (!tree) {
      parser.reset();
      throw new UnreadableScript("too damaged or too large to parse");
    }
    try {
      const reader = new TreeReader(conditions);
      reader.readFile(tree.rootNode);
      if (reader.isTooDeep) throw new UnreadableScript(`nested over ${nestingLimit} deep`);
      const errorLine = tree.rootNode.hasError ? source.lineAt(firstError(tree.rootNode)) : undefined;
      return { types: reader.types, errorLine };
    } finally {
      tree.delete();
    }
  }

  // Nearly always the arms of an `#if` hold whole declarations, so they can all be read at once.
  const atOnce = parse(source.code);
  if (atOnce.errorLine === undefined || conditions.isEmpty) return atOnce;
  const merged: FileDeclarations = { types: [] };
  let count = 0;
  for (const variant of conditions.variants()) {
    if (++count > variantLimit) return { ...merged, errorLine: atOnce.errorLine };
    const { types, errorLine } = parse(variant);
    const shift = merged.types.length;
    const moved = (type: TypeDeclaration): TypeDeclaration =>
      type.outer === undefined ? type : { ...type, outer: type.outer + shift };
    merged.types = merged.types.concat(types.map(moved));
    merged.errorLine ??= errorLine;
  }
  return merged;
}

function firstError(root: Node): number {
  let node = root;
  for (let depth = 0; depth < nestingLimit; depth++) {
    const next = node.children.find((child) => child.hasError);
    if (!next) break;
    node = next;
  }
  return node.startIndex;
}
