/* The kinds of line in the Editor's log. The log marks none of them, so each is told by its shape. */

/** Unity's form for a logging call and for an exception, Mono's, and the native ones of Windows and of other systems. */
const frameForms = [
  /^[^\s:(]{1,500}:[A-Za-z_.<][^\s(]{0,500} ?\(.*\)$/,
  /^[^\s:(]{1,1000} \(.*\) \(at .*\)$/,
  /^\s+at \S.*[()]/,
  /^(?:0x[0-9a-fA-F]{8,} \(| #\d+ )/,
];
/** These stand between frames, and never start a stack trace. */
const insideStack = /^(?:Rethrow as |\s*--- End of |\(wrapper |\s+\.\.\. \d+ more$)/;

/** The Editor's own progress, which no blank line separates from the next message. */
const progress = new RegExp(
  `^(?:${[
    "Successfully changed project path|Initialize |Loading |Loaded (?:scene|All Assemblies)|Opening scene|Begin Mono|Mono: ",
    "Asset Pipeline Refresh|Start importing |Done importing|Refresh(?:ing|Info:|Profiler:)? |AssetDatabase[: ]| -> \\(",
    "Reloading assemblies|Domain Reload Profiling|Registering |Registered in \\d|Script Compilation Pipeline|Preloading \\d",
    "Unloading \\d|UnloadTime|Total: \\d|Memory consumption|System memory in use|TrimDiskCacheJob|Streamed scene with",
    "Native extension for|Build target: |Platform modules already|<RI> |Curl error \\d|\\(Unity:\\d+\\): ",
    "Compiling shader |Serialized binary data for shader|Android PostProcess task|Dependency assembly - |DisplayProgress",
    "\\*\\*\\*Player size|Level \\d+ '.*' uses |Total compressed size|\\*\\*\\* Tundra|##|- (?:Finished|Completed|Loaded) ",
    "\\[(?:Licensing|Package Manager|ScriptCompilation|Subsystems|PhysX|Physics::|MODES|LAYOUT|Worker\\d|Performance)",
    "\\t.*\\d ?ms\\)?$",
  ].join("|")})`,
);

export const diagnostic = /^(?:(\S.{0,500}?)\((\d+),\d+(?:,\d+,\d+)?\): )?(error|warning) [A-Z]{2,}\d+: /;
export const exceptionStart = /^[\w.+]*(?:Exception|InvokationFailure)(?::|$)/;
export const nativeError =
  /^(?:Fatal Error!|Aborting batchmode|Scripts have compiler errors|Shader error in |Crash!!!)/;

export function isFrame(text: string, followsFrame: boolean): boolean {
  if (followsFrame && insideStack.test(text)) return true;
  // A generic type's arguments are the only place where a frame has a space before its parameters.
  const compact = text.includes("<") ? text.replaceAll(", ", ",") : text;
  return frameForms.some((form) => form.test(compact)) && !diagnostic.test(text);
}

export function isProgress(text: string): boolean {
  return progress.test(text);
}

/** An import's line has no line break until the import is over, so a message that it logs starts on that line. */
export function messageAfterProgress(text: string): string | undefined {
  return /^Start importing .*? (?:Importer)?\([^()]*\) +(?!-> |Importer\()(\S.*)/.exec(text)?.[1];
}

/** The line that closes a message and names its source, in either of its forms. */
export function originOf(text: string): { file: string; line: number } | undefined {
  const found = /^\(Filename: (.*) Line: (-?\d+)\)/.exec(text) ?? /^\[(.*\.\w+) line (-?\d+)\]$/.exec(text);
  return found ? { file: found[1] ?? "", line: Number(found[2]) } : undefined;
}
