import {
  CompileOutcome,
  type CompileReply,
  type CompilerMessage,
} from "../generated/sceneward/v1/editor_control_pb.ts";
import { playModeOf } from "./connection.ts";

export interface Diagnostic {
  severity: "error" | "warning";
  /** Such as CS0103. Empty for an error that is not the compiler's, as in an asmdef. */
  code: string;
  file: string;
  line: number;
  column: number;
  message: string;
}

const outcomes = {
  [CompileOutcome.UNSPECIFIED]: "failed",
  [CompileOutcome.RELOADED]: "reloaded",
  [CompileOutcome.UP_TO_DATE]: "up_to_date",
  [CompileOutcome.FAILED]: "failed",
  [CompileOutcome.DEFERRED_BY_PLAY_MODE]: "deferred_by_play_mode",
  [CompileOutcome.RELOAD_LOCKED]: "reload_locked",
} as const;

export interface CompileResult {
  /** The scripts on disk are the ones that the Editor is running; for a check, that they compile. */
  success: boolean;
  outcome: (typeof outcomes)[CompileOutcome] | "checked";
  /** Errors first. */
  diagnostics: Diagnostic[];
  /** Only when the Editor was in play mode: whether it still is. */
  playMode?: "continues" | "ended";
  /** No Editor compiled or loaded anything: Sceneward ran the compiler by itself. */
  check?: true;
  /** For a check: why no Editor compiled, and what the check couldn't see. */
  notes?: string[];
}

// Anchored on the position, so that neither a path's parentheses nor the word "error" in a message misleads it.
const compilerLine = /^(?:(.*?)\((\d+),(\d+)(?:,\d+,\d+)?\): )?(?:error|warning) ([A-Za-z][\w.]*\d+): (.*)$/s;
const assemblyFile = /\((?=(?:Assets|Packages)[/\\])(.+\.asm(?:def|ref))\)\s*$/m;

export function readCompileReply({ outcome, messages, wasPlaying, playState }: CompileReply): CompileResult {
  // One source file in two assemblies, or two passes over it, gives the same message twice.
  const distinct = new Map(messages.map(toDiagnostic).map((diagnostic) => [JSON.stringify(diagnostic), diagnostic]));
  const result: CompileResult = {
    success: outcome === CompileOutcome.RELOADED || outcome === CompileOutcome.UP_TO_DATE,
    outcome: outcomes[outcome],
    diagnostics: [...distinct.values()].toSorted((a, b) => a.severity.localeCompare(b.severity)),
  };
  return wasPlaying ? { ...result, playMode: playModeOf(playState) === "editing" ? "ended" : "continues" } : result;
}

/** One line of csc's output, unless it is no error or warning. */
export function readCompilerLine(text: string): Diagnostic | undefined {
  const isError = /(?:^|\): )(error|warning) [\w.]+: /.exec(text)?.[1] === "error";
  return compilerLine.test(text) ? toDiagnostic({ isError, file: "", line: 0, column: 0, text }) : undefined;
}

function toDiagnostic({ isError, file, line, column, text }: Omit<CompilerMessage, "$typeName">): Diagnostic {
  const [, ownFile, ownLine, ownColumn, code = "", message = text] = compilerLine.exec(text) ?? [];
  return {
    severity: isError ? "error" : "warning",
    code,
    file: (ownFile || file || assemblyFile.exec(text)?.[1] || "").replaceAll("\\", "/"),
    line: Number(ownLine ?? line),
    column: Number(ownColumn ?? column),
    message: message.trim(),
  };
}
