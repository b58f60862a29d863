import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod";
import { readJson } from "../common/json.ts";
import { GitRepository } from "../project/git/repository.ts";
import { tryGit } from "../project/git/run-git.ts";
import { isInRepository } from "../project/git/unmerged.ts";
import { lastingNode } from "./machine.ts";
import { launcherPath } from "./places.ts";
import { attempt, type Change, type Outcome, type Setup, shownPath } from "./report.ts";
import { readUtf8, refuseReadOnly, writeText } from "./text-file.ts";

/*
 * The drivers are set in the clone's own config and info/attributes, so nothing that is committed changes. Worktrees
 * share both files, and so the record of what was there before lies beside them.
 */

const what = "Git's merge and diff drivers";
const driverName = "sceneward";
const extensions = (
  "unity prefab asset mat anim controller overrideController mask physicMaterial physicsMaterial physicsMaterial2D " +
  "playable signal mixer preset lighting spriteatlas spriteatlasv2 terrainlayer renderTexture guiskin fontsettings"
).split(" ");

const firstLine = "# Added by `sceneward init --git`. `sceneward uninstall` takes these lines out.";
const ownLines = new RegExp(
  `^(?:# Added by \`sceneward init --git\`.*|\\S+ merge=${driverName} diff=${driverName})(?:\\r?\\n|$)`,
  "gm",
);

const installation = z.object({
  /** The project whose copy of the server the drivers start. */
  project: z.string(),
  /** Each setting's earlier value, or null if it had none. */
  settings: z.record(z.string(), z.string().nullable()),
  madeAttributes: z.boolean(),
  addedLineEnd: z.boolean(),
});

interface Clone {
  repository: GitRepository;
  config: string;
  attributes: string;
  record: string;
  installed: z.output<typeof installation> | undefined;
}

export async function installGitDrivers({ root, env, dryRun }: Setup): Promise<Change[]> {
  const changes: Change[] = [];
  const failure = await attempt(".git", what, async () => {
    const clone = await openClone(await GitRepository.open(root));
    const wanted = wantedSettings(root, env);
    const current = await readSettings(clone, Object.keys(wanted));
    const old = readUtf8(clone.attributes);
    const others = old?.replace(ownLines, "") ?? "";
    const addedLineEnd = /[^\n]$/.test(others);
    const lines = [
      firstLine,
      ...extensions.map((extension) => `*.${extension} merge=${driverName} diff=${driverName}`),
    ];
    const text = `${others}${addedLineEnd ? "\n" : ""}${lines.join("\n")}\n`;
    const outdated = Object.keys(wanted).filter((key) => current[key] !== wanted[key]);
    const replaced = outdated.flatMap((key) => (current[key] === null ? [] : `${key} = ${current[key]}`));
    const overruled = await attributesInForce(clone.repository, root);
    refuseReadOnly(clone.attributes);
    if (!dryRun) {
      const before = clone.installed ?? { settings: current, madeAttributes: old === undefined, addedLineEnd };
      await writeText(clone.record, JSON.stringify({ ...before, project: root }));
      for (const key of outdated) await writeSetting(clone, key, wanted[key] ?? null);
      if (text !== old) await writeText(clone.attributes, text);
    }
    const change = (file: string, isChanged: boolean, was: string[]): Change => ({
      path: shownPath(root, file),
      what,
      action: !isChanged ? "unchanged" : file === clone.attributes && old === undefined ? "created" : "updated",
      reason: isChanged && was.length > 0 ? `in this clone it replaces ${was.join("; ")}` : undefined,
    });
    changes.push(
      change(clone.config, outdated.length > 0, replaced),
      change(clone.attributes, text !== old, overruled),
    );
    return undefined;
  });
  return [...changes, ...failure];
}

