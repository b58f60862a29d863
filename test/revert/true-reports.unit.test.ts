import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { pointer, serializedFile, struct } from "../formats/builders.ts";
import { commitAll, git } from "../support/git.ts";
import { makeProject, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { engineFor, move, remove, write } from "../support/project-engine.ts";

describe("an effect stays revertible until it is reverted", () => {
  test.each([
    ["moved", move("Assets/A.cs", "Assets/B.cs")],
    ["deleted", remove("Assets/A.cs")],
  ])("a new file that a later operation has %s is listed with that operation", async (_name, { tool, args }) => {
    const { root, plan, change, revert } = engineFor(makeProject());
    const before = projectBytes(root);
    const creation = await plan(write("Assets/A.cs"));
    const later = await change(tool, args);
    expect((await revert(creation)).kept).toEqual([
      `Assets/A.cs: it has been moved or deleted since (first revert the later ${tool}, operation ${later})`,
    ]);
    expect((await revert(later)).complete).toBe(true);
    expect((await revert(creation)).reverted).toEqual(["Removed Assets/A.cs"]);
    expect(projectBytes(root)).toEqual(before);
    expect((await revert(creation)).text).toBe("There was no change to revert.");
  });

  test("what git has stashed is not claimed, and is reverted once it is back", async () => {
    const root = makeProject({ "Assets/M/a.txt": "a", "Assets/b.txt": "b", "Assets/C/c.txt": "c" });
    git(root, "init");
    commitAll(root, "First");
    const { plan, revert } = engineFor(root);
    const before = projectBytes(root);
    const steps = [write("Assets/b.txt"), move("Assets/M", "Assets/M2"), remove("Assets/C"), write("Assets/N/n.txt")];
    const operation = await plan(...steps);
    git(root, "stash", "-u");
    const { reverted, kept } = await revert(operation);
    expect(reverted.toSorted()).toEqual([
      "Assets/C was already as it had been before",
      "Assets/C/c.txt was already as it had been before",
      "Assets/M2 was already back at Assets/M",
      "Assets/b.txt was already as it had been before",
    ]);
    expect(kept).toEqual([
      "Assets/N/n.txt: it has been moved or deleted since",
      "Assets/N: it has been moved or deleted since",
    ]);
    git(root, "stash", "pop");
    expect((await revert(operation)).complete).toBe(true);
    expect(projectBytes(root)).toEqual(before);
  });

  test("a file that one operation made and deleted again is not taken for one that somebody has moved", async () => {
    const { root, plan, revert } = engineFor(makeProject({ "Assets/b.txt": "b" }));
    const before = projectBytes(root);
    const operation = await plan(write("Assets/N/n.txt"), move("Assets/b.txt", "Assets/c.txt"), remove("Assets/N"));
    expect((await revert(operation)).kept).toEqual([]);
    expect(projectBytes(root)).toEqual(before);
  });

  test("a later operation that is reverted already is not named", async () => {
    const { root, plan, revert } = engineFor(makeProject({ "Assets/b.txt": "b" }));
    const first = await plan(write("Assets/b.txt", "first"));
    await revert(await plan(write("Assets/b.txt", "second")));
    writeFiles(root, { "Assets/b.txt": "theirs" });
    expect((await revert(first)).kept).toEqual(["Assets/b.txt: it has been changed since"]);
  });
});

describe("a file that stays keeps what it uses", () => {
  const guid = "5".repeat(32);
  const script = "Assets/Potions/PotionData.cs";
  const asset = "Assets/Potions/Small.asset";
  const assetText = (heal) =>
    `MonoBehaviour:\n  m_Script: {fileID: 11500000, guid: ${guid}, type: 3}\n  heal: ${heal}\n`;
  const scripts = [
    write("Assets/Potions/Potions.asmdef", "{}"),
    write("Assets/Potions/Kinds.cs", "public enum PotionKind { Red }"),
    write("Assets/Potions/Unused.cs", "public class Unused {}"),
    write(script, "public class PotionData : ScriptableObject { public PotionKind kind; }"),
  ];
  const between = move("Assets/b.txt", "Assets/c.txt");
  const made = write(asset, assetText(1));

  test.each([
    ["made after the script", [...scripts, made], write(asset, assetText(2))],
    ["made after a move", [...scripts, between, made], write(asset, assetText(2))],
    ["made before the script", [made, between, ...scripts], write(asset, assetText(2))],
    ["moved since", [...scripts, made], move(asset, "Assets/Small.asset")],
  ])("an asset %s keeps its script, and what the script needs to compile", async (_name, steps, { tool, args }) => {
    const { root, plan, change, revert, has, read } = engineFor(makeProject({ "Assets/b.txt": "b" }));
    const before = projectBytes(root);
    const operation = await plan(...steps);
    writeFiles(root, { [`${script}.meta`]: `fileFormatVersion: 2\nguid: ${guid}\n` });
    const later = await change(tool, args);

    const { notReverted } = await revert(operation);
    const why = Object.fromEntries(notReverted.map((kept) => [kept.what, kept.why]));
    expect(why[asset]).toContain(`operation ${later}`);
    expect(why[script]).toMatch(/Small\.asset stays, and uses it$/);
    expect(why["Assets/Potions/Kinds.cs"]).toBe(`${script} stays, and uses it`);
    expect(scripts.map((step) => has(step.args.path))).toEqual([true, true, false, true]);
    expect(read(`${script}.meta`)).toContain(guid);

    await revert(later);
    expect((await revert(operation)).complete).toBe(true);
    expect(projectBytes(root)).toEqual(before);
  });

  test("an asset that a later operation made keeps its script, and that operation is named", async () => {
    const { root, plan, revert, has } = engineFor(makeProject());
    const before = projectBytes(root);
    const operation = await plan(...scripts);
    writeFiles(root, { [`${script}.meta`]: `fileFormatVersion: 2\nguid: ${guid}\n` });
    const later = await plan(made);
    expect((await revert(operation)).kept).toContain(
      `${script}: ${asset} stays, and uses it (first revert the later run_plan, operation ${later})`,
    );
    expect(scripts.map((step) => has(step.args.path))).toEqual([true, true, false, true]);
    expect([(await revert(later)).kept, (await revert(operation)).kept]).toEqual([[], []]);
    expect(projectBytes(root)).toEqual(before);
  });

  test("a binary asset keeps what it refers to", async () => {
    const { root, plan, revert, has } = engineFor(makeProject());
    const operation = await plan(...scripts, made);
    const fields = struct("MonoBehaviour", "Base", pointer("m_Script", 11500000, 1));
    writeFiles(root, {
      [`${script}.meta`]: `fileFormatVersion: 2\nguid: ${guid}\n`,
      [asset]: serializedFile(22, [[114, 11400000, fields]], { guids: [guid] }),
    });
    expect((await revert(operation)).kept).toContain(`${script}: ${asset} stays, and uses it`);
    expect(scripts.map((step) => has(step.args.path))).toEqual([true, true, false, true]);
  });

  test("an asset that somebody has deleted keeps nothing", async () => {
    const { root, plan, revert, file, has } = engineFor(makeProject());
    const operation = await plan(...scripts, made);
    writeFiles(root, { [`${script}.meta`]: `fileFormatVersion: 2\nguid: ${guid}\n` });
    rmSync(file(asset));
    await revert(operation);
    expect(has(script)).toBe(false);
  });
});
