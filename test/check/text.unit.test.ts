import { expect, test } from "vitest";
import { doc, withMetas, yaml } from "../assets/fixtures.ts";
import { makeProject } from "../support/project.ts";
import { open } from "./fixtures.ts";

const tagged = (count) =>
  yaml(
    ...Array.from({ length: count }, (_, n) => doc(1, n + 1, "GameObject", `m_Name: O${n}`, `m_TagString: Gone${n}`)),
  );

test("thirty like findings of one file fold, and that file alone shows them all", async () => {
  const tags = yaml(doc(78, 1, "TagManager", "tags: []"));
  const files = withMetas({ "Assets/Many.prefab": tagged(30), "Assets/Few.prefab": tagged(4) });
  const project = open(makeProject({ ...files, "ProjectSettings/TagManager.asset": tags }));
  const linesOf = async (args, name) =>
    (await project.call("check_project", args)).text.split("\n").filter((line) => line.startsWith(name));
  expect(await linesOf({}, "Assets/Many")).toHaveLength(3);
  expect(await linesOf({}, "27 more")).toHaveLength(1);
  expect(await linesOf({}, "Assets/Few")).toHaveLength(4);
  expect(await linesOf({ path: "Assets/Many.prefab" }, "Assets/Many")).toHaveLength(30);
  expect((await project.check({})).findings).toHaveLength(34);
});
