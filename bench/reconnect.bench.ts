import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync, watch, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { dirname } from "node:path";
import { endpointOf, endpointPath, linkedProject, openEditor } from "../test/link/support/project.ts";
import { until } from "../test/link/support/waiting.ts";
import { connectMcp } from "../test/support/entrances.ts";
import { copyExample, removeTemporaryFolders } from "../test/support/project.ts";
import { elapsed, median, reportRatio, reportValue } from "./measure.ts";

const gapsMs = [1000, 3200, 5000, 15_000];
const rounds = 5;

const bareWatcher = `
const [fs, net, path] = ["fs", "net", "path"].map(require);
const file = process.argv[1];
fs.watch(path.dirname(file), (_event, name) => {
  if (name !== "endpoint.json") return;
  const { status, port } = JSON.parse(fs.readFileSync(file, "utf8"));
  if (status === "listening") net.connect(port, "127.0.0.1").on("error", () => {}).end().resume();
});
console.log("watching");`;

const root = linkedProject();
const editor = await openEditor(root);

/**
 * A file's own times are too coarse for this. So each contender sees the project through a copy, as a container does.
 * This process publishes the Editor's endpoint there and takes the connection, and so has both moments on one clock.
 */
async function view() {
  const seen = { root: copyExample() };
  const relay = createServer({ noDelay: true }, (client) => {
    seen.connectedAt ??= performance.now();
    const upstream = connect({ host: "127.0.0.1", port: endpointOf(root).port, noDelay: true });
    for (const socket of [client, upstream]) socket.on("error", () => client.destroy());
    client.pipe(upstream).pipe(client);
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  const file = endpointPath(seen.root);
  mkdirSync(dirname(file), { recursive: true });
  seen.publish = (endpoint) => {
    writeFileSync(`${file}.draft`, JSON.stringify({ ...endpoint, port: relay.address().port }));
    seen.connectedAt = undefined;
    seen.publishedAt = performance.now();
    renameSync(`${file}.draft`, file);
  };
  return seen;
}

const [ours, bare] = [await view(), await view()];
const order = [ours, bare];
const publish = () => {
  const endpoint = endpointOf(root);
  // They take turns to be first.
  if (endpoint.status === "listening") order.reverse();
  for (const one of order) one.publish(endpoint);
};
publish();
const watcher = watch(dirname(endpointPath(root)), (_event, name) => name === "endpoint.json" && publish());
const baseline = spawn(process.execPath, ["-e", bareWatcher, endpointPath(bare.root)], {
  stdio: ["ignore", "pipe", "inherit"],
});
const agent = await connectMcp(ours.root, { env: { UNITY_PROJECT_ROOT: root } });

async function reload(gapMs) {
  const { done } = await editor.begin(`reload ${gapMs}`);
  const { text } = await agent.call("get_console_logs");
  const answeredAt = performance.now();
  if (!text.includes("from the editor")) throw new Error(text);
  await done;
  await until(() => bare.connectedAt);
  const [connected, bareConnected] = [ours, bare].map(({ connectedAt, publishedAt }) => connectedAt - publishedAt);
  return { connected, bareConnected, answered: answeredAt - ours.publishedAt };
}

/** The state that takes longest to know, since only the lack of ticks shows it. */
async function timeToBlocked(tool) {
  await until(async () => (await agent.call("ping")).text.startsWith("ready"));
  const { done } = await editor.begin("block 3000");
  const ms = await elapsed(() => until(async () => (await agent.call(tool)).text.startsWith("EDITOR_BLOCKED")));
  await done;
  return ms;
}

try {
  await once(baseline.stdout, "data");
  await reload(500);
  for (const gapMs of gapsMs) {
    const times = [];
    for (let round = 0; round < rounds; round++) times.push(await reload(gapMs));
    const medianOf = (name) => median(times.map((time) => time[name]));
    const after = `after a reload of ${gapMs / 1000} s`;
    reportRatio(`endpoint to connection, ${after}`, {
      ours: medianOf("connected"),
      baseline: medianOf("bareConnected"),
      against: "a bare watch and connect",
      atMost: 10,
    });
    reportValue(`endpoint to first answer, ${after}`, { value: medianOf("answered"), unit: "ms" });
  }
  for (const tool of ["ping", "create_game_object"]) {
    reportValue(`a blocked main thread, as ${tool} tells it`, {
      value: await timeToBlocked(tool),
      unit: "ms",
      atMost: 2000,
    });
  }
} finally {
  watcher.close();
  baseline.kill();
  await Promise.all([agent.close(), editor.quit()]);
  removeTemporaryFolders();
}
