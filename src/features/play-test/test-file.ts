import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { isRecord } from "../../common/json.ts";
import { parseJsonc } from "../../common/jsonc.ts";
import { type PlayTest, playTestFields } from "./arguments.ts";

/** A test that is kept should play the same on every machine. The frame time is Unity's usual physics step. */
const keptDefaults: PlayTest = { frameTime: 0.02, seed: 0 };

/** The file holds the tool's arguments, or just a list of steps. It may have comments. */
export function parseTestFile(path: string, text: string): PlayTest {
  const json = parseJsonc(text);
  if ("broken" in json) throw new ScenewardError("INVALID_ARGUMENT", `${path}, ${json.broken}`);
  const isWhole = isRecord(json.value);
  const { data, error } = z
    .strictObject(playTestFields())
    .required({ steps: true })
    .safeParse(isWhole ? json.value : { steps: json.value });
  if (error === undefined) return { ...keptDefaults, ...data };
  const problems = error.issues.slice(0, 5).map(({ path: at, message }) => {
    const keys = at.filter((key) => typeof key !== "symbol");
    const line = json.lineOf(isWhole ? keys : keys.slice(1));
    return `${path}, line ${line}: ${keys.length > 0 ? `${keys.join(".")}: ` : ""}${message}.`;
  });
  throw new ScenewardError("INVALID_ARGUMENT", problems.join(" "));
}
