import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { expect, test } from "vitest";
import { makeProject, writeFiles } from "../support/project.ts";
import { hasHistory, historySet } from "../support/shared-data.ts";
import { openProject } from "./support.ts";

/** In these, the commit holds more than Unity writes for the change, and a writer that keeps other bytes can't match. */
const notOnlyTheChange = {
  "MixedRealityToolkit-Unity-51faa7dc-0f20a9": "replaced as text, so not wrapped again",
  "MixedRealityToolkit-Unity-51faa7dc-9bc859": "replaced as text, so not wrapped again",
  "MixedRealityToolkit-Unity-a496c4b4-a32dbb": "replaced as text, so not wrapped again",
  "unity-explorer-a61c1419-c0d35b": "replaced as text: a built-in reference with an asset's GUID",
  "unity-explorer-f6b83a4c-c9f31e": "every reference was wrapped anew",
  "ubiq-6cd88e7e-214ff7": "documents were moved too",
  "unity-explorer-d43f5d4d-c56f15": "documents were moved too",
  "unity-renderer-ab9a77f8-a7992b": "documents were moved too",
  "unity-renderer-7e8b4f7e-ef42ff": "documents were moved too",
};

/** The cases come without scripts or other assets, so an empty file stands for each asset that a new value refers to. */
function standIns(value) {
  if (typeof value !== "object" || value === null) return {};
  if (!value.guid || value.type === "0") return Object.assign({}, ...Object.values(value).map(standIns));
  const path = `Assets/Used/${value.guid}.${value.type === "2" ? "asset" : "png"}`;
  return { [path]: "", [`${path}.meta`]: `fileFormatVersion: 2\nguid: ${value.guid}\n` };
}

const withoutVersions = (value) =>
  JSON.parse(JSON.stringify(value, (key, inner) => (key === "serializedVersion" ? undefined : inner)));

/** One set_properties for each object that changed. An overridden object is named by the id that its instance gives it. */
function stepsOf(path, changes) {
  const byObject = new Map();
  for (const { fileID, target, propertyPath, old, new: value } of changes) {
    const fileId = target ? `${(BigInt(fileID) ^ BigInt(target.fileID)) & (2n ** 63n - 1n)}` : fileID;
    const isCleared = typeof old === "object" && value === "";
    byObject.set(fileId, { ...byObject.get(fileId), [propertyPath]: isCleared ? null : withoutVersions(value) });
  }
  return [...byObject].map(([fileId, properties]) => ({
    tool: "set_properties",
    args: { target: path, fileId, properties },
  }));
}

test.skipIf(!hasHistory)(
  "97% of real changes to fields and existing overrides come out as Unity saved them, and the rest are refused",
  { timeout: 600_000 },
  async () => {
    const folder = historySet("edits");
    const cases = JSON.parse(readFileSync(join(folder, "index.json"), "utf8")).cases.filter(
      ({ pureFieldChange, changes }) =>
        pureFieldChange && changes.every(({ override = "changed" }) => override === "changed"),
    );
    const { root, call } = openProject(makeProject());
    const missed = [];
    for (const { id, path: named, unity, changes, inlineMappingsOnOneLine } of cases) {
      const path = `Assets/Case${extname(named)}`;
      const [before, after] = ["before", "after"].map((name) => readFileSync(join(folder, id, name + extname(named))));
      writeFiles(root, {
        ...standIns(changes.map((change) => change.new)),
        [path]: before,
        "ProjectSettings/ProjectVersion.txt": `m_EditorVersion: ${unity}\n`,
        "ProjectSettings/EditorSettings.asset": `--- !u!159 &1\nEditorSettings:\n  m_SerializeInlineMappingsOnOneLine: ${inlineMappingsOnOneLine ?? 0}\n`,
      });
      const { error } = await call("run_plan", { steps: stepsOf(path, changes) });
      if (!readFileSync(join(root, path)).equals(after))
        missed.push({ id, why: error?.message.split("\n")[1] ?? "other bytes" });
    }
    const others = missed.filter(({ id }) => !(id in notOnlyTheChange));
    expect(cases.length).toBeGreaterThan(100);
    // With no script, nothing says what the elements of an empty list are.
    expect(others.filter(({ why }) => !why.includes("what a new element"))).toEqual([]);
    expect(others.length / (cases.length - Object.keys(notOnlyTheChange).length)).toBeLessThanOrEqual(0.03);
  },
);