/** With `isExpected`, `init --git` is known to have run here, so a clone that can't be read is a failure. */
export function removeGitDrivers({ root, dryRun }: Setup, isExpected: boolean): Promise<Change[]> {
  return attempt(".git", what, async (): Promise<Outcome | undefined> => {
    if (!isInRepository(root)) return undefined;
    const opening = GitRepository.open(root).then(openClone);
    const clone = await (isExpected ? opening : opening.catch(() => undefined));
    if (!clone?.installed) return undefined;
    const { project, settings, madeAttributes, addedLineEnd } = clone.installed;
    if (project !== root && existsSync(join(project, launcherPath)))
      return { action: "kept", reason: `they belong to ${project}` };
    refuseReadOnly(clone.attributes);
    if (dryRun) return { action: "removed" };
    const text = readUtf8(clone.attributes) ?? "";
    const others = text.replace(ownLines, "");
    const isUntouched = text.startsWith(`${others}${firstLine}`);
    if (others === "" && madeAttributes) rmSync(clone.attributes, { force: true });
    else if (others !== text)
      await writeText(clone.attributes, addedLineEnd && isUntouched ? others.replace(/\n$/, "") : others);
    const current = await readSettings(clone, Object.keys(settings));
    for (const [key, value] of Object.entries(settings))
      if (current[key] !== value) await writeSetting(clone, key, value);
    rmSync(clone.record);
    return { action: "removed" };
  });
}

function wantedSettings(root: string, env: NodeJS.ProcessEnv): Record<string, string> {
  // Git runs a driver with sh on every system, and itself quotes what it fills in.
  const words = [lastingNode(process.execPath, env), join(root, launcherPath)];
  const command = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  return {
    [`merge.${driverName}.name`]: "Sceneward's merge of Unity's files",
    [`merge.${driverName}.driver`]: `${command.replaceAll("%", "%%")} merge-driver -- %O %A %B %P`,
    // When there are two merge bases, Git first merges those. Ours in place of a conflict would then pass for the base.
    [`merge.${driverName}.recursive`]: "binary",
    [`diff.${driverName}.command`]: `${command} diff-driver --`,
  };
}

async function openClone(repository: GitRepository): Promise<Clone> {
  const answer = await repository.run(["rev-parse", "--git-common-dir"]);
  const folder = resolve(repository.root, answer.toString().replace(/\n$/, ""));
  const record = join(folder, "info", "sceneward.json");
  const installed = installation.safeParse(readJson(record)).data;
  return {
    repository,
    config: join(folder, "config"),
    attributes: join(folder, "info", "attributes"),
    record,
    installed,
  };
}

async function readSettings({ repository }: Clone, keys: readonly string[]): Promise<Record<string, string | null>> {
  const settings: Record<string, string | null> = {};
  for (const key of keys) {
    const { status, stdout } = await tryGit(repository.root, ["config", "--local", "--null", "--get", "--", key]);
    settings[key] = status === 0 ? stdout.toString().replace(/\0$/, "") : null;
  }
  return settings;
}

async function writeSetting({ repository }: Clone, key: string, value: string | null): Promise<void> {
  const change = value === null ? ["--unset-all", "--", key] : ["--replace-all", "--", key, value];
  await repository.run(["config", "--local", ...change]);
}

/** Such as `merge=unityyamlmerge for *.unity, *.prefab`. It asks about the tracked files, and a new one of each kind. */
async function attributesInForce(repository: GitRepository, root: string): Promise<string[]> {
  const tracked = (await repository.run(["ls-files", "-z"])).toString().split("\0");
  const assets = repository.pathOf(join(root, "Assets")) ?? "Assets";
  const extensionOf = (path: string): string => path.slice(path.lastIndexOf(".") + 1);
  const paths = [
    ...extensions.map((extension) => `${assets}/New.${extension}`),
    ...tracked.filter((path) => extensions.includes(extensionOf(path))),
  ];
  const answer = await repository.run(["check-attr", "-z", "--stdin", "merge", "diff"], {
    input: `${paths.join("\0")}\0`,
  });
  const found = new Map<string, Set<string>>();
  for (const [, path = "", name, value] of answer.toString().matchAll(/([^\0]*)\0([^\0]*)\0([^\0]*)\0/g)) {
    if (value === "unspecified" || value === driverName) continue;
    const attribute = value === "set" ? `${name}` : value === "unset" ? `-${name}` : `${name}=${value}`;
    found.set(attribute, (found.get(attribute) ?? new Set<string>()).add(`*.${extensionOf(path)}`));
  }
  return [...found].map(([attribute, patterns]) => `${attribute} for ${[...patterns].join(", ")}`);
}
