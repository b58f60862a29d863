import { messageOf, ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import type { AnyChange, AnyCommand, CommandContext } from "../engine/command.ts";
import type { CommandDeclaration } from "./command.ts";

/** A program's own command as the engine's: the command itself, and the one that undoes it. */
export function engineCommandsOf({ name, hazard, run, undo, preview }: CommandDeclaration): AnyCommand[] {
  async function runOwn(args: unknown, { signal, progress }: CommandContext): Promise<unknown> {
    try {
      return await run(args, { signal, progress });
    } catch (cause) {
      if (cause instanceof ScenewardError || signal.aborted) throw cause;
      throw new ScenewardError("CODE_FAILED", `${name}: ${messageOf(cause)}`, { cause });
    }
  }
  if (hazard === "read") return [{ name, run: runOwn }];

  const undoName = `undo_${name}`;
  const traits = { hazardOf: () => hazard, durability: "write-ahead", opaque: true } as const;
  const own: AnyChange = {
    name,
    ...traits,
    prepare: async (args, context) => ({
      preview: async () => ({
        notRevertible: undo ? undefined : `${name} has no undo`,
        ...((await preview?.(args)) ?? { changes: [], unchecked: `${name} has no preview.` }),
      }),
      async apply() {
        if (!undo) await context.record({ kind: "irreversible", what: `what ${name} did`, why: "it has no undo" });
        const result = await runOwn(args, context);
        if (undo) await context.record({ kind: "command", summary: name, command: undoName, args: { args, result } });
        return result;
      },
    }),
  };
  if (undo === undefined) return [own];
  const undoing: AnyChange = {
    name: undoName,
    ...traits,
    prepare: async (done) => ({
      preview: async () => ({ changes: [`Take back: ${name}`] }),
      apply: async () => isRecord(done) && undo(done.args, done.result),
    }),
  };
  return [own, undoing];
}
