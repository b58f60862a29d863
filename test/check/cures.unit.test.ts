import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kindNotes } from "../../src/features/check/kinds.ts";
import { behaviour, gameObject, guid, meta, ref, yaml } from "../assets/fixtures.ts";
import { commitAll, git } from "../support/git.ts";
import { writeFiles } from "../support/project.ts";
import { absentPackage, buildSettings, clip, event, project, script, tagManager } from "./fixtures.ts";

const door = "Assets/Door.cs";
const scene = "Assets/Yard.unity";
const paint = "Assets/Paint.png";
const sound = {
  ...absentPackage,
  ...tagManager("Gate"),
  ...buildSettings(scene),
  [door]: script(
    "Door",
    "public int speed; public Object paint, swing; public UnityEvent opened; public void Open() {} void Creak() {}",
  ),
  [paint]: "",
  "Assets/Swing.anim": clip("Creak"),
  [scene]: yaml(
    gameObject(1, "Gate", { components: [3] }).replace("Untagged", "Gate"),
    behaviour(
      3,
      1,
      door,
      "speed: 3",
      `paint: ${ref(paint)}`,
      `swing: ${ref("Assets/Swing.anim", 7400000)}`,
      ...event("opened", ["{fileID: 3}", "Open"]),
    ),
  ),
};

/** Runs the command of the cure, with the path and the commit that the finding names. */
function restore({ root }, { message }) {
  const [, path, commit] = /points at (.+), which (?:was deleted in commit (\w+)|is in HEAD)/.exec(message);
  git(root, "restore", `--source=${commit ? `${commit}^` : "HEAD"}`, "--", path, `${path}.meta`);
}

function deleteAndCommit(game, path) {
  game.remove(path);
  commitAll(game.root);
}

const tags = "ProjectSettings/TagManager.asset";
const builds = "ProjectSettings/EditorBuildSettings.asset";

/** Each is a kind, what causes it, and a cure as the answer words it. */
const cures = [
  ["missingScript", (game) => deleteAndCommit(game, door), restore],
  ["missingScript", (game) => game.remove(door), restore],
  ["brokenReference", (game) => deleteAndCommit(game, paint), restore],
  [
    "brokenReference",
    async (game) => {
      await game.result("write_baseline");
      game.replace(scene, guid(paint), guid("in the absent package"));
    },
    (game) => game.result("write_baseline"),
  ],
  [
    "duplicateGuid",
    (game) => writeFiles(game.root, { "Assets/Copy.png": "", "Assets/Copy.png.meta": meta(guid(paint)) }),
    (game) => game.replace("Assets/Copy.png.meta", guid(paint), guid("other")),
  ],
  [
    "missingMeta",
    ({ root }) => rmSync(join(root, `${paint}.meta`)),
    ({ root }) => git(root, "restore", "--", `${paint}.meta`),
  ],
  [
    "orphanedMeta",
    (game) => writeFiles(game.root, { "Assets/Gone.png.meta": meta(guid("gone")) }),
    (game, { path }) => game.result("delete_assets", { paths: [path] }),
  ],
  [
    "orphanedMeta",
    (game) => writeFiles(game.root, { "Assets/Case.png": "", "Assets/Case.PNG.meta": meta(guid("case")) }),
    (game) => game.result("move_asset", { from: "Assets/Case.png", to: "Assets/Case.PNG" }),
  ],
  [
    "deadListener",
    (game) => game.replace(door, "Open()", "Unlock()"),
    (game) => game.replace(door, "void Creak", "void Open() {} void Creak"),
  ],
  [
    "deadListener",
    (game) => game.replace(door, "Open()", "Unlock()"),
    (game) =>
      game.result("set_properties", {
        scene,
        target: "Gate",
        component: "Door",
        properties: { opened: [{ target: "Gate::Door", method: "Unlock" }] },
      }),
  ],
  [
    "deadAnimationEvent",
    (game) => game.replace(door, "Creak", "Squeak"),
    (game) => game.replace(door, "void Squeak", "void Creak() {} void Squeak"),
  ],
  [
    "deadAnimationEvent",
    (game) => game.replace(door, "Creak", "Squeak"),
    (game) => game.replace("Assets/Swing.anim", "Creak", "Squeak"),
  ],
  [
    "undefinedTag",
    (game) => game.replace(tags, "- Gate", "- Portal"),
    (game) => game.result("set_properties", { target: tags, properties: { tags: ["Portal", "Gate"] } }),
  ],
  [
    "staleBuildScene",
    (game) => game.replace(builds, scene, "Assets/Old/Yard.unity"),
    (game, { message }) => {
      const [, field, path] = /^(\S+) is .*, but that scene is now at (.*)\.$/.exec(message);
      return game.result("set_properties", { target: builds, properties: { [field]: path } });
    },
  ],
  [
    "orphanedValue",
    (game) => game.replace(door, "speed", "pace"),
    (game) => game.replace(door, "public int pace", '[FormerlySerializedAs("speed")] public int pace'),
  ],
  ...[
    ["orphanedValue", "speed", "pace"],
    ["deadListener", "Open", "Unlock"],
    ["deadAnimationEvent", "Creak", "Squeak"],
  ].map(([kind, from, to]) => [
    kind,
    (game) => game.replace(door, from, to),
    (game) => game.result("migrate_member", { script: door, from, to }),
  ]),
];

test.each(cures)("the cure of %s works (%#)", async (kind, cause, cure) => {
  const game = project(sound);
  commitAll(game.root);
  await cause(game);
  const { result, text } = await game.call("check_project");
  expect(text).toMatch(new RegExp(`\nTo mend (\\w+ or )?${kind}`));
  await cure(
    game,
    result.findings.find((finding) => finding.kind === kind),
  );
  expect(await game.check({ strict: true })).toMatchObject({ findings: [], passed: true });
});

test("every kind that names a cure is tried", () => {
  const named = Object.keys(kindNotes).filter((kind) => kindNotes[kind].cure);
  expect([...new Set(cures.map(([kind]) => kind))].sort()).toEqual(named.sort());
});

test("a move of a built scene leaves no stale path for the check to find", async () => {
  const game = project(sound);
  await game.call("move_asset", { from: scene, to: "Assets/Field.unity" });
  expect(await game.findings({ path: "ProjectSettings" })).toEqual([]);
});
