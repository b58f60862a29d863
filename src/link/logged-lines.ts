import { LogKind } from "../generated/sceneward/v1/console_pb.ts";
import type { LoggedLine } from "../generated/sceneward/v1/play_pb.ts";

export function readLoggedLines(lines: LoggedLine[]): { type: "log" | "warning" | "error"; message: string }[] {
  return lines.map(({ kind, message }) => ({
    type: kind === LogKind.ERROR ? "error" : kind === LogKind.WARNING ? "warning" : "log",
    message,
  }));
}
