import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../support/project.ts";
import { gameObject, instance, tree, yamlAsset } from "./fixtures.ts";
import { serveFiles } from "./hierarchy-fixtures.ts";

const { project, hierarchy, errorOf } = await serveFiles({});

test("an edit, a removal and a return of a source show at once in what uses it", async () => {
  const part = "Assets/Part.prefab";
  writeFiles(project, {
    ...yamlAsset("Assets/Whole.prefab", instance(8, part)),
    ...yamlAsset("Assets/User.unity", instance(9, "Assets/Whole.prefab")),
  });
  for (const name of ["One", "Two"]) {
    expect(tree(await hierarchy("User"))).toEqual(["Missing Prefab"]);
    for (const version of [`${name} A`, `${name} B`]) {
      writeFiles(project, yamlAsset(part, gameObject(1, version)));
      expect(tree(await hierarchy("User"))).toEqual([version]);
    }
    rmSync(join(project, part));
  }
});

test("a cursor is refused once its list has changed", async () => {
  const save = (...ids) =>
    writeFiles(project, yamlAsset("Assets/Paged.unity", ...ids.map((id) => gameObject(id, `N${id}`))));
  save(10, 20, 30);
  const { nextCursor: cursor } = await hierarchy("Paged", { limit: 2 });
  expect(tree(await hierarchy("Paged", { cursor }))).toEqual(["N30"]);
  save(20, 30, 40);
  expect(await errorOf("Paged", { cursor })).toMatchObject({
    code: "INVALID_ARGUMENT",
    message: expect.stringContaining("changed"),
  });
  expect((await errorOf("Paged", { cursor: "2" })).code).toBe("INVALID_ARGUMENT");
});
