import { afterAll } from "vitest";
import { startRest } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";
import {
  asset,
  behaviour,
  component,
  gameObject,
  instance,
  nested,
  stripped,
  unityYaml,
  yamlAsset,
} from "./fixtures.ts";

export const lamp = "Assets/Lamp.prefab";
export const room = "Assets/Room.prefab";
export const big = -8679921383154817000n;

/** A lamp whose root has a negative fileID, and a room with that lamp nested in it. */
export const lampAndRoom = {
  ...asset("Assets/Flicker.cs"),
  ...yamlAsset(
    lamp,
    gameObject(big, "Lamp", { children: [21, 11], components: [5, 6] }),
    component("Light", 5, big),
    behaviour("Assets/Flicker.cs", 6, big),
    gameObject(10, "Shade", { parent: big + 1n, children: [31] }),
    gameObject(20, "Bulb", { parent: big + 1n }),
    gameObject(30, "Tassel", { parent: 11 }),
  ),
  ...yamlAsset(
    room,
    gameObject(1, "Room", { children: [nested(7000, big + 1n), 4] }),
    gameObject(3, "Floor", { parent: 2, rect: true }),
    instance(7000, lamp, {
      parent: 2,
      overrides: [
        [big, "m_Name", "Desk Lamp"],
        [0, "m_Name", "Stale"],
        [999, "m_Name", "Stale"],
      ],
    }),
    stripped("Transform", nested(7000, big + 1n), 7000, lamp, big + 1n),
  ),
};

/** By path: the content, the cause that is reported, and its line. */
export const unreadable = {
  "Assets/Binary.prefab": ["\0\0\0\x16", "binary", 1],
  "Assets/Empty.prefab": ["", "empty", 1],
  "Assets/Pointer.prefab": ["version https://git-lfs.github.com/spec/v1\n", "LFS pointer", 1],
  "Assets/Merged.prefab": [unityYaml("<<<<<<< HEAD\n"), "merge.conflict", 3],
};

export const unreadableFiles = Object.assign(
  {},
  ...Object.entries(unreadable).map(([path, [content]]) => asset(path, content)),
);

/** A scene whose names could be taken for paths, ids or lines of an outline. */
export const names = yamlAsset(
  "Assets/Names.unity",
  gameObject(10, "Menu", { children: [21, 31, 41] }),
  gameObject(20, "Open/Close", { parent: 11, children: [51] }),
  gameObject(30, "Twin", { parent: 11, active: 0, children: [61] }),
  gameObject(40, "Twin", { parent: 11 }),
  gameObject(50, "environment", { parent: 21 }),
  gameObject(60, "Asleep", { parent: 31 }),
  gameObject(70, '"Fake\\nCamera #aaaaaaaaaaa [Camera]"'),
  gameObject(80, "'  Indented '"),
  gameObject(90, '"Line\\u2028Two"'),
  gameObject(100, ""),
);

/** Serves a project of these files until the test file ends. */
export async function serveFiles(files) {
  const project = makeProject(files);
  const server = await startRest(project);
  afterAll(() => server.close());
  return {
    project,
    server,
    hierarchy: (scene, args) => server.result("get_hierarchy", { scene, ...args }),
    errorOf: async (scene, args) => (await server.call("get_hierarchy", { scene, ...args })).error,
  };
}
