import { join } from "node:path";
import { orUndefined, ScenewardError } from "../common/errors.ts";
import { ProjectFolders } from "../common/folders.ts";
import { compareVersions, version } from "../common/release.ts";
import { hasPackage } from "../link/package-presence.ts";
import { GitRepository } from "../project/git/repository.ts";
import { type Client, type ConfigFile, clientsNamed, isInUse, knownClients, sharedSkillFolder } from "./clients.ts";
import { isOurs, mentionsSceneward, readSlot, wantedEntry } from "./entry.ts";
import { installGitDrivers } from "./git-drivers.ts";
import { embeddedPackageVersion, installPackage } from "./install-package.ts";
import { describeMachine, type Machine } from "./machine.ts";
import { launcherPath, packagePath, statePath } from "./places.ts";
import { Receipt } from "./receipt.ts";
import { attempt, type Change, isChange, type Outcome, type Report, type Setup, shownPath } from "./report.ts";
import { hasSqliteFor, installedServer, installServer, shippedPackages } from "./server-copy.ts";
import { installSkill, skillFile } from "./skill.ts";

export interface InitOptions extends Setup {
  /** The clients to set up. By default, those that are found on this machine. */
  clients?: string[];
  force: boolean;
  /** Whether to leave the Unity package out. By default, as the last run did. */
  filesOnly?: boolean;
  /** Also installs the merge and diff drivers. */
  git?: boolean;
}

const termsNotice =
  "Read Unity's Terms of Service before an agent uses the Editor: section 17.2 is reported to allow that only through " +
  "channels that Unity authorises. It is reported not to cover tools that touch only a project's files, which is what " +
  "`init --files-only` sets up.";

export async function init({
  root,
  source,
  env,
  clients: names,
  force,
  filesOnly,
  git,
  dryRun,
}: InitOptions): Promise<Report> {
  const machine = describeMachine(root, env);
  const known = knownClients(root, machine);
  const receipt = new Receipt(root, dryRun);
  const isWanted = (client: Client): boolean =>
    hasOurEntry(client, machine) || (!receipt.facts.clientsChosen && isInUse(client));
  const clients = names ? clientsNamed(names, known) : known.filter(isWanted);
  refuseOldWindowsNode(machine, source);
  if (!force) refuseDowngrade(root);
  // With no repository, it fails before anything is changed.
  if (git) await GitRepository.open(root);
  if (!dryRun && new ProjectFolders(root).state !== join(root, statePath))
    throw new ScenewardError("INSTALL_FAILED", `${join(root, statePath)} can't be written.`);
  receipt.facts.clientsChosen ||= names !== undefined;
  if (filesOnly !== undefined) receipt.facts.filesOnly = filesOnly || undefined;
  receipt.facts.git ||= git;
  await receipt.save();

  const next: string[] = [];
  const work = { root, dryRun, shipped: shippedPackages(source, root) };
  const changes = await attempt(packagePath, `Unity package ${version}`, () =>
    receipt.facts.filesOnly ? leaveOut(root) : installPackage(join(source, "unity"), force, work),
  );
  if (changes.some(isChange))
    next.push(
      "Unity: open the project, or click on Unity if it is open, so that it imports the package.",
      "Then run `sceneward selftest`. In about two minutes it shows what works in your version of Unity.",
      termsNotice,
    );
  changes.push(...(await attempt(launcherPath, `server ${version}`, () => installServer(source, root, dryRun))));
  // An entry without its server would only break the client.
  if (changes.at(-1)?.action === "failed") return { project: root, dryRun, changes, next };
  if (git) changes.push(...(await installGitDrivers({ root, source, env, dryRun })));

  for (const client of clients) {
    const edits: Change[] = [];
    for (const file of client.files)
      edits.push(...(await attempt(shownPath(root, file.path), client.title, () => configure(file, machine, receipt))));
    changes.push(...edits);
    if (edits.some(isChange)) next.push(`${client.title}: ${client.lastStep}.`);
  }
  const skillFolders = new Set(clients.flatMap(({ skillFolder }) => skillFolder ?? []));
  if (clients.length === 0 && !receipt.facts.clientsChosen) {
    skillFolders.add(sharedSkillFolder);
    next.push(`No client was found. Name yours with --client: ${known.map(({ id }) => id).join(", ")}.`);
  }
  for (const file of [...skillFolders].map((folder) => skillFile(root, folder)))
    changes.push(...(await attempt(shownPath(root, file), "skill", () => installSkill(file, receipt))));

  const others = names ? [] : known.filter((client) => !clients.includes(client) && isInUse(client));
  if (others.length > 0) next.push(`Found, and not set up: add with --client ${others.map(({ id }) => id).join()}.`);
  if (changes.some(({ action }) => action === "failed")) next.push("Mend what was left alone, and run init again.");
  return { project: root, dryRun, changes, next: dryRun && clients.length > 0 ? [] : next };
}

function leaveOut(root: string): Outcome | undefined {
  if (!hasPackage(root)) return undefined;
  return { action: "kept", reason: "it was here already; to do without it, run uninstall and then init --files-only" };
}

function hasOurEntry(client: Client, machine: Machine): boolean {
  // A broken file may hold our entry, so the user should be told about it.
  return client.files.some(
    (file) => orUndefined(() => isOurs(readSlot(file, machine).entry)) ?? mentionsSceneward(file),
  );
}

async function configure(file: ConfigFile, machine: Machine, receipt: Receipt): Promise<Outcome> {
  const { text, config, name, taken, entry } = readSlot(file, machine);
  if (taken && entry === undefined) return { action: "kept", reason: `its entry ${name} is your own` };
  const edited = config.withServer(name, { ...file.fields, ...wantedEntry(file, machine, entry) });
  const outcome = await receipt.write(file.path, text, edited, isOurs(entry));
  return file.scope === "user" ? { ...outcome, reason: `entry ${name}` } : outcome;
}

function refuseDowngrade(root: string): void {
  const installed = { "Unity package": embeddedPackageVersion(root), server: installedServer(root)?.version };
  for (const [half, found] of Object.entries(installed)) {
    if (found === undefined || compareVersions(found, version) <= 0) continue;
    const next = `Nothing was changed. Run the init of Sceneward ${found} or newer, or go back with --force.`;
    throw new ScenewardError(
      "INSTALL_FAILED",
      `The project has ${half} ${found}, newer than this Sceneward (${version}).`,
      { next },
    );
  }
}

/** Installed under WSL, libsql has no build for Windows, so Windows' Node must bring its own SQLite. */
function refuseOldWindowsNode({ windowsNode }: Machine, source: string): void {
  if (windowsNode === undefined) return;
  const oldest = hasSqliteFor(source, `win32-${windowsNode.arch}`) ? "20.0.0" : "22.13.0";
  if (compareVersions(windowsNode.version, oldest) >= 0) return;
  const message = `Under WSL the server runs in Windows' own Node, which is ${windowsNode.version} and must be ${oldest} or newer.`;
  throw new ScenewardError("INSTALL_FAILED", message, { next: "Update Node on Windows, and run init again." });
}
