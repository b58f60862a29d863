import { expect, test } from "vitest";
import { ProjectFolders } from "../../src/common/folders.ts";
import { AssetIndex } from "../../src/project/index/asset-index.ts";
import { loadExpanded } from "../../src/project/scene/loader.ts";
import { guid, instance, meta, withMetas, yaml } from "../assets/fixtures.ts";
import { makeProject } from "../support/project.ts";

const model = "Assets/Ship.fbx";
const row = (classId, fileId, name) => `  - first:\n      ${classId}: ${fileId}\n    second: ${name}\n`;

test.each([
  ["no table", "  internalIDToNameTable: []\n", ["919132149155446097", "-8679921383154817045"]],
  [
    "fileIDToRecycleName",
    "  fileIDToRecycleName:\n    100000: Mast\n    100002: //RootNode\n    11100000: //RootNode\n    400002: //RootNode\n",
    ["100002", "400002"],
  ],
  [
    "internalIDToNameTable",
    `  internalIDToNameTable:\n${row(1, 100000, "Mast")}${row(4, 400004, "//RootNode")}${row(1, 100004, "//RootNode")}`,
    ["100004", "400004"],
  ],
])("a model's root has the fileIDs that its .meta gives, with %s", async (_, table, expected) => {
  const root = makeProject(
    withMetas({
      [model]: "",
      [`${model}.meta`]: meta(guid(model), `ModelImporter:\n${table}`),
      "Assets/Main.unity": yaml(instance(5, model)),
    }),
  );
  const index = await AssetIndex.open(new ProjectFolders(root));
  const [object] = loadExpanded(index, "Assets/Main.unity").objects;
  await index.close();
  expect([object.fileId, object.transform.fileId]).toEqual(expected);
});
