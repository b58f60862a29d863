import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Effect, effectSchema } from "../../common/effects.ts";
import { systemCode } from "../../common/errors.ts";
import { parseJson } from "../../common/json.ts";

/**
 * What the Editor wrote during one change. It appends an effect to `effects/CHANGE.jsonl` before it writes a file, and
 * again with `after` when it is done, so the record outlives a reload or a crash. A later line completes an earlier one.
 */
export function readEditorEffects(stateFolder: string, changeId: string): Effect[] {
  const effects = new Map<string, Effect>();
  for (const line of linesOf(stateFolder, `${changeId}.jsonl`)) {
    const effect = effectSchema.safeParse(parseJson(line)).data;
    if (effect === undefined || ("path" in effect && !/^(Assets|Packages|ProjectSettings)\//.test(effect.path)))
      continue;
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

/** "CHANGE PATH" for each change of this operation that was in that scene when anybody saved it. */
export function readSavedChanges(stateFolder: string, operation: string): Set<string> {
  return new Set(linesOf(stateFolder, `${operation}.saved`));
}

function linesOf(stateFolder: string, name: string): string[] {
  try {
    return readFileSync(join(stateFolder, "effects", name), "utf8").split("\n");
  } catch (error) {
    if (systemCode(error) === "ENOENT") return [];
    throw error;
  }
}
