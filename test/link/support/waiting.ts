import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";

/** The first value of `look` that `holds` for. */
export async function until(look, holds = Boolean, pauseMs = 25, patienceMs = 60_000) {
  for (const deadline = Date.now() + patienceMs; ; await sleep(pauseMs)) {
    const value = await look();
    if (holds(value)) return value;
    if (Date.now() > deadline) throw new Error(`Gave up on ${look}, which gave ${inspect(value, { depth: 4 })}`);
  }
}

/** The answer of `ping` over REST, once it has this state. */
export function untilState(server, state) {
  return until(
    () => server.result("ping"),
    (ping) => ping.state === state,
  );
}
