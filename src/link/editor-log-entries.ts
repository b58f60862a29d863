import {
  diagnostic,
  exceptionStart,
  isFrame,
  isProgress,
  messageAfterProgress,
  nativeError,
  originOf,
} from "./editor-log-lines.ts";

export interface EditorLogEntry {
  kind: "log" | "warning" | "error";
  message: string;
  stackTrace: string;
  file?: string;
  line?: number;
  /** Where it starts in the log, in bytes. */
  offset: number;
}

interface Line {
  text: string;
  offset: number;
}

type Origin = ReturnType<typeof originOf>;

const lineLimit = 16_000;
const messageLineLimit = 2000;
const frameLimit = 1000;
/** This many lines that differ only in their numbers are the Editor's own, unless a line above them introduces them. */
const repeatsOfNoise = 5;

const compileStart =
  /^\[ScriptCompilation\] Requested script compilation|^Starting: .*bee_backend|^- Starting script compilation/;
const compileSuccess = /^\*\*\* Tundra build success/;
const compileEnd = /^\*\*\* Tundra build failed|^- Finished script compilation/;

/**
 * The log marks neither where a message starts nor how severe it is. A message is all that stands between the Editor's
 * last progress line and a stack trace, and its kind comes from the logging call in that trace. Compiler lines and bare
 * exceptions are entries too.
 */
export function parseEditorLog(bytes: Buffer, start: number): { entries: EditorLogEntry[]; compileErrors: string[] } {
  const parser = new LogParser();
  for (let at = 0; at < bytes.length; ) {
    const newline = bytes.indexOf(10, at);
    const end = newline < 0 ? bytes.length : newline;
    parser.take({ text: bytes.toString("utf8", at, Math.min(end, at + lineLimit)).trimEnd(), offset: start + at });
    at = end + 1;
  }
  return parser.finish();
}

class LogParser {
  readonly #entries: EditorLogEntry[] = [];
  /** They are keyed by their text, since Unity prints each up to three times. */
  readonly #diagnostics = new Map<string, "error" | "warning">();
  #diagnosticsAreOld = false;
  #message: Line[] = [];
  #frames: string[] = [];
  /** The line before this one, if it was taken for the Editor's progress. */
  #progress: Line | undefined;
  #inArguments = false;
  #previous = "";

