import { execFile } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join, sep } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { createToolbox } from "../../src/features/index.ts";
import { cliPath } from "../support/entrances.ts";
import { commitAll, git } from "../support/git.ts";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { withTests } from "../support/with-tests.ts";

const pages = [
  "README.md",
  ...readdirSync(join(repositoryRoot, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name.replaceAll(sep, "/")}`),
];
const textOf = (page) => readFileSync(join(repositoryRoot, page), "utf8");
const blocks = pages.flatMap((page) =>
  [...textOf(page).matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, code]) => ({ page, language, code })),
);

/** Commands that can't run in this test's project, with the test that runs them instead. */
const ranElsewhere = [
  [/^docker /, "test/config"],
  [/^npm start/, "test/cli/cli.test.ts"],
  [/^npm run --silent standin/, "test/standin/standin.test.ts"],
  [/^cd proto/, "test/codec"],
  [/^sceneward screenshot/, "test/editor"],
];
const runsHere = ({ page, code }) =>
  page !== "docs/tutorial.md" && !ranElsewhere.some(([pattern]) => pattern.test(code));

/** Their examples run in a Git repository, with no Editor. */
const aboutFiles = ({ page, code }) =>
  /\/(checking|diff|editing-files|merge)\.md$/.test(page) ||
  (page === "docs/recipes.md" && textOf(page).indexOf(code) < textOf(page).indexOf("## With Unity open"));

test("every link in the docs leads somewhere", () => {
  const anchorsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const file = path === "" ? join(repositoryRoot, page) : join(repositoryRoot, dirname(page), decodeURI(path));
      return existsSync(file) && (anchor === undefined || anchorsOf(file).includes(anchor)) ? [] : [`${page} ${link}`];
    }),
  );
  expect(broken).toEqual([]);
  expect(pages.filter((page) => page !== "README.md" && !textOf("README.md").includes(`(${page})`))).toEqual([]);
});

test("every tool has an example, and every npm script that the docs name exists", () => {
  const tools = [...textOf("docs/tools.md").matchAll(/^## ([a-z_]+)$/gm)].map(([, name]) => name);
  expect(
    createToolbox()
      .all()
      .flatMap(({ tool }) => (tool.example === undefined ? [] : tool.name)),
  ).toEqual(tools);
  const { scripts } = JSON.parse(textOf("package.json"));
  const named = pages.flatMap((page) =>
    [...textOf(page).matchAll(/npm run (?:--silent )?([a-z:-]+)/g)].map(([, name]) => name),
  );
  expect(named.filter((name) => !(name in scripts))).toEqual([]);
});

describe.skipIf(process.platform === "win32")("the examples run", () => {
  // Laid out like the repository, with `sceneward` installed.
  const top = join(temporaryFolder(), "sceneward");
  const project = join(top, "examples/project");
  const env = { ...process.env, HOME: join(top, "home"), PATH: join(top, "bin") + delimiter + process.env.PATH };
  delete env.XDG_CONFIG_HOME;

  const shell = (script, cwd = project) =>
    new Promise((resolve) => {
      execFile("bash", ["-ec", script], { cwd, env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });

  async function succeeds(script, cwd) {
    const { code, stdout, stderr } = await shell(script, cwd);
    expect(code, `${script}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  beforeAll(() => {
    copyExample(project);
    cpSync(join(repositoryRoot, "examples/plan"), join(top, "examples/plan"), { recursive: true });
    writeFiles(top, { "bin/sceneward": `#!/bin/sh\nexec "${process.execPath}" "${cliPath}" "$@"\n`, "home/.keep": "" });
    chmodSync(join(top, "bin/sceneward"), 0o755);
    mkdirSync(join(top, "node_modules"));
    symlinkSync(repositoryRoot, join(top, "node_modules/sceneward"));
  });

  test.each(blocks.filter((block) => block.language === "console" && runsHere(block)))(
    "$page shows real output",
    async ({ code }) => {
      const [command, ...output] = code.split("\n");
      expect((await shell(command.slice(2), top)).stdout).toBe(output.join("\n"));
    },
  );

  test("the tutorial can be followed, and shows real output", async () => {
    const practice = join(top, "../practice");
    const varying = /op_[a-z]+|\d{4}-\d\d-\d\d [\d:]+|\d+ ms/g;
    const [install, ...steps] = blocks.filter(({ page }) => page === "docs/tutorial.md");
    const author = "git config --global user.name Test; git config --global user.email test@example.com";
    await succeeds(`${author}\n${install.code.replace(/^npm .*\n/, "")}`, top);
    let operation;
    for (const { language, code } of steps) {
      if (language === "sh") await succeeds(code, practice);
      for (const [, command, shown] of code.matchAll(/^\$ (.*)\n((?:[^$].*\n)*)/gm)) {
        const output = await succeeds(command.replace(/op_[a-z]+/, operation), practice);
        operation ??= /op_[a-z]+/.exec(output)?.[0];
        expect(output.replace(varying, "…")).toBe(shown.replace(varying, "…"));
      }
    }
    expect(git(practice, "diff", "--stat")).toBe("");
  });

  test("the policy file is one that the gate takes", async () => {
    const other = copyExample();
    writeFiles(other, { "ProjectSettings/Sceneward.json": blocks.find(({ language }) => language === "jsonc").code });
    expect((await shell("sceneward create-folder --path Assets/Elsewhere", other)).stderr).toContain(
      "keeps create_folder to Assets/Game",
    );
  });

  test.each(blocks.filter((block) => block.language === "sh" && aboutFiles(block)))(
    "$page: $code",
    async ({ code }) => {
      const clone = copyExample();
      git(clone, "update-ref", "refs/remotes/origin/main", commitAll(clone));
      git(clone, "commit", "--allow-empty", "-m", "A second commit");
      const { stdout } = await shell(`sceneward set-properties --target Player --properties '{"mass": 2}'`, clone);
      const copies = "git show HEAD:Assets/Scenes/Main.unity >old.unity; cp Assets/Scenes/Main.unity new.unity";
      await succeeds(`OPERATION=${/op_[a-z]+/.exec(stdout)[0]}; ${copies}\n${code}`, clone);
    },
  );

  describe("with an Editor", () => {
    let editor;

    beforeAll(async () => {
      const passing =
        "using NUnit.Framework; public class Sums { [Test] public void Add() => Assert.AreEqual(2, 1 + 1); }";
      writeFiles(project, withTests({ editMode: { "Sums.cs": passing }, playMode: { "Sums.cs": passing } }));
      cpSync(join(repositoryRoot, "examples/custom-tool"), join(project, "Assets/Editor"), { recursive: true });
      await succeeds("sceneward init --client none && sceneward append-log --name playtest --entries 1");
      editor = await startStandin(project);
      env.OPERATION = /op_[a-z]+/.exec(await succeeds("sceneward create-folder --path Assets/Old"))[0];
    });
    afterAll(() => editor.kill());

    const commands = blocks.filter((block) => block.language === "sh" && runsHere(block) && !aboutFiles(block));
    test.each(commands.filter(({ code }) => !code.includes("serve --http")))("$page: $code", ({ code }) =>
      succeeds(code),
    );

    test("the HTTP example", async () => {
      const [serve, call] = commands.find(({ code }) => code.includes("serve --http")).code.split("\n");
      const answer = await succeeds(`${serve.replace("8080", "0")} > ../served & trap 'kill $!' EXIT
        until grep -qs http ../served; do sleep 0.1; done
        ${call.replace("http://127.0.0.1:8080", "$(grep -o 'http://[0-9.:]*' ../served | head -1)")}`);
      expect(JSON.parse(answer)).toMatchObject({ status: "success", result: { state: "ready" } });
    });

    test("the library's and the snippet's examples", async () => {
      const blockOf = (page, language) =>
        blocks.find((block) => block.page === page && block.language === language).code;
      writeFiles(top, {
        "fence.mjs": blockOf("docs/library.md", "js"),
        "snippet.cs": blockOf("docs/code.md", "csharp"),
      });
      expect(await succeeds("node ../../fence.mjs")).toMatch(/^success [a-z]{11}\n$/);
      expect(await succeeds('sceneward execute-code --allow execute_code --code "$(cat ../../snippet.cs)"')).toContain(
        "Directional Light",
      );
    });
  });
});

test("the walk-through of a new tool quotes the real code", () => {
  const page = readFileSync(join(repositoryRoot, "docs/internals/contributing.md"), "utf8");
  const quoted = [...page.matchAll(/^ {3}```\w+\n(.*?)^ {3}```/gms)].map(([, code]) =>
    code.replace(/\s+/g, " ").trim(),
  );
  const real = ["src/features/console", "proto/sceneward/v1", "unity/Commands/Console"]
    .flatMap((folder) => readdirSync(join(repositoryRoot, folder)).map((name) => join(repositoryRoot, folder, name)))
    .map((file) => readFileSync(file, "utf8").replace(/\s+/g, " "));
  expect(quoted).toHaveLength(4);
  expect(quoted.filter((code) => !real.some((text) => text.includes(code)))).toEqual([]);
});
