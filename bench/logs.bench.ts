import { send } from "../test/http/requests.ts";
import { startRest } from "../test/support/entrances.ts";
import { makeProject, removeTemporaryFolders } from "../test/support/project.ts";
import { race, reportRatio } from "./measure.ts";

const batch = 50_000;
const tail = 50;
const reads = 100;

/** A server of its own, so that the small log is not read from the large one's store. */
async function serverWith(count) {
  const server = await startRest(makeProject(), { flags: ["--rate-limit", "0"] });
  for (let start = 0; start < count; start += batch) {
    const entries = Array.from({ length: Math.min(batch, count - start) }, (_, index) => ({
      frame: start + index,
      message: "The player entered the trigger",
    }));
    await server.result("append_log", { name: "game", entries });
  }
  async function readTails() {
    for (let read = 0; read < reads; read++) {
      const { entries } = (await send(server, "GET", `/logs/game?from=end&limit=${tail}`)).body;
      if (entries.length !== tail || entries.at(-1).frame !== count - 1) throw new Error("That is not the tail");
    }
  }
  return { readTails, close: server.close };
}

const servers = [await serverWith(1_000_000), await serverWith(1000)];
const [large, small] = await race(
  servers.map(({ readTails }) => readTails),
  11,
);
reportRatio(`the last ${tail} of 1,000,000 log entries`, {
  ours: large / reads,
  baseline: small / reads,
  against: "of 1,000",
  atMost: 2,
});
await Promise.all(servers.map(({ close }) => close()));
removeTemporaryFolders();
