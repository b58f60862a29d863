import { unityPackageName } from "../common/release.ts";

// These paths are relative to the project's root.
export const packagePath = `Packages/${unityPackageName}`;
export const statePath = "UserSettings/Sceneward";
export const cachePath = "Library/Sceneward";
export const policyPath = "ProjectSettings/Sceneward.json";
export const launcherPath = `${statePath}/cli.mjs`;
export const serversPath = `${statePath}/server`;
export const receiptPath = `${statePath}/setup.json`;
