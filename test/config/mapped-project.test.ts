import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

test("a server that sees the project at another path reaches its Editor once the mapping is declared", async () => {
  const onHost = copyExample();
  const editor = await startStandin(onHost);
  onTestFinished(() => editor.quit());
  const endpoint = "Library/Sceneward/endpoint.json";
  await expect
    .poll(() => JSON.parse(readFileSync(join(onHost, endpoint), "utf8")).status, { timeout: 20_000 })
    .toBe("listening");
  // A copy, since a link would resolve to the Editor's own path, as a mount does not.
  const mounted = copyExample();
  cpSync(join(onHost, endpoint), join(mounted, endpoint));
  const create = async (env) =>
    JSON.parse((await cli(["create-game-object", "--name", "Door", "--json", "--project", mounted], { env })).stdout);
  // With no Editor, that call would go to the files.
  const clear = async (env) =>
    JSON.parse((await cli(["clear-console", "--json", "--project", mounted], { env })).stdout);

  expect((await clear({})).error.code).toMatch(/^(LINK_REFUSED|NO_EDITOR)$/);
  expect((await clear({ UNITY_PROJECT_ROOT: `${onHost} 2`, UNITY_HOST: "localhost" })).error.code).toMatch(
    /^(LINK_REFUSED|NO_EDITOR)$/,
  );
  expect(await create({ UNITY_PROJECT_ROOT: onHost, UNITY_HOST: "localhost" })).toMatchObject({
    name: "Door",
    source: "editor",
  });
  writeFiles(mounted, {
    "UserSettings/Sceneward/config.json": JSON.stringify({ unityProjectRoot: onHost, unityHost: "localhost" }),
  });
  expect(await create({})).toMatchObject({ name: "Door", source: "editor" });
});
