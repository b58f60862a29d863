import { readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { diffTwoFiles } from "../../src/features/diff/two-files.ts";
import { temporaryFolder } from "../support/project.ts";
import { hasHistory, historySet } from "../support/shared-data.ts";

/** The kind that the diff must give for each kind of structural edit in the data. */
const structuralKinds = {
  "object-created": "added",
  "instance-added": "added",
  "object-deleted": "deleted",
  "instance-removed": "deleted",
  "component-added": "componentAdded",
  "component-added-on-instance": "componentAdded",
  "component-removed": "componentRemoved",
  "component-removed-on-instance": "componentRemoved",
  "removed-on-instance": "componentRemoved",
  renamed: "renamed",
  "override-name": "renamed",
  reparented: "moved",
  reordered: "reordered",
};

function listedValue(value) {
  if (Array.isArray(value)) return `${value.length} item${value.length === 1 ? "" : "s"}`;
  return value?.fileID ? `${value.fileID} ${value.guid}` : value;
}

const foundValue = (text, reference) => (reference ? `${reference.fileId} ${reference.guid}` : text);

/** An override writes an empty string and a null reference alike. */
const line = (...parts) => JSON.stringify(parts.map((part) => (part === "0 undefined" ? "" : (part ?? null))));

/** The data lists a reordering only where it was the one edit, so this looks for one in the text. */
function hasNewOrder(...files) {
  const [old, fresh] = files.map((file) =>
    [...readFileSync(file, "utf8").matchAll(/m_(?:Children|Roots):((?:\s+- \{fileID: -?\d+\})+)/g)].map(([, list]) =>
      list.match(/-?\d+/g),
    ),
  );
  return fresh.some((ids) =>
    old.some(
      (others) => ids.filter((id) => others.includes(id)).join() !== others.filter((id) => ids.includes(id)).join(),
    ),
  );
}

describe.skipIf(!hasHistory)("edits that real Editors wrote", () => {
  test("the diff names every listed change and nothing else, and the kind of every structural one", async () => {
    const folder = historySet("edits");
    const { cases } = JSON.parse(readFileSync(join(folder, "index.json"), "utf8"));
    expect(cases.length).toBeGreaterThan(100);
    for (const { id, path, kinds, changes, reparent, addedDocuments, removedDocuments, pureFieldChange } of cases) {
      const [before, after] = ["before", "after"].map((name) => join(folder, id, name + extname(path)));
      const [file] = (await diffTwoFiles({ before, after }, undefined)).files;
      const values = file.changes
        .filter(({ property }) => property !== undefined)
        .map((it) =>
          line(
            it.fileId,
            it.target,
            it.property,
            foundValue(it.old, it.oldReference),
            foundValue(it.new, it.newReference),
          ),
        );
      const listed = [...changes, ...reparent].map((it) =>
        line(it.fileID, it.target?.fileID, it.propertyPath, listedValue(it.old), listedValue(it.new)),
      );
      expect.soft(values.sort(), id).toEqual(listed.sort());

      const structural = file.changes.filter(({ kind }) => kind !== "changed");
      const wanted = new Set(kinds.flatMap((kind) => structuralKinds[kind] ?? []));
      if (hasNewOrder(before, after)) wanted.add("reordered");
      expect.soft(new Set(structural.map(({ kind }) => kind)), id).toEqual(wanted);
      if (pureFieldChange) expect.soft(file.changes.length, id).toBe(changes.length);
      for (const { kind, fileId, override } of structural) {
        if (override) continue;
        if (kind === "added" || kind === "componentAdded") expect.soft(addedDocuments, id).toContain(fileId);
        if (kind === "deleted" || kind === "componentRemoved") expect.soft(removedDocuments, id).toContain(fileId);
      }
    }
  }, 120_000);
});

describe.skipIf(!hasHistory)("whole commits that real people made", () => {
  test("one side of a merge can be compared with its base, and the other direction mirrors that", async () => {
    const folder = historySet("merges");
    const { cases } = JSON.parse(readFileSync(join(folder, "index.json"), "utf8"));
    const sample = cases.filter((_, index) => index % 6 === 0);
    expect(sample.length).toBeGreaterThan(30);
    for (const { id, path } of sample) {
      const [base, ours] = ["base", "ours"].map((name) => join(folder, id, name + extname(path)));
      const valuesOf = async (before, after, sides) => {
        const [file] = (await diffTwoFiles({ before, after }, undefined)).files;
        expect(file.notCompared, id).toBeUndefined();
        const values = file.changes.filter(({ property }) => property !== undefined);
        // A material's property has the index that it has in the newer file.
        const nameOf = ({ property }) => property.replace(/^(m_SavedProperties.*?)\[\d+\]/, "$1");
        return values
          .map((it) =>
            line(
              it.fileId,
              it.target,
              nameOf(it),
              ...sides.map((side) => foundValue(it[side], it[`${side}Reference`])),
            ),
          )
          .sort();
      };
      expect.soft(await valuesOf(base, ours, ["old", "new"]), id).toEqual(await valuesOf(ours, base, ["new", "old"]));
    }
  }, 120_000);
});

describe.skipIf(!hasHistory)("binary files", () => {
  test("one is compared with another by object, and never with its text form", async () => {
    const folder = join(historySet("binary"), "Moonscraper-Chart-Editor-a1d112d2-4e9470");
    const before = join(folder, "binary.prefab");
    const bytes = readFileSync(before);
    bytes.write("Sung", bytes.indexOf("Song Properties"));
    const after = join(temporaryFolder(), "edited.prefab");
    writeFileSync(after, bytes);
    const { changes } = (await diffTwoFiles({ before, after }, undefined)).files[0];
    expect(changes).toMatchObject([
      { old: expect.stringContaining("Song Pro"), new: expect.stringContaining("Sung Pro") },
    ]);
    const [mixed] = (await diffTwoFiles({ before, after: join(folder, "text.prefab") }, undefined)).files;
    expect(mixed.notCompared).toContain("binary");
  });
});
