import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { send } from "../http/requests.ts";
import { makeProject, temporaryFolder } from "../support/project.ts";

const read = (name) => readFileSync(join(repositoryRoot, name), "utf8");

/** Follows the Dockerfile with a folder for each stage's /app. Links to this checkout's packages stand for npm's work. */
function build() {
  const stages = [];
  const image = {};
  for (const [, word, rest] of read("Dockerfile")
    .replace(/\\\n/g, "")
    .matchAll(/^([A-Z]+) (.*)$/gm)) {
    if (word === "FROM") stages.push(temporaryFolder("app"));
    const app = stages.at(-1);
    const modules = join(app, "node_modules");
    const words = rest.split(" ");
    if (word === "COPY" && words[0] === "--from=build") {
      cpSync(words[1].replace("/app", stages[0]), join(app, words[2]), { recursive: true });
    } else if (word === "COPY") {
      const target = words.pop();
      for (const source of words) {
        expect(read(".dockerignore").split("\n")).toContain(`!${source}`);
        cpSync(join(repositoryRoot, source), join(app, target === "./" ? source : target), { recursive: true });
      }
    } else if (rest.startsWith("npm ci")) {
      symlinkSync(join(repositoryRoot, "node_modules"), modules);
    } else if (rest.startsWith("npm prune")) {
      rmSync(modules);
      mkdirSync(modules);
      for (const name of Object.keys(JSON.parse(read("package.json")).dependencies))
        symlinkSync(join(repositoryRoot, "node_modules", name), join(modules, name));
    } else if (word === "RUN") execSync(rest, { cwd: app });
    else image[word] = rest;
  }
  return { ...image, app: stages.at(-1) };
}

test.skipIf(process.platform === "win32")(
  "the Dockerfile's steps give a server that its health check finds",
  async () => {
    const image = build();
    expect(image.USER).toBe("node");
    const [, ...args] = [...JSON.parse(image.ENTRYPOINT), ...JSON.parse(image.CMD)];
    const own = Object.fromEntries(image.ENV.split(" ").map((pair) => pair.split("=")));
    // As with host networking, so that this test opens no port to the network.
    const env = { ...own, PORT: "0", SCENEWARD_HOST: "127.0.0.1", SCENEWARD_TOKEN: "secret" };
    const child = spawn(
      process.execPath,
      args.map((arg) => arg.replace("/app", image.app)),
      { cwd: makeProject(), env },
    );
    onTestFinished(() => child.kill("SIGKILL"));
    const [url, port] = /http:\S+:(\d+)/.exec(
      await Promise.race([
        once(child.stdout, "data"),
        once(child.stderr, "data").then((text) => Promise.reject(new Error(text))),
      ]),
    );
    const [, ...check] = JSON.parse(image.HEALTHCHECK.split(" CMD ")[1]);
    const health = () => spawnSync(process.execPath, check, { env: { PORT: port } }).status;

    expect(health()).toBe(0);
    const server = { url, headers: { authorization: "Bearer secret" } };
    expect((await send(server, "PATCH", "/logs/a", [1])).body.totalEntries).toBe(1);
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(health()).toBe(1);
  },
);
