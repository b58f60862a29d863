import { readFileSync } from "node:fs";
import { join } from "node:path";
import { topFolderOf } from "../../common/asset-path.ts";
import { type Effect, effectSchema } from "../../common/effects.ts";
import { ScenewardError, systemCode } from "../../common/errors.ts";
import { parseJson } from "../../common/json.ts";

/**
 * What the Editor wrote during one change. It appends an effect to `effects/CHANGE.jsonl` before it writes a file, and
 * again with `after` when it is done, so the record outlives a reload or a crash. A later line completes an earlier one.
 *
 * A line that can't be read becomes an `irreversible` effect, so that no revert claims to be complete. That includes a
 * last line that was cut short: on a full disk, Unity goes on with a save whose record could not be written.
 */
export function readEditorEffects(stateFolder: string, changeId: string): Effect[] {
  const name = `${changeId}.jsonl`;
  const effects = new Map<string, Effect>();
  for (const [index, line] of readRecords(stateFolder, name).split("\n").entries()) {
    if (line === "") continue;
    const effect: Effect = effectSchema.safeParse(parseJson(line)).data ?? {
      kind: "irreversible",
      what: "a change that the Editor may have made",
      why: `its record, line ${index + 1} of effects/${name}, can't be read`,
    };
    // Files elsewhere, such as in Library, are no part of the project.
    if ("path" in effect && topFolderOf(effect.path) === undefined) continue;
    const key = "path" in effect ? `${effect.kind} ${effect.path}` : line;
    const first = effects.get(key);
    effects.set(
      key,
      first?.kind === "file" && effect.kind === "file"
        ? { ...effect, before: first.before, unsaved: first.unsaved ?? effect.unsaved }
        : effect,
    );
  }
  return [...effects.values()].filter(
    (effect) => effect.kind !== "file" || effect.before !== effect.after || effect.unsaved !== undefined,
  );
}

/**
 * "CHANGE PATH" for each change of this operation that was in that scene when anybody saved it. Throws if a line is
 * damaged, since a saved edit would then be taken for one that ended with the Editor.
 */
export function readSavedChanges(stateFolder: string, operation: string): Set<string> {
  const name = `${operation}.saved`;
  const lines = readRecords(stateFolder, name).split("\n");
  // A line that was cut short has the next one joined to it, and so has a second change id.
  const isWhole = (line: string): boolean => line.lastIndexOf(`${operation}.`) === 0;
  if (lines.pop() === "" && lines.every(isWhole)) return new Set(lines);
  throw new ScenewardError("STORE_FAILED", `The record of which edits were saved, effects/${name}, can't be read.`, {
    next: "Look at the scenes to see which of the operation's edits they hold.",
  });
}

function readRecords(stateFolder: string, name: string): string {
  try {
    return readFileSync(join(stateFolder, "effects", name), "utf8");
  } catch (error) {
    if (systemCode(error) === "ENOENT") return "";
    throw error;
  }
}
