import { readFileSync } from "node:fs";
import { decodeText } from "../common/decode-text.ts";
import { messageOf, ScenewardError, systemCode } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import { didYouMean } from "../common/nearest-name.ts";
import { clip } from "../common/text-budget.ts";

export interface ConfigFile {
  path: string;
  values: Record<string, unknown>;
}

/** The named file, or else the usual one if it exists. Any key but `known` is refused. */
export function readConfigFile(named: string | undefined, usual: string, known: readonly string[]): ConfigFile {
  const path = named ?? usual;
  const refusal = (problem: string): ScenewardError =>
    new ScenewardError("INVALID_ARGUMENT", `${path} ${problem}`, { next: "Correct it and start again." });
  let values: unknown;
  try {
    values = JSON.parse(decodeText(readFileSync(path)).trim() || "{}");
  } catch (error) {
    if (named === undefined && /^(ENOENT|ENOTDIR)$/.test(systemCode(error) ?? "")) return { path, values: {} };
    throw refusal(`${error instanceof SyntaxError ? "is not JSON" : "can't be read"}: ${messageOf(error)}`);
  }
  if (!isRecord(values)) throw refusal("must hold a JSON object.");
  const unknown = Object.keys(values).find((key) => !known.includes(key));
  if (unknown === undefined) return { path, values };
  const hint = didYouMean(unknown, known) || ` The settings are: ${known.join(", ")}.`;
  throw refusal(`has the unknown setting ${clip(unknown, 80)}.${hint}`);
}
