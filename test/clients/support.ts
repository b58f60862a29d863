import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { realClients } from "../../scripts/clients-pinned.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { makeUser, run } from "../setup/support.ts";
import { connectMcp } from "../support/entrances.ts";
import { copyExample } from "../support/project.ts";

/** `npm run test:clients` installs the clients and names them. */
export function isChosen(name) {
  return (process.env.SCENEWARD_CLIENTS ?? "").split(",").includes(name);
}

/** One call that succeeds and one that fails, with what the model must get to read. */
export const calls = [
  { tool: "get_hierarchy", args: { scene: "Assets/Scenes/Main.unity", maxDepth: 1 }, answer: "17 GameObjects" },
  { tool: "get_hierarchy", args: { scene: "Assets/ない.unity" }, answer: "ASSET_NOT_FOUND" },
];

/** The example project after `init --client`, and a way to run a real client in it with a scratch home. */
export async function setUpProject(initClient) {
  const user = makeUser(repositoryRoot);
  const root = copyExample();
  expect(await user.cli(root, "init", "--client", initClient)).toMatchObject({ code: 0 });
  const reference = await connectMcp(root, { env: user.env });
  const toolNames = (await reference.client.listTools()).tools.map(({ name }) => name).sort();
  await reference.close();
  async function runClient(name, args, env = {}) {
    const options = { cwd: root, env: { ...user.env, PATH: "/usr/bin:/bin", ...env }, timeout: 100_000 };
    const { code, stdout, stderr } = await run(process.execPath, [realClients[name].script, ...args], options);
    expect(code, stderr + stdout).toBe(0);
    return stdout;
  }
  return { root, home: user.home, toolNames, runClient };
}

/** A model on loopback. `respond` gives the server-sent events for a request to `path`; all else is not found. */
export async function startModel(path, respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (!request.url.includes(path)) return void response.writeHead(404).end();
    requests.push(JSON.parse(body));
    const events = respond(requests.at(-1), requests.length - 1);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
