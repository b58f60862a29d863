import { unityLayout } from "../common/folders.ts";
import { unityPackageName } from "../common/release.ts";

export { receiptPath } from "../link/package-presence.ts";

// These paths are relative to the project's root.
export const packagePath = `Packages/${unityPackageName}`;
export const statePath = unityLayout.state;
export const cachePath = unityLayout.cache;
export const policyPath = unityLayout.policy;
export const launcherPath = `${statePath}/cli.mjs`;
export const serversPath = `${statePath}/server`;