  take(line: Line): void {
    const { text } = line;
    const previous = this.#previous;
    const progress = this.#progress;
    this.#previous = text;
    this.#progress = undefined;
    if (this.#isHeader(text, previous)) return;
    const origin = originOf(text);
    const followsFrame = this.#frames.length > 0;
    if (origin) this.#endMessage(origin);
    else if (text === "") {
      if (this.#message.length > 0 && !followsFrame) this.#message.push(line);
    } else if ((this.#message.length > 0 || progress) && isFrame(text, followsFrame)) {
      // A script's own message can look like progress, until its stack trace follows.
      if (progress) this.#message = [progress];
      if (this.#frames.length < frameLimit) this.#frames.push(text);
    } else {
      if (followsFrame) this.#endMessage();
      this.#takeText(line, progress !== undefined);
    }
  }

  /** The header's arguments can hold an access token, so they are never part of a message. */
  #isHeader(text: string, previous: string): boolean {
    if (text === "COMMAND LINE ARGUMENTS:") {
      this.#endMessage();
      this.#inArguments = true;
    } else if (text === "" || isProgress(text)) this.#inArguments = false;
    // The header gives the project's path once more, on a line of its own.
    const repeatsPath = previous.startsWith("Successfully changed project path") && /^(?:[A-Z]:)?\//i.test(text);
    return this.#inArguments || repeatsPath;
  }

  #takeText(line: Line, followsProgress: boolean): void {
    const { text, offset } = line;
    if (this.#takeCompileLine(line)) this.#endMessage();
    else if (isProgress(text) || (followsProgress && /^(?:\t| {2})/.test(text))) {
      this.#endMessage();
      const rest = messageAfterProgress(text);
      if (rest) this.#message.push({ text: rest, offset: offset + Buffer.byteLength(text.slice(0, -rest.length)) });
      else this.#progress = line;
    } else if (nativeError.test(text)) {
      this.#endMessage();
      this.#entries.push({ kind: "error", message: text, stackTrace: "", offset });
    } else if (this.#message.push(line) >= 2 * messageLineLimit) this.#message.splice(0, messageLineLimit);
  }

  finish(): { entries: EditorLogEntry[]; compileErrors: string[] } {
    this.#endMessage();
    const compileErrors = [...this.#diagnostics].filter(([, kind]) => kind === "error").map(([text]) => text);
    return { entries: this.#entries, compileErrors };
  }

  #takeCompileLine({ text, offset }: Line): boolean {
    const found = diagnostic.exec(text);
    if (found) {
      this.#endMessage();
      if (this.#diagnosticsAreOld) this.#forgetDiagnostics();
      const file = found[1]?.replaceAll("\\", "/");
      const message = file ? file + text.slice(file.length) : text;
      const kind = found[3] === "error" ? "error" : "warning";
      if (this.#diagnostics.has(message)) return true;
      this.#diagnostics.set(message, kind);
      this.#entries.push({ kind, message, stackTrace: "", ...(file && { file, line: Number(found[2]) }), offset });
    } else if (compileStart.test(text)) {
      // The last result stands until this compile has one of its own.
      this.#diagnosticsAreOld = true;
    } else if (compileSuccess.test(text) || compileEnd.test(text)) {
      if (this.#diagnosticsAreOld) this.#forgetDiagnostics();
      if (compileEnd.test(text)) return true;
      for (const [message, kind] of this.#diagnostics) if (kind === "error") this.#diagnostics.delete(message);
    } else return false;
    return true;
  }

  #forgetDiagnostics(): void {
    this.#diagnostics.clear();
    this.#diagnosticsAreOld = false;
  }

  #endMessage(origin?: Origin): void {
    const lines = this.#message;
    const stackTrace = this.#frames.join("\n");
    this.#message = [];
    this.#frames = [];
    const call = /UnityEngine\.Debug:(Log\w*|Assert)/.exec(stackTrace)?.[1];
    // A script's message may quote an exception. Otherwise each exception starts an entry, and what is before it is noise.
    const quotes = call !== undefined && call !== "LogException";
    const starts = quotes ? [] : lines.flatMap(({ text }, index) => (exceptionStart.test(text) ? index : []));
    const isClosed = origin !== undefined || stackTrace !== "";
    for (const [index, start] of starts.entries()) {
      const own = lines.slice(start, starts[index + 1]);
      if (isClosed && index === starts.length - 1) this.#add("error", own, stackTrace, origin);
      else this.#add("error", firstParagraph(own), "");
    }
    if (starts.length > 0 || !isClosed) return;
    const message = withoutNoise(lines);
    this.#add(kindOf(message, call), message, stackTrace, origin);
  }

  #add(kind: EditorLogEntry["kind"], lines: readonly Line[], stackTrace: string, origin?: Origin): void {
    const [first] = lines;
    if (!first) return;
    const message = lines
      .map(({ text }) => text)
      .join("\n")
      .trimEnd();
    this.#entries.push({ kind, message, stackTrace, ...sourceOf(stackTrace, origin), offset: first.offset });
  }
}

function firstParagraph(lines: readonly Line[]): readonly Line[] {
  const blank = lines.findIndex(({ text }) => text === "");
  return blank < 0 ? lines : lines.slice(0, blank);
}

function withoutNoise(lines: readonly Line[]): readonly Line[] {
  const shapes = lines.map(({ text }) => text.replace(/\d+/g, "0"));
  const next = shapes.findIndex((shape) => shape !== shapes[0] && shape !== "");
  const repeats = shapes.slice(0, Math.max(0, next)).filter(Boolean).length;
  return repeats >= repeatsOfNoise ? lines.slice(next) : lines;
}

/** A place in the project says more than one in Unity's own source, which is what the origin of a native message is. */
function sourceOf(stackTrace: string, origin: Origin): Origin {
  const [, file, line] = /\(at ((?:Assets|Packages)\/.*):(\d+)\)$/m.exec(stackTrace) ?? [];
  const isNative = !origin?.file || /\.(?:cpp|h|mm)$/.test(origin.file);
  const source = file && isNative ? { file, line: Number(line) } : origin;
  return source?.file ? { file: source.file.replaceAll("\\", "/"), line: source.line } : undefined;
}

function kindOf(message: readonly Line[], call: string | undefined): EditorLogEntry["kind"] {
  if (call) return /Error|Exception|Assert/.test(call) ? "error" : call.includes("Warning") ? "warning" : "log";
  const says = (word: RegExp): boolean => message.some(({ text }) => word.test(text));
  if (says(/\b(?:error|failed)\b/i)) return "error";
  return says(/\bwarning\b/i) ? "warning" : "log";
}
