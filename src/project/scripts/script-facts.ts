import { systemCode } from "../../common/errors.ts";
import { identifiersIn, type ResourceLoad, resourceLoadsIn } from "../../formats/csharp/code-text.ts";
import type { FileDeclarations } from "../../formats/csharp/declarations.ts";
import { CSharpSource, UnreadableScript } from "../../formats/csharp/source.ts";
import { decodeLines, isLfsPointer, mergeConflictLine, readBytes, startsAsBinary } from "../../formats/yaml/source.ts";
import type { Entry } from "../index/file-tree.ts";

/** What the index keeps of one script. Change `scriptFactsFormat` with it. */
export interface ScriptFacts {
  declarations?: FileDeclarations;
  /** Its identifiers, with a line break before and after each. Empty for a package that is not the user's. */
  identifiers: string;
  /** The same for its string literals, but for long ones. */
  strings: string;
  loads: ResourceLoad[];
  /** Why its declarations are not known. */
  unread?: string;
}

export const scriptFactsFormat = 3;
export const scriptSizeLimit = 4 * 2 ** 20;
const stringLengthLimit = 400;

export function unreadScript(cause: string): ScriptFacts {
  return { identifiers: "", strings: "", loads: [], unread: cause };
}

/** Throws UnreadableScript, or the system's error. */
export function readScript({ file, size }: Entry): CSharpSource {
  if (size > scriptSizeLimit) throw new UnreadableScript(`over ${scriptSizeLimit / 2 ** 20} MiB`);
  const bytes = readBytes(file, size);
  if (startsAsBinary(bytes)) throw new UnreadableScript("binary");
  const text = decodeLines(bytes);
  if (isLfsPointer(text)) throw new UnreadableScript("a Git LFS pointer");
  return new CSharpSource(text);
}

/** Throws the system's error when the file can't be opened, which may pass. */
export function readScriptFacts(entry: Entry, parse: (source: CSharpSource) => FileDeclarations): ScriptFacts {
  const facts: ScriptFacts = { identifiers: "", strings: "", loads: [] };
  try {
    const source = readScript(entry);
    facts.loads = resourceLoadsIn(source);
    if (!entry.immutable) {
      facts.identifiers = joined(identifiersIn(source));
      const short = source.strings.filter(({ start, end }) => end - start <= stringLengthLimit);
      facts.strings = joined(new Set(short.map((span) => source.valueOf(span))));
    }
    // A lone marker may stand in a string or a comment.
    const conflict = /^(?:={7}|==== YOURS.*)$/m.test(source.text) && mergeConflictLine(source.text);
    if (conflict) throw new UnreadableScript(`a merge conflict at line ${conflict}`);
    facts.declarations = parse(source);
    const { errorLine, types } = facts.declarations;
    if (errorLine && types.length === 0) throw new UnreadableScript(`a syntax error at line ${errorLine}`);
  } catch (error) {
    if (!(error instanceof UnreadableScript)) throw error;
    facts.unread = error.message;
  }
  // The copy lets go of the file's text, which each slice of it would keep in memory.
  return structuredClone(facts);
}

export function unopenedScript(error: unknown): ScriptFacts {
  const code = systemCode(error);
  if (code === undefined) throw error;
  return unreadScript(`can't be opened (${code})`);
}

function joined(items: Set<string>): string {
  return `\n${[...items].join("\n")}\n`;
}
