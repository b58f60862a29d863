import { expect, test } from "vitest";
import { cli } from "../support/entrances.ts";
import { component, gameObject, instance, tree, yamlAsset } from "./fixtures.ts";
import { lamp, lampAndRoom, names, room, serveFiles, unreadable, unreadableFiles } from "./hierarchy-fixtures.ts";

/** Each prefab holds `copies` instances of the one before it. */
const chain = (name, length, copies) =>
  Object.assign(
    yamlAsset(`Assets/${name}0.prefab`, gameObject(1, "Leaf")),
    ...Array.from({ length }, (_, level) => {
      const inner = Array.from({ length: copies }, (_, at) =>
        instance(100 + at, `Assets/${name}${level}.prefab`, { parent: 2 }),
      );
      return yamlAsset(`Assets/${name}${level + 1}.prefab`, gameObject(1, "Branch"), ...inner);
    }),
  );

const { project, server, hierarchy, errorOf } = await serveFiles({
  ...lampAndRoom,
  ...unreadableFiles,
  ...names,
  ...yamlAsset(
    "Assets/Damaged.unity",
    gameObject(10, "Orphan", { parent: 404, components: [405] }),
    gameObject(20, "Hen", { parent: 31, children: [31, 406] }),
    gameObject(30, "Egg", { parent: 21, children: [21] }),
    component("Light", 30, 10),
  ),
  ...yamlAsset("Assets/A.prefab", gameObject(1, "A"), instance(5, "Assets/B.prefab", { parent: 2 })),
  ...yamlAsset("Assets/B.prefab", instance(5, "Assets/A.prefab")),
  ...chain("Deep", 70, 1),
  ...chain("Wide", 12, 90),
  ...yamlAsset(
    "Assets/Rope.unity",
    ...Array.from({ length: 4100 }, (_, at) => gameObject(10 + 2 * at, "Link", { parent: at && 9 + 2 * at })),
  ),
});

test.each(Object.entries(unreadable))("%s is refused with file, line and cause", async (path, [, cause, line]) => {
  const { code, message } = await errorOf(path);
  expect(code).toBe("UNREADABLE_FILE");
  expect(message).toMatch(new RegExp(`^${path}:${line}: .*${cause}`));
});

test("dangling, looping and repeated fileIDs hide no object, and each is warned of", async () => {
  const result = await hierarchy("Damaged");
  expect(tree(result)).toEqual(["Orphan", "Hen", " Egg"]);
  expect(result.warnings).toEqual(
    [/second object has the fileID 30/, /component 405/, /parent 404/, /own ancestor/].map((cause) =>
      expect.stringMatching(new RegExp(`^Assets/Damaged.unity:\\d+: .*${cause.source}`)),
    ),
  );
});

test.each([
  ["Assets/A.prefab", "UNREADABLE_FILE", /cycle: Assets\/A.prefab > Assets\/B.prefab > Assets\/A.prefab/],
  ["Deep70", "LIMIT_EXCEEDED", /limit of 64/],
  ["Wide12", "LIMIT_EXCEEDED", /Wide3.prefab expands to/],
  ["Rope", "LIMIT_EXCEEDED", /limit of 4096/],
  ["Assets/Flicker.cs", "INVALID_ARGUMENT", /neither a scene nor a prefab/],
  ["Untitled", "ASSET_NOT_FOUND", /Untitled/],
])("%s is refused", async (scene, code, message) => {
  expect(await errorOf(scene)).toMatchObject({ code, message: expect.stringMatching(message) });
});

test("the nesting limit is the same whatever is cached", async () => {
  expect((await hierarchy("Deep64", { maxDepth: 0 })).totalObjects).toBe(65);
  expect((await errorOf("Deep65")).code).toBe("LIMIT_EXCEEDED");
});

test("no bad file fails a search of all files", async () => {
  const { objects, warnings } = await server.result("find_game_objects", { name: "Tassel", everywhere: true });
  expect(objects.map(({ scene }) => scene)).toEqual([lamp, room]);
  for (const path of [...Object.keys(unreadable), "Assets/A.prefab", "Assets/Wide12.prefab", "Assets/Rope.unity"]) {
    expect(
      warnings.filter((warning) => warning.startsWith(`Not searched: ${path}`) || warning.includes(`cycle: ${path}`)),
    ).toHaveLength(1);
  }
});

test("no name can pass for another line, a depth or an id", async () => {
  const { stdout } = await cli(["get-hierarchy", "--project", project, "--scene", "Names", "--max-depth", "0"]);
  expect(
    stdout
      .replace(/ #[a-z]{11}(?= \+|$)/gm, "")
      .split("\n")
      .slice(1, 6),
  ).toEqual(["Menu +5", '"Fake\\nCamera #aaaaaaaaaaa [Camera]"', '"  Indented "', '"Line\\u2028Two"', '""']);
});
