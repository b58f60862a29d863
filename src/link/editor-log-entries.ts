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

const lineLimit = 4000;
const messageLineLimit = 30;
const frameLimit = 100;

const diagnostic = /^(?:(\S.{0,500}?)\((\d+),\d+(?:,\d+,\d+)?\): )?(error|warning) [A-Z]{2,}\d+: /;
const compileStart =
  /^\[ScriptCompilation\] Requested script compilation|^Starting: .*bee_backend|^- Starting script compilation/;
const compileSuccess = /^\*\*\* Tundra build success/;
const compileEnd = /^\*\*\* Tundra build failed|^- Finished script compilation/;
/** Unity's own form, Mono's, and the native ones of Windows and of the other systems. */
const frame = /^(?:[^\s:(]{1,500}:[^\s(]{1,500} ?\(.*\)$|\s+at \S.*[()]|0x[0-9a-fA-F]{8,} \(| #\d+ |Rethrow as )/;
const origin = /^\(Filename: (.*) Line: (-?\d+)\)/;
const exception = /^[\w.]*Exception(?::|$)/;
const nativeError = /^(?:Fatal Error!|Aborting batchmode|Scripts have compiler errors|Shader error in |Crash!!!)/;
/** The Editor's own progress lines, which no blank line separates from the next message. */
const chatter = new RegExp(
  "^(?:Successfully changed project path|Asset Pipeline Refresh|Start importing |Refresh(?:ing)? |Reloading assemblies|" +
    "Unloading \\d|UnloadTime|Loaded (?:scene|All Assemblies)|Opening scene|Mono: |Domain Reload Profiling|Begin Mono|" +
    "Total: \\d|Memory consumption|Preloading \\d|AssetDatabase: |Native extension for|- (?:Finished|Completed|Loaded) |" +
    "\\[(?:Licensing|Package Manager|ScriptCompilation|Subsystems|PhysX|MODES)|\\*\\*\\* Tundra|##|\\t.*\\dms\\)$| -> \\()",
);

/**
 * The log marks neither where a message starts nor how severe it is. A message is what stands before a stack trace,
 * and its kind comes from the logging call in that trace. Compiler lines and bare exceptions are entries too.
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
  #afterBlank = false;
  #previous = "";

  take(line: Line): void {
    const { text } = line;
    // The header gives the project's path once more, on a line of its own.
    const repeatsPath = this.#previous.startsWith("Successfully changed project path") && /^(?:[A-Z]:)?\//i.test(text);
    this.#previous = text;
    if (repeatsPath) return;
    const place = origin.exec(text);
    if (place) this.#endMessage(place);
    else if (text === "") this.#afterBlank = true;
    else if (frame.test(text) && !diagnostic.test(text) && this.#message.length > 0) {
      if (this.#frames.length < frameLimit) this.#frames.push(text);
      this.#afterBlank = false;
    } else {
      if (this.#frames.length > 0 || this.#afterBlank || exception.test(text)) this.#endMessage();
      if (this.#takeCompileLine(line) || chatter.test(text)) this.#endMessage();
      else if (nativeError.test(text)) {
        this.#endMessage();
        this.#entries.push({ kind: "error", message: text, stackTrace: "", offset: line.offset });
      } else if (this.#message.push(line) > messageLineLimit) this.#message.shift();
    }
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

  #endMessage(place?: RegExpExecArray): void {
    const [first] = this.#message;
    if (first && (place || this.#frames.length > 0 || exception.test(first.text))) {
      const message = this.#message.map(({ text }) => text).join("\n");
      const stackTrace = this.#frames.join("\n");
      const [, file, line] = place?.[1] ? place : (/\(at ((?:Assets|Packages)\/.*):(\d+)\)$/m.exec(stackTrace) ?? []);
      const source = file ? { file: file.replaceAll("\\", "/"), line: Number(line) } : {};
      this.#entries.push({ kind: kindOf(message, stackTrace), message, stackTrace, ...source, offset: first.offset });
    }
    this.#message = [];
    this.#frames = [];
    this.#afterBlank = false;
  }
}

function kindOf(message: string, stackTrace: string): EditorLogEntry["kind"] {
  const call = /UnityEngine\.Debug:(Log\w*|Assert)/.exec(stackTrace)?.[1];
  if (call) return /Error|Exception|Assert/.test(call) ? "error" : call.includes("Warning") ? "warning" : "log";
  if (exception.test(message) || /\b(?:error|failed)\b/i.test(message)) return "error";
  return /\bwarning\b/i.test(message) ? "warning" : "log";
}
