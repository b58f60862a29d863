import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { unityPackageName } from "../common/release.ts";
import { isInManifest } from "../link/package-presence.ts";
import { type ConfigFile, knownClients } from "./clients.ts";
import { isOurs, mentionsSceneward, readSlot } from "./entry.ts";
import { removeGitDrivers } from "./git-drivers.ts";
import { removePackage } from "./install-package.ts";
import { describeMachine, type Machine } from "./machine.ts";
import { cachePath, launcherPath, packagePath, policyPath, receiptPath, serversPath, statePath } from "./places.ts";
import { Receipt } from "./receipt.ts";
import { attempt, type Change, type Outcome, type Report, type Setup, shownPath } from "./report.ts";
import { shippedPackages } from "./server-copy.ts";
import { removeSkill, skillFile } from "./skill.ts";
import { isLink, refuseReadOnly, removeEmptyParents, removeTree } from "./text-file.ts";

export interface UninstallOptions extends Setup {
  /** Also deletes the journal, snapshots, settings and policy. */
  purge: boolean;
}

export async function uninstall(options: UninstallOptions): Promise<Report> {
  const { root, source, env, dryRun } = options;
  const machine = describeMachine(root, env);
  const clients = knownClients(root, machine);
  const receipt = new Receipt(root, dryRun);
  const changes: Change[] = [];
  for (const { title, files } of clients) {
    for (const file of files)
      changes.push(...(await attempt(shownPath(root, file.path), title, () => removeEntry(file, machine, receipt))));
  }
  for (const folder of new Set(clients.flatMap(({ skillFolder }) => skillFolder ?? []))) {
    const file = skillFile(root, folder);
    changes.push(...(await attempt(shownPath(root, file), "skill", () => removeSkill(file, receipt))));
  }
  changes.push(...(await removeGitDrivers(options, receipt.facts.git === true)));
  const work = { root, dryRun, shipped: shippedPackages(source, root) };
  changes.push(...(await attempt(packagePath, "Unity package", () => removePackage(work))));
  const unfinished = changes.some(({ action }) => action === "failed");
  if (!unfinished) await receipt.clear();
  changes.push(...(await removeOwnFiles(options, receipt, unfinished)));

  const next: string[] = [];
  if (isInManifest(root))
    next.push(`Packages/manifest.json lists ${unityPackageName}: remove it in Unity's Package Manager.`);
  if (changes.some(({ action }) => action === "failed"))
    next.push("Mend what was left alone, and run uninstall again.");
  return { project: root, dryRun, changes, next };
}

async function removeEntry(file: ConfigFile, machine: Machine, receipt: Receipt): Promise<Outcome | undefined> {
  if (!mentionsSceneward(file)) return undefined;
  const { text, config, name, taken, entry } = readSlot(file, machine);
  if (!taken) return undefined;
  if (!isOurs(entry)) return { action: "kept", reason: `its entry ${name} is your own` };
  const original = receipt.original(file.path, text) ?? { text: config.withoutServer(name) };
  // A link is the user's own, so it stays, and the file that it points to is emptied.
  const outcome = await receipt.takeBack(
    file.path,
    original.text ?? (isLink(file.path) ? file.format.blank : undefined),
  );
  return outcome.action === "updated" ? { ...outcome, reason: `without the entry ${name}` } : outcome;
}

async function removeOwnFiles(
  { root, purge, dryRun }: UninstallOptions,
  receipt: Receipt,
  unfinished: boolean,
): Promise<Change[]> {
  const remove = (...paths: string[]): Outcome | undefined => {
    const present = paths.map((path) => join(root, path)).filter((path) => existsSync(path));
    if (!dryRun) present.forEach(removeTree);
    return present.length > 0 ? { action: "removed" } : undefined;
  };
  const kept: Outcome = { action: "kept", reason: "`uninstall --purge` deletes it" };
  const ours = [launcherPath, serversPath, receiptPath, ".gitignore"].map((path) => basename(path));
  const state = join(root, statePath);
  const holdsUserData = existsSync(state) && readdirSync(state).some((name) => !ours.includes(name));
  return [
    ...(await attempt(launcherPath, "server", () => remove(launcherPath, serversPath))),
    ...(await attempt(cachePath, "caches and logs", () => {
      const outcome = remove(cachePath);
      if (outcome && !dryRun) removeEmptyParents(join(root, cachePath), 1);
      return outcome;
    })),
    ...(await attempt(statePath, "journal, snapshots and settings", () => {
      // The folder holds the receipt, which the next run needs if this one could not finish.
      if (!purge && (holdsUserData || unfinished)) return holdsUserData ? kept : undefined;
      const outcome = remove(statePath);
      if (outcome && !dryRun && receipt.facts.madeUserSettings) removeEmptyParents(state, 1);
      return holdsUserData ? outcome : undefined;
    })),
    ...(await attempt(policyPath, "the team's policy", () => {
      if (!existsSync(join(root, policyPath))) return undefined;
      if (!purge) return kept;
      refuseReadOnly(join(root, policyPath));
      return remove(policyPath);
    })),
  ];
}
