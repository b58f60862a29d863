import { Script } from "node:vm";
import { messageOf, ScenewardError, systemCode } from "./errors.ts";

const patternLimit = 1000;
const timeLimitMs = 1000;
const runner = new Script("run()");

/**
 * Keeps the items whose text matches a caller's pattern, in any letter case. The match runs under V8's own time
 * limit, which is the only way to stop a pattern that backtracks without end.
 */
export function filterByRegex<T>(pattern: string, items: readonly T[], textOf: (item: T) => string): T[] {
  const regex = compile(pattern);
  let matches: T[] = [];
  const run = (): void => {
    matches = items.filter((item) => regex.test(textOf(item)));
  };
  try {
    runner.runInNewContext({ run }, { timeout: timeLimitMs });
  } catch (error) {
    if (systemCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new ScenewardError("LIMIT_EXCEEDED", `The regex ${pattern} ran for over ${timeLimitMs} ms.`, {
      next: "Use a pattern without nested repeats such as (a+)+.",
    });
  }
  return matches;
}

function compile(pattern: string): RegExp {
  if (pattern.length > patternLimit) {
    throw new ScenewardError("LIMIT_EXCEEDED", `A regex may have at most ${patternLimit} characters.`);
  }
  try {
    return new RegExp(pattern, "i");
  } catch (error) {
    throw new ScenewardError("INVALID_ARGUMENT", messageOf(error));
  }
}
