import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, expect, test } from "vitest";
import { handleCount } from "../../bench/processes.ts";
import { connectMcp, startRest } from "../support/entrances.ts";
import { own, sharing } from "./support/cleanup.ts";
import { during } from "./support/gates.ts";
import { creations, linkedProject, logLines, openEditor } from "./support/project.ts";
import { startProxy } from "./support/proxy.ts";
import { rawClient } from "./support/raw-client.ts";
import { until, untilState } from "./support/waiting.ts";

const share = sharing();
let root = null;
let editor = null;
let server = null;

beforeAll(async () => {
  root = linkedProject();
  [editor, server] = await Promise.all([openEditor(root), startRest(root)].map(share));
});

const clients = async () => (await server.result("ping")).editor.clients?.toSorted();
const untilClients = (names) => until(clients, (now) => String(now) === String(names));

test("four clients get their own replies through reloads, keep their names, and leave alone", async () => {
  const names = ["Ada", "Bo", "Cy", "Di"];
  const agents = await Promise.all(
    names.map((name, index) => own(connectMcp(root, { name, modern: index % 2 === 1 }))),
  );
  async function work(agent, index) {
    for (let round = 0; round < 25; round++) {
      const name = `${names[index]} ${round}`;
      const reload = round === 5 * index + 5 ? editor.send("reload 20") : undefined;
      const [made, ping, logs] = await Promise.all([
        agent.call("create_game_object", { name }),
        agent.call("ping"),
        agent.call("get_console_logs"),
      ]);
      const found = await agent.call("find_game_objects", { name, match: "exact" });
      expect([made, ping, logs, found].filter(({ isError }) => isError)).toEqual([]);
      expect(made.text).toContain(`Created "${name}"`);
      expect(found.text).toContain(/#[a-z]+/.exec(made.text)[0]);
      await reload;
    }
  }
  await Promise.all(agents.map(work));
  expect([creations(root).length, new Set(creations(root)).size]).toEqual([100, 100]);
  await untilClients([...names, "rest"]);

  await agents[0].call("set_client_name", { name: "Ada 二号" });
  await untilClients(["Ada 二号", "Bo", "Cy", "Di", "rest"]);
  await agents[1].close();
  await editor.send("reload 0");
  await untilClients(["Ada 二号", "Cy", "Di", "rest"]);
  await agents[0].call("create_game_object");
  expect((await server.result("list_operations", { changesOnly: true })).operations[0].client).toBe("Ada 二号");
});

test("a client with a long queue doesn't starve one that comes later", async () => {
  const [greedy, modest] = await Promise.all([rawClient(root), rawClient(root)].map(own));
  await during("import", { root, editor }, async () => {
    for (const [client, label, count] of [
      [greedy, "greedy", 100],
      [modest, "modest", 1],
    ]) {
      const firstSent = (await client.hello()).value.ledger;
      for (let call = 1; call <= count; call++) {
        const command = { case: "clearConsole", value: {} };
        client.send("request", { call, correlationId: label, change: { id: `${label} ${call}`, firstSent }, command });
      }
      client.send("probe", { call: 0 });
      await client.nextOf((body) => body.case === "probeReply");
    }
  });
  await greedy.nextOf((body) => body.case === "reply" && body.value.call === 100);
  const started = logLines(root, "editor.jsonl").filter(
    ({ operation, message }) => operation === "clear_console" && message === "started",
  );
  expect(started.slice(0, 3).map(({ correlationId }) => correlationId)).toEqual(["greedy", "modest", "greedy"]);
});

test("a sleeping Editor is woken while work is pending, and left alone otherwise", async () => {
  await untilClients(["rest"]);
  // Without being woken, this Editor would not tick again within any test's patience.
  await editor.send("tick 3600000");
  const signals = async () => (await editor.send("stats")).signalTicks;
  const before = await signals();
  await server.result("create_game_object");
  expect(await server.result("compile", { clean: true })).toMatchObject({ outcome: "reloaded" });
  expect(await signals()).toBeGreaterThan(before);

  // The last signals may still be on their way, so this polls for a stretch that has none. The stretch is long enough
  // for the Editor to count as overdue, which must not be taken for blocked.
  const signalsInStretch = async () => {
    const start = await signals();
    await sleep(1500);
    return (await signals()) - start;
  };
  await expect.poll(signalsInStretch, { timeout: 30_000 }).toBe(0);
  expect((await server.result("ping")).state).toBe("ready");
  await editor.send("tick 100");
});

test.runIf(process.platform === "linux")("100 cut links leave no handle behind in either half", async () => {
  const proxy = await own(startProxy(root));
  const cut = await own(startRest(root, { env: proxy.env }));
  async function reconnect(times) {
    for (let round = 0; round < times; round++) {
      proxy.cutAll();
      expect((await cut.result("get_console_logs")).source).toBe("editor");
    }
  }
  await reconnect(10);
  await cut.result("create_game_object");
  const handles = () => [editor.pid, cut.pid].map(handleCount);
  const before = handles();
  await reconnect(100);
  await until(handles, (now) => now.every((count, index) => count <= before[index] + 4));
});

test("a client that stops reading loses log events, then its connection, and holds up nobody", async () => {
  const deaf = await own(rawClient(root));
  await deaf.hello({ clientName: "deaf", features: ["console", "events.log"] });
  deaf.socket.pause();
  const memory = async () => (await editor.send("stats")).managedBytes / 2 ** 20;
  const line = "x".repeat(2000);
  const before = await memory();
  await editor.send(`logs 10000 ${line}`);
  await server.result("clear_console");
  // It was sent 20 MB.
  expect((await memory()) - before).toBeLessThan(8);
  deaf.socket.resume();
  const logged = setInterval(() => editor.send("log log again"), 50);
  const { kind } = await deaf
    .nextOf((body) => body.value.kind?.value?.dropped > 0)
    .finally(() => clearInterval(logged));
  expect(kind.case).toBe("log");

  await editor.send(`logs 2000 ${line}`);
  for (let call = 1; call <= 30; call++) {
    deaf.send("request", { call, command: { case: "readConsole", value: { limit: 2000 } } });
  }
  await server.result("create_game_object");
  await untilClients(["rest"]);
  await server.result("clear_console");
  await until(memory, (now) => now - before < 8);
  await untilState(server, "ready");
});
