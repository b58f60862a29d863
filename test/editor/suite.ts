import { cli, startRest } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

/** A scenario that needs what only one kind of Editor can do skips itself by this. */
export const realEditor = process.env.UNITY_EDITOR !== undefined;

/**
 * A copy of the example project with `files` added, open in an Editor, and a server on it. Scenarios use only the
 * product's tools (`result`, `call`), so that the same ones run in a real Editor.
 */
export async function openProject(files = {}, { allow = [] } = {}) {
  const root = copyExample();
  writeFiles(root, files);
  await cli(["init", "--project", root, "--client", "none"]);
  const editor = await startStandin(root);
  const server = await startRest(root, { flags: allow.flatMap((tool) => ["--allow", tool]) });
  async function close() {
    await server.close();
    await editor.quit();
  }
  return { root, call: server.call, result: server.result, close };
}
