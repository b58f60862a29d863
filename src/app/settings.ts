import { ScenewardError } from "../common/errors.ts";
import { type LogLevel, logLevels } from "../common/log.ts";
import { findProjectRoot } from "../project/find-root.ts";

export interface Flags {
  project?: string;
  readOnly?: boolean;
  allow?: string[];
}

export interface Settings {
  root: string;
  readOnly: boolean;
  allowed: string[];
  logLevel: LogLevel;
  unityHost?: string;
  unityPort?: number;
  unityProjectRoot?: string;
}

export function readSettings({ project, readOnly = false, allow = [] }: Flags, env: NodeJS.ProcessEnv): Settings {
  const portVariable = ["UNITY_PORT", "UNITY_TCP_PORT"].find((name) => env[name]);
  const logLevel = logLevels.find((level) => level === (env.LOG_LEVEL || "info").trim().toLowerCase());
  if (logLevel === undefined) throw badValue("LOG_LEVEL", env.LOG_LEVEL, `one of ${logLevels.join(", ")}`);
  return {
    root: findProjectRoot(project),
    readOnly,
    allowed: allow.map((name) => name.replaceAll("-", "_")),
    logLevel,
    unityHost: env.UNITY_HOST || undefined,
    // 0 leaves the choice to the system, and so to the endpoint file.
    unityPort: (portVariable && parseNumber(portVariable, env[portVariable], 65535)) || undefined,
    unityProjectRoot: env.UNITY_PROJECT_ROOT || undefined,
  };
}

export function parseNumber(name: string, text: string | undefined, most: number): number {
  if (!/^\s*\d+\s*$/.test(text ?? "") || Number(text) > most)
    throw badValue(name, text, `a whole number from 0 to ${most}`);
  return Number(text);
}

function badValue(name: string, value: string | undefined, expected: string): ScenewardError {
  return new ScenewardError("INVALID_ARGUMENT", `${name} is ${JSON.stringify(value)}, and must be ${expected}.`, {
    next: "Correct it and start again.",
  });
}
