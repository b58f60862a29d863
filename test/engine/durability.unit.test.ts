import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { Workspace } from "../../src/app/workspace.ts";
import { ProjectFolders, plainLayout } from "../../src/common/folders.ts";
import { Log } from "../../src/common/log.ts";
import { ask, asPlan } from "../../src/engine/command.ts";
import { operations } from "../../src/features/operations/tools.ts";
import { preparePlainRevert } from "../../src/revert/plain.ts";
import { temporaryFolder } from "../support/project.ts";

const host = {
  extendContext: (context, _request, slot) => ({ ...context, slot }),
  prepareRevert: preparePlainRevert,
  guards: { states: {}, approvalPlace: "", isInside: () => false },
};

/** An engine with one change, which usually goes to a ledger and is prepared by `prepare`. */
function engineWith(root, prepare) {
  const tool = {
    name: "change",
    hazard: "write",
    input: z.object({ durability: z.string().optional() }),
    plan: (args) => asPlan(ask({ command: "change", args })),
  };
  const command = { name: "change", durability: "ledger", prepare };
  const families = [{ tools: () => [tool], commands: async () => ({ command }) }, operations];
  const folders = new ProjectFolders(root, undefined, plainLayout);
  const log = new Log(folders, "silent");
  const workspace = new Workspace({ readOnly: false, allowed: [] }, folders, log, host, families, []);
  onTestFinished(() => workspace.close());
  const caller = { entrance: "library", name: "test" };
  const call = (tool, args, more) => workspace.engine.call({ tool, args, caller, waitMs: 20_000, ...more });
  return { workspace, call };
}

test("each call's durability is journaled, and a write-ahead change is on disk before it is applied", async () => {
  const { workspace, call } = engineWith(temporaryFolder(), async ({ durability }) => ({
    durability,
    apply: () =>
      workspace.journal.use((store) => store.list({ changesOnly: true, status: "running", limit: 1 }).length),
  }));
  const ahead = await call("change", { durability: "write-ahead" });
  const usual = await call("change", {});
  expect(ahead.result).toBe(1);
  const stored = await workspace.journal.consult((store) =>
    [ahead, usual].map(({ operation }) => store.find(operation)),
  );
  expect(stored.map(({ steps }) => steps[0].durability)).toEqual(["write-ahead", "ledger"]);
});

test("a change that turns out to write ahead waits until it has the project alone, and is prepared anew", async () => {
  const events = [];
  let finishFirst;
  const { call } = engineWith(temporaryFolder(), async ({ durability = "ledger" }) => {
    events.push(`prepare ${durability}`);
    async function apply() {
      if (durability === "ledger") await new Promise((resolve) => (finishFirst = resolve));
      events.push(`applied ${durability}`);
    }
    return { durability, apply };
  });
  const first = call("change", {});
  await vi.waitFor(() => expect(finishFirst).toBeDefined());
  const onProgress = (message) => message.startsWith("Waiting for change") && finishFirst();
  await Promise.all([first, call("change", { durability: "write-ahead" }, { onProgress })]);
  expect(events).toEqual([
    "prepare ledger",
    "prepare write-ahead",
    "applied ledger",
    "prepare write-ahead",
    "applied write-ahead",
  ]);
});

test("a change that was sent to a ledger is never made another way after its server has ended", async () => {
  const root = temporaryFolder();
  const sent = vi.fn();
  const dying = engineWith(root, async (_args, { slot }) => ({
    async apply() {
      await slot.remember({ id: slot.next().id, ledgerId: "ledger", ledgerPosition: "0" });
      sent();
      await new Promise(() => {});
    },
  }));
  let operation;
  void dying.call("change", {}, { onStart: (id) => (operation = id) });
  await vi.waitFor(() => expect(sent).toHaveBeenCalled());
  await dying.workspace.journal.close();

  const apply = vi.fn();
  const { call } = engineWith(root, async () => ({ durability: "write-ahead", apply }));
  const { result } = await call("get_result", { operation, waitSeconds: 5 });
  expect(result.error.code).toBe("OUTCOME_UNKNOWN");
  expect(apply).not.toHaveBeenCalled();
});
