import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { messageOf } from "../common/errors.ts";
import { parseJson } from "../common/json.ts";
import { version } from "../common/release.ts";
import { within } from "../common/waiting.ts";
import { type ConfigFile, isInUse, knownClients } from "./clients.ts";
import { type Entry, isOurs, readSlot, type Slot, wantedEntry } from "./entry.ts";
import { describeMachine, type Machine } from "./machine.ts";
import { shownPath } from "./report.ts";

export interface EntryCheck {
  client: string;

  file: string;
  /** The client seems to be in use here. Otherwise a missing entry is not a fault. */
  detected: boolean;
  present: boolean;
  /** The entry starts this project's own copy of the server, and that copy is this release. */
  current: boolean;
  /** It answered an MCP handshake, with nothing on the PATH. */
  startable: boolean;
  problem?: string;
  cure?: string;
}

type EntryState = Pick<EntryCheck, "present" | "current" | "startable" | "problem" | "cure">;
type StartResult = { version: string } | { problem: string };

const startTimeoutMs = 15_000;
const exitTimeoutMs = 5000;
const initialized = z.object({ result: z.object({ serverInfo: z.object({ version: z.string() }) }) });

/** One result for each file of each client. */
export async function checkClients(root: string, env: NodeJS.ProcessEnv): Promise<EntryCheck[]> {
  const machine = describeMachine(root, env);
  return Promise.all(
    knownClients(root, machine).flatMap((client) =>
      client.files.map(async (file) => ({
        client: client.id,

        file: shownPath(root, file.path),
        detected: isInUse(client),
        ...(await checkFile(file, machine, root, `sceneward init --client ${client.id}`)),
      })),
    ),
  );
}

async function checkFile(file: ConfigFile, machine: Machine, root: string, init: string): Promise<EntryState> {
  const absent = { present: false, current: false, startable: false };
  const cure = `Run \`${init}\`.`;
  let slot: Slot;
  try {
    slot = readSlot(file, machine);
  } catch (error) {
    return {
      ...absent,
      problem: `The file can't be read: ${messageOf(error)}.`,
      cure: `Mend it, then run \`${init}\`.`,
    };
  }
  const { entry, name, taken } = slot;
  if (!taken) return { ...absent, problem: "It has no entry for Sceneward.", cure };
  if (entry === undefined) return { ...absent, problem: `Its entry ${name} is your own, and was not checked.` };

  // A project's file may have come with a clone and can't be trusted, so only Node with our own launcher is run.
  const wanted = wantedEntry(file, machine, entry);
  if (!isOurs(entry) || !isDeepStrictEqual(entry.args, wanted.args) || !/[\\/]node(js|\.exe)?$/i.test(entry.command)) {
    const problem = "The entry was written for another folder or machine, or not by init.";
    return { ...absent, present: true, problem, cure };
  }
  const command = entry.command === wanted.command ? machine.node : entry.command;
  const started = existsSync(command)
    ? await start({ ...entry, command }, root, machine.env)
    : { problem: `There is no ${entry.command} any more.` };
  if ("problem" in started) return { present: true, current: true, startable: false, problem: started.problem, cure };
  if (started.version === version) return { present: true, current: true, startable: true };
  const problem = `The entry starts Sceneward ${started.version}, and this is ${version}.`;
  return {
    present: true,
    current: false,
    startable: true,
    problem,
    cure: `Run \`${init}\` with the newer of the two.`,
  };
}

async function start({ command, args }: Entry, cwd: string, env: NodeJS.ProcessEnv): Promise<StartResult> {
  const others = Object.entries(env).filter(([name]) => name.toUpperCase() !== "PATH");
  const child = spawn(command, args, { cwd, env: { ...Object.fromEntries(others), PATH: "" }, windowsHide: true });
  const ended = new Promise((resolve) => child.on("close", resolve).on("error", resolve));
  let errorOutput = "";
  child.stderr.on("data", (chunk) => {
    errorOutput += chunk;
  });
  const answer = new Promise<StartResult>((resolve) => {
    child.on("error", (error) => resolve({ problem: `It did not start: ${error.message}` }));
    child.on("close", (code) => {
      const line = /^\w*Error\b.*/m.exec(errorOutput)?.[0] ?? errorOutput.trim().split("\n")[0];
      resolve({ problem: `It ended with code ${code}: ${line}` });
    });
    createInterface({ input: child.stdout }).on("line", (line) => {
      const { data } = initialized.safeParse(parseJson(line));
      if (data) resolve(data.result.serverInfo);
    });
  });
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "sceneward doctor", version } };
  // A server that has ended is reported by "close".
  child.stdin.on("error", () => {});
  child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`);
  const started = await within(startTimeoutMs, answer);
  child.stdin.end();
  // Until it has ended it holds files open, in a folder that the caller may be about to replace.
  await within(exitTimeoutMs, ended);
  child.kill("SIGKILL");
  return started ?? { problem: `It did not answer within ${startTimeoutMs / 1000} s.` };
}
