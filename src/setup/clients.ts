import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { orUndefined, ScenewardError } from "../common/errors.ts";
import { didYouMean } from "../common/nearest-name.ts";
import type { ConfigFormat, Fields } from "./config-format.ts";
import { jsonConfig } from "./json-config.ts";
import type { Machine } from "./machine.ts";
import { tomlConfig } from "./toml-config.ts";

export interface ConfigFile {
  path: string;
  /** A file with the scope "user" applies to all of the user's projects. */
  scope: "project" | "user";
  format: ConfigFormat;
  section: string;
  /** What this client wants beside `command` and `args`. */
  fields?: Fields;
  /** The client's variable for the open folder, for a client that may start servers in another folder. */
  folderVariable?: string;
  /** This client runs on Windows even when Sceneward runs under WSL. */
  onDesktop?: boolean;
}

export interface Client {
  id: string;
  title: string;
  files: ConfigFile[];
  /** Files and folders whose presence shows that the client is in use. */
  traces: string[];
  skillFolder?: string;
  /** What the user has to do before the entry takes effect. */
  lastStep: string;
}

export const sharedSkillFolder = ".agents";

export function knownClients(root: string, machine: Machine): Client[] {
  const { home, env, appData } = machine;
  const json = { format: jsonConfig, section: "mcpServers" };
  const inProject = (path: string, rest?: Partial<ConfigFile>): ConfigFile => ({
    ...json,
    scope: "project",
    path: join(root, path),
    ...rest,
  });
  const desktop = claudeDesktopFolder(machine);
  const cascade = join(home, ".codeium", "windsurf");
  const cascadeFile: ConfigFile = { ...json, scope: "user", path: join(cascade, "mcp_config.json") };
  return [
    {
      id: "claude-code",
      title: "Claude Code",
      files: [inProject(".mcp.json")],
      traces: [
        env.CLAUDE_CONFIG_DIR || join(home, ".claude"),
        join(home, ".claude.json"),
        join(root, ".claude"),
        join(root, ".mcp.json"),
      ],
      skillFolder: ".claude",
      lastStep: "start it in the project, and accept the server when it asks",
    },
    {
      id: "claude-desktop",
      title: "Claude Desktop",
      files: [{ ...json, scope: "user", path: join(desktop, "claude_desktop_config.json"), onDesktop: true }],
      traces: [desktop],
      lastStep: "quit it and start it again",
    },
    {
      id: "cursor",
      title: "Cursor",
      // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in.
      files: [inProject(".cursor/mcp.json", { folderVariable: "${workspaceFolder}" })],
      traces: [join(home, ".cursor"), join(root, ".cursor")],
      skillFolder: sharedSkillFolder,
      lastStep: "open the project's folder, and turn the server on in its MCP settings",
    },
    {
      id: "vscode",
      title: "VS Code",
      files: [inProject(".vscode/mcp.json", { section: "servers", fields: { type: "stdio" } })],
      traces: [join(appData, "Code"), join(home, ".vscode"), join(home, ".vscode-server"), join(root, ".vscode")],
      skillFolder: sharedSkillFolder,
      lastStep: "open the project's folder, and trust the server when it asks",
    },
    {
      id: "codex",
      title: "Codex",
      files: [inProject(".codex/config.toml", { format: tomlConfig, section: "mcp_servers" })],
      traces: [env.CODEX_HOME || join(home, ".codex"), join(root, ".codex")],
      skillFolder: sharedSkillFolder,
      lastStep: "start it in the project, and trust the folder",
    },
    {
      id: "gemini",
      title: "Gemini CLI",
      files: [inProject(".gemini/settings.json")],
      traces: [join(home, ".gemini"), join(root, ".gemini")],
      skillFolder: sharedSkillFolder,
      lastStep: "start it in the project, and trust the folder",
    },
    {
      id: "windsurf",
      title: "Windsurf",
      // Its older agent, Cascade, reads only the user's file.
      files: [inProject(devinFile(root)), ...(existsSync(cascade) ? [cascadeFile] : [])],
      traces: [
        cascade,
        join(home, ".config", "devin"),
        join(appData, "devin"),
        join(root, ".devin"),
        join(root, ".windsurf"),
      ],
      skillFolder: sharedSkillFolder,
      lastStep: "open the project's folder, and refresh its MCP servers",
    },
  ];
}

export function isInUse(client: Client): boolean {
  return client.traces.some((path) => existsSync(path));
}

/** A name is a client's id, "all" or "none". Several may be joined by commas. */
export function clientsNamed(names: string[], clients: Client[]): Client[] {
  const ids = [...clients.map(({ id }) => id), "all", "none"];
  const wanted = names.flatMap((name) => name.toLowerCase().split(",")).map((name) => name.trim());
  const unknown = wanted.find((name) => !ids.includes(name));
  if (unknown !== undefined) {
    const message = `There is no client ${JSON.stringify(unknown)}.${didYouMean(unknown, ids)}`;
    throw new ScenewardError("INVALID_ARGUMENT", message, { next: `Name one of ${ids.join(", ")}.` });
  }
  return clients.filter(({ id }) => wanted.includes(id) || wanted.includes("all"));
}

/**
 * Devin keeps its local file out of Git, which suits an entry with this machine's paths. Nothing would ignore one that we
 * made, so it is used only where it exists. An entry that is already in either file stays there.
 */
function devinFile(root: string): string {
  const [local, shared] = [".devin/mcp_config.local.json", ".devin/mcp_config.json"];
  const hasEntry = (path: string): boolean =>
    orUndefined(() => readFileSync(join(root, path), "latin1").includes('"sceneward"')) === true;
  return [local, shared].find(hasEntry) ?? (existsSync(join(root, local)) ? local : shared);
}

/** When Claude Desktop is installed as an MSIX package, it reads a private copy of the usual folder. */
function claudeDesktopFolder({ appData, localAppData }: Machine): string {
  const packages = localAppData && join(localAppData, "Packages");
  const packaged = packages && existsSync(packages) ? readdirSync(packages) : [];
  return (
    packaged
      .filter((name) => name.startsWith("Claude_"))
      .map((name) => join(packages ?? "", name, "LocalCache", "Roaming", "Claude"))
      .find((folder) => existsSync(folder)) ?? join(appData, "Claude")
  );
}
