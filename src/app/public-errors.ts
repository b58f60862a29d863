import { homedir, tmpdir } from "node:os";
import { isErrorCode } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import type { Answer } from "../engine/operation.ts";
import type { Settings } from "./settings.ts";

/** A frame of V8's or .NET's, or one as Unity's Console shows it. */
const stackFrame = /\r?\n(?:[ \t]+at [^\r\n]*|[^\r\n]*\) \(at [^\r\n]*:\d+\))/g;

/** A hierarchy path may start with a slash too, so only the folders that systems have at their root count. */
const systemFolders =
  "Applications|Users|Volumes|app|data|dev|etc|home|media|mnt|nix|opt|private|proc|root|run|snap|srv|tmp|usr|var|work\\w*";
const pathStart = String.raw`(?:file://|[A-Za-z]:[\\/]|\\\\[\w?.]|/(?:${systemFolders})/)`;
const quotedPath = new RegExp(`(['"\`])${pathStart}.*?\\1`, "g");
/** A space is part of a path when a later word still has a separator in it. */
const barePath = new RegExp(
  String.raw`(?<![\w./\\>])${pathStart}(?:[^\s'"]| (?=(?:[^\s'"\\/]+ ){0,2}[^\s'"\\/]+[\\/]))*(?<![.,:;)])`,
  "g",
);
/** Where a result holds other calls' errors. */
const nestingKeys = ["error", "result", "operations", "steps"];
const longestText = 20_000;

function folderPattern(folder: string): string {
  const parts = folder.replace(/[\\/]+$/, "").split(/[\\/]/);
  return parts.map((part) => part.replace(/[$()*+.?[\]^{|}]/g, "\\$&")).join(String.raw`[\\/]+`);
}

/** Errors as they may leave over HTTP: with no stack trace, and no path of this machine or the Editor's. */
export class PublicErrors {
  readonly #folders: { pattern: RegExp; name: string }[];

  constructor({ root, unityProjectRoot }: Pick<Settings, "root" | "unityProjectRoot">) {
    const named = [
      { folder: root, name: "<project>" },
      { folder: unityProjectRoot ?? "", name: "<project>" },
      { folder: homedir(), name: "<home>" },
      { folder: tmpdir(), name: "<temp>" },
    ];
    this.#folders = named
      .filter(({ folder }) => folder.length > 1)
      .map(({ folder, name }) => ({ pattern: new RegExp(`(?<![\\w>])${folderPattern(folder)}(?![\\w-])`, "g"), name }));
  }

  answer(answer: Answer): Answer {
    return Object.assign({ ...answer }, this.#within(answer));
  }

  /** A copy, since the journal holds the same objects. */
  #within(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#within(item));
    if (!isRecord(value)) return value;
    const copy = { ...value };
    for (const key of nestingKeys) if (key in copy) copy[key] = this.#within(copy[key]);
    const { code, message, next, candidates } = value;
    if (typeof code !== "string" || !isErrorCode(code) || typeof message !== "string") return copy;
    copy.message = code === "INTERNAL" ? "The call could not be handled." : this.#text(message);
    if (typeof next === "string") copy.next = this.#text(next);
    if (Array.isArray(candidates)) copy.candidates = candidates.map((text) => this.#withoutKnownFolders(String(text)));
    return copy;
  }

  #text(text: string): string {
    return this.#withoutKnownFolders(text.slice(0, longestText).replace(stackFrame, ""))
      .replace(quotedPath, "$1<path>$1")
      .replace(barePath, "<path>");
  }

  #withoutKnownFolders(text: string): string {
    return this.#folders.reduce((rest, { pattern, name }) => rest.replace(pattern, name), text);
  }
}
