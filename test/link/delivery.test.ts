import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { cli, startRest } from "../support/entrances.ts";
import { own, sharing } from "./support/cleanup.ts";
import { closeGate, holdCreation, isHeldAt } from "./support/gates.ts";
import { linkedProject, openEditor, timesCreated } from "./support/project.ts";
import { cutPoints, startProxy } from "./support/proxy.ts";
import { rawClient } from "./support/raw-client.ts";
import { until, untilState } from "./support/waiting.ts";

const share = sharing();
let root = null;
let editor = null;
let proxy = null;
let server = null;
let direct = null;

beforeAll(async () => {
  root = linkedProject();
  proxy = await share(
    startProxy(root, { hasStarted: (name) => isHeldAt(root, "create") || timesCreated(root, name) > 0 }),
  );
  [editor, server, direct] = await Promise.all(
    [openEditor(root), startRest(root, { env: proxy.env }), startRest(root)].map(share),
  );
});
beforeEach(() => Promise.all([server, direct].map((one) => untilState(one, "ready"))));

/**
 * Sends a creation, and cuts its link when it has come exactly that far. `meanwhile` runs after the Editor has been let
 * go on, and before the server learns of the cut.
 */
async function createAndCut(through, args, point, meanwhile) {
  let release = null;
  if (point === "running") release = (await holdCreation({ root, editor })).open;
  if (point === "queued") {
    const gate = closeGate(root, "import");
    const imported = editor.send("import 0");
    await gate.reached();
    release = () => Promise.all([gate.open(), imported]);
  }
  const struck = proxy.cutAt(args.name, point, {
    async meanwhile() {
      await release?.();
      await meanwhile?.();
    },
  });
  const answer = through.call("create_game_object", args).catch(() => "no answer");
  expect(await struck).toBe(point);
  return answer;
}

describe.each(cutPoints)("a link that is cut at %s", (point) => {
  test.each(["at once", "after a reload"])("is made again %s, and the change runs once", async (when) => {
    const name = `${point} ${when}`;
    const reload = when === "after a reload" ? () => editor.send("reload 0") : undefined;
    expect(await createAndCut(server, { name }, point, reload)).toMatchObject({ status: "success", result: { name } });
    expect(timesCreated(root, name)).toBe(1);
  });

  test("and whose server is killed: another server knows what became of it, and a repeat is safe", async () => {
    const doomed = await own(startRest(root, { env: proxy.env }));
    const args = { name: `${point} killed`, requestId: point };
    expect(await createAndCut(doomed, args, point, () => doomed.close("SIGKILL"))).toBe("no answer");

    const [{ operation }] = (await direct.result("list_operations", { tool: "create_game_object" })).operations;
    const ran = point === "running" || point === "beforeReply";
    expect(await direct.result("get_result", { operation, waitSeconds: 30 })).toMatchObject(
      ran ? { status: "success", result: { name: args.name } } : { status: "error", error: { code: "NOT_RUN" } },
    );
    expect(timesCreated(root, args.name)).toBe(ran ? 1 : 0);
    expect(await direct.result("create_game_object", args)).toMatchObject({ name: args.name });
    expect(timesCreated(root, args.name)).toBe(1);
  });
});

describe("a requestId", () => {
  test("that is sent through several servers at once makes one object", async () => {
    const args = { name: "Once", requestId: "once" };
    const [first, second, { stdout }] = await Promise.all([
      server.result("create_game_object", args),
      direct.result("create_game_object", args),
      cli(["create-game-object", "--json", "--project", root, "--args", JSON.stringify(args)]),
    ]);
    expect([second, JSON.parse(stdout)]).toEqual([first, first]);
    expect(timesCreated(root, "Once")).toBe(1);
  });

  test("can't be used for another call", async () => {
    await server.result("create_game_object", { name: "Taken", requestId: "taken" });
    await expect(direct.result("create_game_object", { name: "Other", requestId: "taken" })).rejects.toMatchObject({
      code: "REQUEST_ID_REUSED",
    });
    expect(timesCreated(root, "Other")).toBe(0);
  });
});

describe("the ledger", () => {
  test("keeps a withdrawn change from running when a late copy of it arrives", async () => {
    const client = await own(rawClient(root));
    await server.result("clear_console");
    await editor.send("log log kept");
    const change = { id: "late", firstSent: (await client.hello()).value.ledger };
    client.send("withdraw", { call: 100, change });
    expect((await client.request("clearConsole", {}, change)).value.code).toBe("NOT_RUN");
    expect((await server.result("get_console_logs")).totalEntries).toBe(1);
  });

  test("is bounded, and says so of an id that it has dropped rather than run it again", async () => {
    const client = await own(rawClient(root));
    const change = { id: "old", firstSent: (await client.hello()).value.ledger };
    expect((await client.request("clearConsole", {}, change)).case).toBe("clearConsole");
    await editor.send("log log kept");
    const fillers = 5000;
    for (let call = 1; call <= fillers; call++) {
      const firstSent = { ...change.firstSent, position: change.firstSent.position + BigInt(call) };
      client.send("withdraw", { call: 100 + call, change: { id: `filler ${call}`, firstSent } });
    }
    expect((await client.request("clearConsole", {}, change)).value.code).toBe("OUTCOME_UNKNOWN");
    expect((await server.result("get_console_logs")).totalEntries).toBe(1);
    // A server that was idle all that time has been told how far the ledger has come.
    expect(await server.result("create_game_object", { name: "New" })).toMatchObject({ name: "New" });
  });
});

test("a change that holds the main thread for long is waited for, by its caller and by others", async () => {
  const gate = await holdCreation({ root, editor });
  const slow = server.result("create_game_object", { name: "Slow" });
  await gate.reached();
  expect((await untilState(direct, "blocked")).message).toContain("held by edit_objects");
  const behind = [direct.result("create_game_object", { name: "Behind" }), direct.result("get_console_logs")];
  await until(
    () => direct.result("list_operations", { status: "running" }),
    ({ operations }) => operations.filter(({ progress }) => progress).length === 3,
  );
  gate.open();
  expect(await Promise.all([slow, ...behind])).toMatchObject([
    { name: "Slow" },
    { name: "Behind" },
    { source: "editor" },
  ]);
});

test.each(["stays dead", "is back"])("a change whose Editor is killed and %s is OUTCOME_UNKNOWN", async (fate) => {
  const args = { name: fate, requestId: fate };
  const reopen = async () => {
    editor = await share(openEditor(root));
  };
  const kill = () => editor.kill().then(fate === "is back" ? reopen : undefined);
  const unknown = { status: "error", error: { code: "OUTCOME_UNKNOWN" } };
  expect(await createAndCut(server, args, "beforeReply", kill)).toMatchObject(unknown);
  if (fate === "stays dead") await reopen();
  expect(await direct.call("create_game_object", args)).toMatchObject(unknown);
  expect(timesCreated(root, fate)).toBe(1);
});
