import { messageOf, ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import type { AnyCommand } from "../engine/command.ts";
import type { CommandDeclaration } from "./command.ts";

/** A program's own command as the engine's: the command itself, and the one that undoes it. */
export function engineCommandsOf({ name, hazard, run, undo, preview }: CommandDeclaration): AnyCommand[] {
  const undoName = `undo_${name}`;
  const notRevertible = undo ? undefined : `${name} has no undo`;
  const own: AnyCommand["definition"] = {
    name,
    hazard,
    outsideEditor: true,
    opaque: true,
    async run(args, { signal, progress, record }) {
      const changes = hazard !== "read";
      if (changes && notRevertible)
        await record({ kind: "irreversible", what: `what ${name} did`, why: "it has no undo" });
      try {
        const result = await run(args, { signal, progress });
        if (changes && undo)
          await record({ kind: "command", summary: name, command: undoName, args: { args, result } });
        return result;
      } catch (cause) {
        if (cause instanceof ScenewardError || signal.aborted) throw cause;
        throw new ScenewardError("CODE_FAILED", `${name}: ${messageOf(cause)}`, { cause });
      }
    },
    preview: async (args) => ({
      notRevertible,
      ...((await preview?.(args)) ?? { changes: [], unchecked: `${name} has no preview.` }),
    }),
  };
  if (undo === undefined) return [{ definition: own }];
  const undoing = async (done: unknown): Promise<unknown> => isRecord(done) && undo(done.args, done.result);
  return [
    { definition: own },
    { definition: { name: undoName, hazard, outsideEditor: true, opaque: true, run: undoing } },
  ];
}
