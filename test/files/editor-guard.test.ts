import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { endpointPath } from "../link/support/project.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { engineFor, failing, move, remove, write } from "../support/project-engine.ts";
import { startStandin } from "../support/standin.ts";

const material = "Assets/Materials/Gold.mat";
const main = "Assets/Scenes/Main.unity";
const artist = `using UnityEditor;
using UnityEngine;

static class Artist
{
    [MenuItem("Artist/Edit")]
    static void Edit() => EditorUtility.SetDirty(AssetDatabase.LoadMainAssetAtPath("${material}"));

    [MenuItem("Artist/Save")]
    static void Save() => AssetDatabase.SaveAssets();
}
`;
const patience = { timeout: 60_000 };
const stateOf = async ({ engine }) => (await engine.call("ping")).result.state;

describe("an Editor with the package", () => {
  let root;
  let editor;

  beforeAll(async () => {
    root = copyExample();
    writeFiles(root, { "Assets/Editor/Artist.cs": artist });
    editor = await startStandin(root, { flags: ["--tick", "10"] });
  });
  afterAll(() => editor.quit());

  /** Writes the material, and then a person edits it without saving. */
  async function editedAfterWrite(project) {
    await editor.send("menu Artist/Save");
    const text = project.read(material);
    const operation = await project.plan(write(material, text.replace(/m_Name: .*/, "$&x")));
    await editor.send("menu Artist/Edit");
    return { operation, text, before: projectBytes(root) };
  }

  test.each(["compiling", "import", "reload"])(
    "a write during `%s` waits, and spares an unsaved asset",
    async (line) => {
      const project = engineFor(root);
      const { text, before } = await editedAfterWrite(project);
      const { done } = await editor.begin(`${line} 1000`);
      expect((await project.errorOf("write_file", { path: material, content: text }))?.code).toBe("UNSAVED_WORK");
      await done;
      expect(projectBytes(root)).toEqual(before);
    },
  );

  test("while it is blocked, no tool and no revert touches an asset, and plain text is written", async () => {
    const project = engineFor(root);
    const { operation, text, before } = await editedAfterWrite(project);
    const scene = project.read(main);
    writeFiles(root, { [main]: `${scene}\n` });
    expect(await editor.send("refresh")).toHaveProperty("modal");
    writeFiles(root, { [main]: scene });
    await expect.poll(() => stateOf(project), patience).toBe("blocked");

    const calls = [write(material, text), write(`${material}.meta`), remove(material), move(material, "Assets/G.mat")];
    for (const { tool, args } of calls) expect((await project.errorOf(tool, args))?.code).toBe("EDITOR_BLOCKED");
    const { result } = await project.engine.call("revert", { operation });
    expect(result.notReverted).toEqual([{ what: material, why: expect.stringContaining("blocked") }]);
    expect(projectBytes(root)).toEqual(before);
    await project.change("write_file", { path: "Assets/notes.txt", content: "notes" });

    await editor.send("dismiss");
    await editor.send("menu Artist/Save");
  });

  test("a new server finds it after Library/Sceneward is deleted, and spares its unsaved scene", async () => {
    await editor.send("dirty");
    rmSync(join(root, "Library/Sceneward"), { recursive: true, maxRetries: 3 });
    await expect.poll(() => existsSync(join(root, "Library/Sceneward/endpoint.json")), patience).toBe(true);
    expect((await engineFor(root).errorOf("write_file", { path: main, content: "" }))?.code).toBe("UNSAVED_WORK");
    await editor.send(`open ${main}`);
  });

  test("it mends an empty .gitignore as it writes its endpoint file again", async () => {
    writeFiles(root, { "Library/Sceneward/.gitignore": "" });
    rmSync(endpointPath(root));
    await expect.poll(() => existsSync(endpointPath(root)), patience).toBe(true);
    expect(readFileSync(join(root, "Library/Sceneward/.gitignore"), "utf8")).toBe("*\n");
  });

  test("a rule that denies save_scene also stops the saves that other tools make on their way", async () => {
    const rules = [{ rule: "deny", tools: ["save_scene"] }];
    const project = engineFor(root, { rules, allow: ["run_tests", "build_player"] });
    await project.change("create_game_object", { name: "Unsaved" });
    const before = projectBytes(root);
    const calls = [
      ["open_scene", { path: "Assets/Scenes/Menu.unity" }],
      ["new_scene", { path: "Assets/Scenes/New.unity" }],
      ["run_tests", { mode: "EditMode" }],
      ["build_player", {}],
    ];
    for (const [tool, args] of calls) {
      expect(await project.errorOf(tool, args)).toMatchObject({
        code: "DENIED",
        message: `This would save ${main}. The project's policy denies save_scene.`,
      });
    }
    expect(projectBytes(root)).toEqual(before);
    await editor.send(`open ${main}`);
    await project.change("new_scene", { path: "Assets/Scenes/New.unity" });
  });
});

describe("an Editor that is out of reach", () => {
  let root;
  let editor;

  beforeAll(async () => {
    root = copyExample();
    editor = await startStandin(root, { flags: ["--no-package"] });
  });
  afterAll(() => editor.quit());

  test("makes each change to a file that Unity loads a person's decision", async () => {
    const project = engineFor(root);
    const before = projectBytes(root);
    for (const { tool, args } of [write(main), remove("Assets/Materials"), move(material, "Assets/G.mat")]) {
      const error = await project.errorOf(tool, args);
      expect(error?.code).toBe("APPROVAL_REQUIRED");
      expect(error.message).toMatch(/^An Editor that can't be asked may hold unsaved changes to Assets\//);
    }
    const { result } = await project.engine.call("write_file", { ...write(main).args, dryRun: true });
    expect(result.steps[0].verdict).toBe("needs approval");
    const plain = await project.plan(write("Assets/Scripts/New.cs"), write("Assets/Docs/notes.md"));
    expect((await project.revert(plain)).complete).toBe(true);
    expect(projectBytes(root)).toEqual(before);
  });

  test("makes a revert a person's decision too, while an approved plan still rolls back", async () => {
    const project = engineFor(root, { allow: ["write_file"] });
    const before = projectBytes(root);
    const { revert } = await project.errorOf("run_plan", { steps: [write(material), failing] });
    expect(revert).toMatchObject({ complete: true, reverted: [`Restored ${material}`] });

    const operation = await project.plan(write(material));
    expect((await project.errorOf("revert", { operation }))?.code).toBe("APPROVAL_REQUIRED");
    expect(project.read(material)).toBe("new");
    expect((await engineFor(root, { allow: ["revert"] }).revert(operation)).complete).toBe(true);
    expect(projectBytes(root)).toEqual(before);
  });

  test("is not taken for one in Safe Mode when it gets compile errors, whether or not the package waits to be loaded", async () => {
    writeFiles(root, { "Assets/Broken.cs": "class Broken {" });
    await editor.send("dirty");
    await editor.send("refresh");
    for (const state of ["package_missing", "starting"]) {
      const project = engineFor(root);
      expect(await stateOf(project)).toBe(state);
      expect((await project.errorOf("write_file", write(main).args))?.code).toBe("APPROVAL_REQUIRED");
      expect((await project.errorOf("create_game_object", { name: "A" }))?.code).toBe("APPROVAL_REQUIRED");
      writeFiles(root, { "Packages/com.sceneward.editor/package.json": "{}" });
    }
  });
});
