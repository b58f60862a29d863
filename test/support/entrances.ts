import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";

export const cliPath = join(repositoryRoot, "dist", "cli.js");

/** Runs `sceneward` to its end. */
export function cli(args, { env, ...options } = {}) {
  return new Promise((resolve) => {
    const settings = { ...options, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [cliPath, ...args], settings, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** A real MCP client on `sceneward serve`. `call` gives the text that an agent would read. */
export async function connectMcp(project, { flags = [], env, name = "test-client", modern = false } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [cliPath, "serve", "--project", project, ...flags],
    env: { ...process.env, ...env },
  });
  const client = new Client({ name, version: "1.0.0" }, modern ? { versionNegotiation: { mode: "auto" } } : {});
  await client.connect(transport);
  async function call(tool, args = {}, options) {
    const { content, isError } = await client.callTool({ name: tool, arguments: args }, options);
    return { text: content[0].text, isError: isError === true };
  }
  return { client, call, pid: transport.pid, close: () => client.close() };
}

/** `sceneward serve --http`. `call` gives the whole REST answer; `result` gives its result, or throws its error. */
export async function startRest(project, { flags = [], env, ...options } = {}) {
  const token = "a-token-for-tests";
  const child = spawn(process.execPath, [cliPath, "serve", "--http", "--port", "0", "--project", project, ...flags], {
    ...options,
    env: { ...process.env, SCENEWARD_TOKEN: token, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [line] = await Promise.race([
    once(createInterface({ input: child.stdout }), "line"),
    exited.then(([code]) => Promise.reject(new Error(`The server exited with ${code}`))),
  ]);
  const url = /http:\/\/\S+/.exec(line)[0];
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  async function call(tool, parameters = {}) {
    const body = JSON.stringify({ tool_id: tool, parameters });
    return (await fetch(`${url}/tools`, { method: "POST", headers, body })).json();
  }
  async function result(tool, parameters) {
    const answer = await call(tool, parameters);
    if (answer.status === "success") return answer.result;
    throw Object.assign(
      new Error(`${tool}: ${answer.error?.code ?? answer.status}: ${answer.error?.message}`),
      answer.error,
    );
  }
  async function close(signal = "SIGTERM") {
    child.kill(signal);
    await exited;
  }
  return { url, headers, call, result, close, pid: child.pid };
}
