import { cli } from "../support/entrances.ts";

/** The flags in a command's help, each with the form of its value: "<>" if it needs one, "[]" if it may have one. */
export async function flagsOf(command) {
  const { stdout } = await cli([command, "--help"]);
  // An unknown command prints the program's own help.
  if (!stdout.startsWith(`Usage: sceneward ${command}`)) return undefined;
  const flags = [...stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)(?: ([<[]))?/gm)];
  return Object.fromEntries(flags.map(([, flag, value]) => [flag, { "<": "<>", "[": "[]" }[value] ?? ""]));
}
