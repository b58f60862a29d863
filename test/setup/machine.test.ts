import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { findUnityInstall } from "../../src/link/installs.ts";
import { editorInListing } from "../../src/setup/editor-processes.ts";
import { lastingNode } from "../../src/setup/machine.ts";
import { makeProject, temporaryFolder, writeFiles } from "../support/project.ts";
import { makeRelease, makeUser, read, snapshot } from "./support.ts";

describe("installed Editors", () => {
  const version = "2022.3.76f1";

  test.each([
    ["linux", ".config", "Editor/Unity", "Editor/Data"],
    ["darwin", "Library/Application Support", "Unity.app/Contents/MacOS/Unity", "Unity.app/Contents"],
    ["win32", "AppData/Roaming", "Editor/Unity.exe", "Editor/Data"],
  ])("are found in the Hub's chosen folder on %s", (platform, settings, executable, contents) => {
    const home = temporaryFolder();
    writeFiles(home, {
      [`${settings}/UnityHub/secondaryInstallPath.json`]: JSON.stringify(join(home, "Editors")),
      [`Editors/${version}/${executable}`]: "",
    });
    expect(findUnityInstall(version, { HOME: home, USERPROFILE: home }, platform)).toEqual({
      executable: join(home, "Editors", version, executable),
      contentsFolder: join(home, "Editors", version, contents),
    });
  });

  test.each(["arm64", "x86_64"])("a folder that ends in -%s is found, in the Hub and by name", (architecture) => {
    const home = temporaryFolder();
    const path = `Unity/Hub/Editor/${version}-${architecture}/Editor/Unity`;
    writeFiles(home, { [path]: "" });
    const executable = join(home, path);
    expect(findUnityInstall(version, { HOME: home }, "linux")).toMatchObject({ executable });
    const named = { HOME: temporaryFolder(), UNITY_EDITOR: executable };
    expect(findUnityInstall(version, named, "linux")).toMatchObject({ executable });
  });

  test("UNITY_EDITOR comes first, unless its path shows another version", () => {
    const home = temporaryFolder();
    const hub = `Unity/Hub/Editor/${version}/Editor/Unity`;
    writeFiles(home, { [hub]: "", "own/Unity": "", "6000.0.1f1/Editor/Unity": "" });
    const found = (path) =>
      findUnityInstall(version, { HOME: home, UNITY_EDITOR: join(home, path) }, "linux").executable;
    expect(found("own/Unity")).toBe(join(home, "own/Unity"));
    expect(found("6000.0.1f1/Editor/Unity")).toBe(join(home, hub));
  });
});

test.each([
  ["/Users/a/My ゲーム", " 7 /Applications/Unity.app/Contents/MacOS/Unity -projectpath /Users/a/My ゲーム -useHub", 7],
  ["/Users/a/My", " 7 /Applications/Unity.app/Contents/MacOS/Unity -projectpath /Users/a/My ゲーム", undefined],
  ["C:\\My Game", '7 "C:\\Program Files\\Unity.exe" -projectPath "c:/my game/" -useHub\r\n', 7],
  ["C:\\Game", '7 "C:\\Unity.exe" "-batchMode" "-name" "AssetImportWorker0" "-projectPath" "C:/Game"', undefined],
])("the Editor of %s in the listing %j is %s", (root, listing, pid) => {
  expect(editorInListing(listing, root)).toBe(pid);
});

test("Node's path outlives a Homebrew upgrade and npx's cache", () => {
  const prefix = temporaryFolder();
  writeFiles(prefix, { "Cellar/node@22/22.1.0/bin/node": "", "_npx/1/node": "", "opt/.keep": "" });
  symlinkSync(join(prefix, "Cellar/node@22/22.1.0"), join(prefix, "opt/node@22"));
  const stable = join(prefix, "opt/node@22/bin/node");
  expect(lastingNode(join(prefix, "Cellar/node@22/22.1.0/bin/node"), {})).toBe(stable);
  expect(lastingNode(join(prefix, "_npx/1/node"), { PATH: `${prefix}/_npx/1:${dirname(stable)}` })).toBe(stable);
});

describe.runIf(process.platform === "linux")("under WSL, with scripts for wslpath and node.exe", () => {
  let release = "";
  beforeAll(async () => {
    release = await makeRelease();
  });

  function wsl(version) {
    const root = makeProject();
    const drive = dirname(root);
    const facts = {
      path: "C:\\bin\\node.exe",
      version,
      arch: "x64",
      appData: "C:\\Roaming",
      localAppData: "C:\\Local",
    };
    const programs = {
      "bin/node.exe": `console.log(${JSON.stringify(JSON.stringify(facts))})`,
      "bin/wslpath": `const [, , flag, path] = process.argv, drive = ${JSON.stringify(drive)};
        console.log(flag === "-w" ? path.replace(drive, "C:").replaceAll("/", "\\\\") : path.replace("C:", drive).replaceAll("\\\\", "/"))`,
    };
    for (const [name, script] of Object.entries(programs)) {
      writeFiles(drive, { [name]: `#!${process.execPath}\n${script}` });
      chmodSync(join(drive, name), 0o755);
    }
    return { root, drive, user: makeUser(release, {}, { WSL_DISTRO_NAME: "Ubuntu", PATH: join(drive, "bin") }) };
  }

  test("entries start Windows' Node on Windows' paths, and Claude Desktop's packaged folder is found", async () => {
    const { root, drive, user } = wsl("22.13.0");
    const packaged = join(drive, "Local/Packages/Claude_abc/LocalCache/Roaming/Claude");
    mkdirSync(packaged, { recursive: true });
    expect(await user.cli(root, "init", "--client", "claude-code,claude-desktop")).toMatchObject({ code: 0 });
    const start = ["C:\\My ゲーム\\UserSettings\\Sceneward\\cli.mjs", "serve"];
    expect(JSON.parse(read(root, ".mcp.json")).mcpServers.sceneward).toEqual({
      command: join(drive, "bin/node.exe"),
      args: [...start, "--project-from", ".", "--project-from", "C:\\My ゲーム"],
    });
    expect(JSON.parse(read(packaged, "claude_desktop_config.json")).mcpServers).toEqual({
      "sceneward-my": { command: "C:\\bin\\node.exe", args: [...start, "--project", "C:\\My ゲーム"] },
    });
    expect((await user.cli(root, "open")).stderr).toContain("node.exe UserSettings/Sceneward/cli.mjs open");
  });

  test("a Node on Windows that has no SQLite is refused before anything changes", async () => {
    const { root, user } = wsl("20.11.0");
    const before = snapshot(root);
    expect(await user.cli(root, "init")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("22.13.0 or newer"),
    });
    expect(snapshot(root)).toEqual(before);
  });
});
