import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ProjectFolders } from "../../src/common/folders.ts";
import { diffOfEffect } from "../../src/project/snapshots/diff.ts";
import { bounds, prune } from "../../src/project/snapshots/prune.ts";
import { SnapshotStore } from "../../src/project/snapshots/snapshot-store.ts";
import { makeProject, writeFiles } from "../support/project.ts";

const daysAgo = (days) => Date.now() - days * 24 * 3600_000;
const age = (file, days) => utimesSync(file, daysAgo(days) / 1000, daysAgo(days) / 1000);

test("pruning drops the old and the oldest of too much, and nothing of an unfinished operation", async () => {
  const folders = new ProjectFolders(makeProject());
  const store = new SnapshotStore(folders);
  async function operation(name, days, unfinished = false) {
    const before = await store.keepBytes(Buffer.from(name.padEnd(100)));
    age(store.fileOf(before), days);
    return {
      operation: name,
      unfinished,
      startedAt: daysAgo(days),
      effects: [{ kind: "file", path: "Assets/a", before, after: null }],
    };
  }
  const kept = [
    await operation("new", 1),
    await operation("too much", 2),
    await operation("old", 20),
    await operation("paused", 30, true),
  ];
  const [unjournaled, inFlight] = [await operation("cut", 30), await operation("in flight", 0)];
  const own = {
    "effects/cut.0.0.0.jsonl": JSON.stringify(unjournaled.effects[0]),
    "effects/old.saved": "",
    "recovery/old/a": "",
    "recovery/new/a": "",
  };
  writeFiles(folders.state, own);
  for (const path of ["effects/cut.0.0.0.jsonl", "effects/old.saved", "recovery/old"])
    age(join(folders.state, path), 30);
  const survivors = () =>
    [...kept, unjournaled, inFlight]
      .filter(({ effects }) => store.has(effects[0].before))
      .map((each) => each.operation);
  const journaled = { kept, isUnfinished: (id) => id === "cut" };

  prune(folders, journaled);
  expect(survivors()).toEqual(["new", "too much", "paused", "cut", "in flight"]);
  expect(Object.keys(own).filter((path) => existsSync(join(folders.state, path)))).toEqual([
    "effects/cut.0.0.0.jsonl",
    "recovery/new/a",
  ]);
  prune(folders, journaled, { ...bounds, snapshotBytes: 350, newestOperations: 1 });
  expect(survivors()).toEqual(["new", "paused", "cut", "in flight"]);

  expect(diffOfEffect(folders, kept[0].effects[0]).diff).toMatch(
    /^--- a\/Assets\/a\n\+\+\+ \/dev\/null\n@@ -1,1 \+0,0 @@\n-new/,
  );
  expect(diffOfEffect(folders, kept[1].effects[0]).diff).toBe("Its snapshot is no longer kept.");
});

test("pruning spares the newest operations however large they are, and one that is too large costs no other", async () => {
  const folders = new ProjectFolders(makeProject());
  const store = new SnapshotStore(folders);
  async function step(operation, days, size) {
    const before = await store.keepBytes(Buffer.from(`${operation} ${size}`.padEnd(size)));
    age(store.fileOf(before), days);
    const effects = [{ kind: "file", path: "Assets/a", before, after: null }];
    return { operation, unfinished: false, startedAt: daysAgo(days), effects };
  }
  const kept = [
    await step("this morning", 0.2, 2000),
    await step("last night", 0.5, 2000),
    ...[await step("plan", 3, 400), await step("plan", 3, 401), await step("plan", 3, 402)],
    await step("small", 4, 100),
  ];
  function survivorsWith(newestOperations) {
    prune(folders, { kept, isUnfinished: () => false }, { ...bounds, snapshotBytes: 1000, newestOperations });
    return kept.filter(({ effects }) => store.has(effects[0].before)).map(({ operation }) => operation);
  }
  expect(survivorsWith(3)).toEqual(["this morning", "last night", "plan", "plan", "plan", "small"]);
  expect(survivorsWith(1)).toEqual(["this morning", "last night", "small"]);
});
