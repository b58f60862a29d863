import { join } from "node:path";
import { ScenewardError } from "../common/errors.ts";
import { plainLayout, unityLayout } from "../common/folders.ts";
import { type LogLevel, type LogMode, logLevels, logModes } from "../common/log.ts";
import { clip } from "../common/text-budget.ts";
import { findProjectRoot, projectAround, startFolder } from "../project/find-root.ts";
import { type ConfigFile, readConfigFile } from "./config-file.ts";
import { absolutePath, hostName, hostNames, type Kind, oneOf, port, truth, wholeNumber } from "./setting-kinds.ts";

/** Each setting by its key in the file, which is also its flag's name, with its variables in order. */
const variables = {
  readOnly: [],
  tools: ["SCENEWARD_TOOLS"],
  wait: ["SCENEWARD_WAIT"],
  logLevel: ["LOG_LEVEL"],
  nodeEnv: ["NODE_ENV"],
  unityHost: ["UNITY_HOST"],
  unityPort: ["UNITY_PORT", "UNITY_TCP_PORT"],
  unityProjectRoot: ["UNITY_PROJECT_ROOT"],
  port: ["PORT"],
  // Not HOST, which some shells set to the machine's name.
  host: ["SCENEWARD_HOST"],
  allowedHosts: ["SCENEWARD_ALLOWED_HOSTS"],
  rateLimit: ["SCENEWARD_RATE_LIMIT"],
} satisfies Record<string, string[]>;

type Key = keyof typeof variables;

export type Flags = { project?: string; config?: string; allow?: string[]; readOnly?: boolean } & {
  [key in Exclude<Key, "readOnly">]?: string;
};

/** Whether a folder that is in no Unity project will do. */
type AcceptsPlain = (folder: string) => boolean;

export interface Settings {
  root: string;
  /** The root is no Unity project. */
  plain?: boolean;
  readOnly: boolean;
  allowed: string[];
  logLevel: LogLevel;
  logMode?: LogMode;
  /** List every tool, not only the everyday ones. */
  allTools?: boolean;
  unityHost?: string;
  unityPort?: number;
  unityProjectRoot?: string;
}

export interface HttpSettings {
  host: string;
  port: number;
  /** Names that Host and Origin may have besides loopback's. */
  allowedHosts: string[];
  /** Requests a minute; 0 for no limit. */
  rateLimit: number;
  token: string | undefined;
}

/** A setting's value from its flag, else the environment, else the file. */
class Sources {
  readonly root: string;
  readonly plain: boolean;
  readonly #file: ConfigFile;

  constructor(
    private readonly flags: Flags,
    private readonly env: NodeJS.ProcessEnv,
    acceptsPlain?: AcceptsPlain,
  ) {
    const start = startFolder(flags.project);
    this.plain = projectAround(start) === undefined && acceptsPlain?.(start) === true;
    this.root = this.plain ? start : findProjectRoot(flags.project);
    const { state } = this.plain ? plainLayout : unityLayout;
    this.#file = readConfigFile(flags.config, join(this.root, state, "config.json"), Object.keys(variables));
  }

  get<T>(key: Key, kind: Kind<T>): T | undefined {
    const given = [
      { name: `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`, value: this.flags[key] },
      ...variables[key].map((name) => ({ name, value: this.env[name] || undefined })),
      { name: `${key} in ${this.#file.path}`, value: this.#file.values[key] ?? undefined },
    ].find(({ value }) => value !== undefined);
    if (given === undefined) return undefined;
    const value = kind.parse(given.value);
    if (value !== undefined) return value;
    throw badValue(`${given.name} is ${clip(JSON.stringify(given.value), 200)}, and must be ${kind.expected}.`);
  }
}

export function readSettings(flags: Flags, env: NodeJS.ProcessEnv, acceptsPlain?: AcceptsPlain): Settings {
  const sources = new Sources(flags, env, acceptsPlain);
  return {
    root: sources.root,
    ...(sources.plain && { plain: true }),
    readOnly: sources.get("readOnly", truth) ?? false,
    allowed: (flags.allow ?? []).map((name) => name.replaceAll("-", "_")),
    logLevel: sources.get("logLevel", oneOf(logLevels)) ?? "info",
    logMode: sources.get("nodeEnv", oneOf(logModes)) ?? "production",
    allTools: sources.get("tools", oneOf(["all", "default"])) === "all",
    unityHost: sources.get("unityHost", hostName),
    // 0 leaves the choice to the system, and so to the endpoint file.
    unityPort: sources.get("unityPort", port) || undefined,
    unityProjectRoot: sources.get("unityProjectRoot", absolutePath),
  };
}

/** Read apart, so that a PORT meant for another program stops nothing but `serve --http`. */
export function readServeSettings(
  flags: Flags & { http?: boolean },
  env: NodeJS.ProcessEnv,
): { waitMs: number; http?: HttpSettings } {
  const sources = new Sources(flags, env);
  const waitMs = (sources.get("wait", wholeNumber(86_400)) ?? 40) * 1000;
  if (!flags.http) return { waitMs };
  const token = env.SCENEWARD_TOKEN?.trim() || undefined;
  if (token !== undefined && !/^[ -~]+$/.test(token))
    throw badValue("SCENEWARD_TOKEN must be printable ASCII, since it travels in a header.");
  const http = {
    host: sources.get("host", hostName) ?? "127.0.0.1",
    port: sources.get("port", port) ?? 8080,
    allowedHosts: sources.get("allowedHosts", hostNames) ?? [],
    rateLimit: sources.get("rateLimit", wholeNumber(1_000_000_000)) ?? 6000,
    token,
  };
  return { waitMs, http };
}

function badValue(message: string): ScenewardError {
  return new ScenewardError("INVALID_ARGUMENT", message, { next: "Correct it and start again." });
}
