import { readFileSync } from "node:fs";
import * as z from "zod";
import { orUndefined } from "../common/errors.ts";
import { sha256 } from "../common/hashes.ts";
import type { ConfigFile } from "./clients.ts";
import { ConfigText } from "./config-format.ts";
import type { Machine } from "./machine.ts";
import { launcherPath } from "./places.ts";
import { readUtf8 } from "./text-file.ts";

const projectEntryName = "sceneward";
/** Clients limit a tool's full name, which includes the server's name, to about 60 characters. */
const longestSlug = 12;
const projectFlags = ["--project", "--project-from"];

const stdioEntry = z.object({
  command: z.string(),
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).optional().catch(undefined),
});

export type Entry = z.output<typeof stdioEntry>;

/** This project's place in one client's file. */
export interface Slot {
  /** Undefined when there is no file. */
  text: string | undefined;
  config: ConfigText;
  name: string;
  taken: boolean;
  /** It is also undefined when the entry of that name starts no program, such as an entry with a URL. */
  entry: Entry | undefined;
}

/** Throws for a file that can't be read. */
export function readSlot(file: ConfigFile, machine: Machine): Slot {
  const text = readUtf8(file.path);
  const config = new ConfigText(text ?? "", file.format, file.section);
  const name = file.scope === "project" ? projectEntryName : userEntryName(config.servers, machine);
  const value = config.servers[name];
  return { text, config, name, taken: value !== undefined, entry: stdioEntry.safeParse(value).data };
}

/** Works on a broken file too. A file that doesn't mention Sceneward holds no entry of ours. */
export function mentionsSceneward(file: ConfigFile): boolean {
  const text = orUndefined(() => readFileSync(file.path, "latin1")) ?? "";
  return text.replaceAll("\0", "").toLowerCase().includes(projectEntryName);
}

/** Whether `init` wrote it, on this machine or on a teammate's. */
export function isOurs(entry: Entry | undefined): boolean {
  return entry?.args[0]?.replaceAll("\\", "/").endsWith(`/${launcherPath}`) === true;
}

/** Flags that the user gave the old entry, such as --read-only, carry over. */
export function wantedEntry(file: ConfigFile, machine: Machine, old: Entry | undefined): Omit<Entry, "env"> {
  const { serverRoot } = machine;
  // A project's file gets copied into clones and worktrees, and must serve the one that the client has open.
  const folders = [...(file.folderVariable ? [file.folderVariable] : []), ".", serverRoot];
  const project = file.scope === "user" ? ["--project", serverRoot] : folders.flatMap((dir) => ["--project-from", dir]);
  return {
    command: (file.onDesktop && machine.windowsNode?.path) || machine.node,
    args: [launcherOf(machine), "serve", ...project, ...ownFlags(old)],
  };
}

function launcherOf({ serverRoot, separator }: Machine): string {
  return [serverRoot, ...launcherPath.split("/")].join(separator);
}

function ownFlags(old: Entry | undefined): string[] {
  if (!old?.args.includes("serve")) return [];
  const program = isOurs(old) ? 0 : old.args.indexOf("serve");
  return old.args
    .slice(program + 1)
    .filter(
      (arg, at, all) => !projectFlags.includes(arg.split("=")[0] ?? "") && !projectFlags.includes(all[at - 1] ?? ""),
    )
    .filter((arg) => arg !== "serve");
}

/** The name of the entry that starts this project's server. Without one, a free name based on the folder's name. */
function userEntryName(servers: Record<string, unknown>, machine: Machine): string {
  const launcher = launcherOf(machine);
  const own = Object.keys(servers).find((name) => stdioEntry.safeParse(servers[name]).data?.args[0] === launcher);
  if (own !== undefined) return own;
  const folder = machine.serverRoot.split(machine.separator).at(-1) ?? "";
  const slug = folder
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .slice(0, longestSlug);
  const plain = `${projectEntryName}-${slug}`;
  if (slug !== "" && !(plain in servers)) return plain;
  return plain + sha256(machine.serverRoot).slice(0, 6);
}
