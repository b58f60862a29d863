import { execFileSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { send } from "../http/requests.ts";
import { startRest } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";

const flags = ["--rate-limit", "0"];

async function reopen(project) {
  const server = await startRest(project, { flags });
  onTestFinished(() => server.close());
  return server;
}

test("4 servers append and are killed at random, and no acknowledged entry or result is lost", async () => {
  const project = makeProject();
  const lives = 3;
  const killAfter = fc.sample(fc.integer({ min: 0, max: 300 }), { seed: 4, numRuns: 4 * lives });
  const acknowledged = [];

  async function write(writer) {
    let count = 0;
    for (let life = 0; life < lives; life++) {
      const server = await reopen(project);
      for (let first = true; ; first = false) {
        const id = `${writer}.${count++}`;
        const entries = [0, 1].map((half) => ({ id, half }));
        const answer = await server.call("append_log", { name: "shared", entries }).catch(() => undefined);
        if (answer === undefined) break;
        expect(answer.error).toBeUndefined();
        acknowledged.push({ id, answer });
        if (first) sleep(killAfter[writer * lives + life]).then(() => server.close("SIGKILL"));
      }
    }
  }
  await Promise.all([0, 1, 2, 3].map(write));

  const server = await reopen(project);
  const { entries, totalEntries } = (await send(server, "GET", "/logs/shared")).body;
  const ids = [...new Set(entries.map(({ id }) => id))];
  expect(entries).toEqual(ids.flatMap((id) => [0, 1].map((half) => ({ id, half }))));
  expect(totalEntries).toBe(entries.length);
  expect(acknowledged.length).toBeGreaterThanOrEqual(4 * lives);
  for (const { id, answer } of acknowledged) {
    expect(entries[answer.result.totalEntries - 1]).toEqual({ id, half: 1 });
    expect((await send(server, "GET", `/results/${answer.log_id}`)).body).toEqual(answer);
  }
});

// A limit on the size of the server's files makes the system refuse its writes, as a full disk does.
test.skipIf(spawnSync("prlimit", ["--version"]).error)(
  "a full disk gives a clear error, and no change that is not journaled",
  async () => {
    const project = makeProject();
    const server = await reopen(project);
    const limit = (bytes) => execFileSync("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:`]);
    const append = (index) =>
      send(server, "PATCH", `/logs/filling?requestId=${index}`, { index, text: "x".repeat(9000) });
    const stored = async (reader) =>
      (await send(reader, "GET", "/logs/filling")).body.entries.map(({ index }) => index);
    const acknowledged = [];
    await append(-1);
    const store = join(project, "UserSettings/Sceneward/store.db");

    // Each round leaves a little more room, so that writes fail before, at and after the change itself.
    const rounds = 40;
    for (let index = 0; index < rounds; index++) {
      limit("unlimited");
      await server.result("list_operations");
      limit(statSync(store).size + index * 2000);
      const { status, body } = await append(index);
      if (status === 200) acknowledged.push(index);
      else {
        expect([status, body.error.code]).toEqual([507, "STORE_FAILED"]);
        expect(body.error.next).toContain("disk space");
      }
    }
    expect(acknowledged.length).toBeGreaterThan(0);
    expect(acknowledged.length).toBeLessThan(rounds);

    limit(1);
    expect((await append(rounds)).status).toBe(507);
    expect((await send(server, "DELETE", "/logs/filling")).status).toBe(507);
    expect(await stored(server)).toEqual([-1, ...acknowledged]);

    // Another server sees only what reached the disk.
    const witness = await reopen(project);
    const { operations } = await witness.result("list_operations", { tool: "append_log", limit: 100 });
    expect(await stored(witness)).toEqual([-1, ...acknowledged]);
    expect(operations.filter(({ status }) => status !== "error").length).toBeGreaterThanOrEqual(
      1 + acknowledged.length,
    );

    limit("unlimited");
    for (let index = 0; index <= rounds; index++) expect((await append(index)).status).toBe(200);
    expect((await stored(server)).toSorted((a, b) => a - b)).toEqual(
      Array.from({ length: rounds + 2 }, (_, index) => index - 1),
    );
  },
);
