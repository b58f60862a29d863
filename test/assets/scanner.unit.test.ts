import fc from "fast-check";
import { expect, test } from "vitest";
import { DocumentFinder, findDocuments } from "../../src/project/references/document-table.ts";
import { guidOffsets } from "../../src/project/references/guid-tokens.ts";
import { scanFile } from "../../src/project/references/scan-file.ts";
import { SiteReader } from "../../src/project/references/site-reader.ts";
import { behaviour, gameObject, instance, ref, yaml } from "./fixtures.ts";

test("the skipping search finds exactly the words that a regex finds", () => {
  const hex = (length) => fc.string({ unit: fc.constantFrom(..."09afAF"), minLength: length, maxLength: length });
  const piece = fc.oneof(hex(32), hex(31), hex(1), fc.constantFrom(" ", "\n", "x", "_", ", guid: ", "é"));
  const property = fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
    const text = pieces.join("");
    expect(guidOffsets(Buffer.from(text, "latin1"))).toEqual(
      [...text.matchAll(/\b[0-9a-f]{32}\b/gi)].map(({ index }) => index),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("no damage to a file makes scanning or describing it fail", () => {
  const text = yaml(
    gameObject(1, "A", { components: [3] }),
    behaviour(
      3,
      1,
      "Script",
      "on:",
      "  m_Calls:",
      "  - m_Target: {fileID: 3}",
      "    m_MethodName: Go",
      `list:\n  - ${ref("B")}`,
    ),
    instance(4, "Prefab", [
      [1, "m_Name", "N"],
      [2, "a.m_PersistentCalls.m_Calls.Array.data[0].m_MethodName", "Go", ref("B")],
    ]),
    `--- !u!1 &5 stripped\nGameObject:\n  m_CorrespondingSourceObject: ${ref("Prefab")}\n  m_PrefabInstance: {fileID: 4}\n`,
    behaviour(6, 5, "Script"),
  );
  const edit = fc.tuple(
    fc.nat(text.length),
    fc.nat(60),
    fc.constantFrom("", "\n", "\r", "-", "x", "'", '"\\', "- - ", "--- !u!", "{", "é"),
  );
  const property = fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
    const damaged = edits.reduce((rest, [at, length, put]) => rest.slice(0, at) + put + rest.slice(at + length), text);
    const facts = scanFile("Assets/A.unity", Buffer.from(damaged), 100);
    const bytes = Buffer.from(facts.converted ? damaged.replace(/\r\n?/g, "\n") : damaged);
    const reader = new SiteReader({}, facts, bytes);
    for (const [guid, [, ...offsets]] of Object.entries(facts.references)) {
      for (const offset of offsets) {
        expect(bytes.toString("latin1", offset, offset + 32)).toBe(guid);
        reader.siteAt(offset);
      }
    }
    for (const { offset } of facts.calls) reader.siteAt(offset);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("documents whose fileIDs have one hash are told apart, however often they are sought", () => {
  const fileIds = ["1", "-2", "1", "3"];
  const text = fileIds.map((fileId) => `--- !u!1 &${fileId}\nGameObject:\n`).join("");
  const table = findDocuments(Buffer.from(text));
  table.idHashes[1] = table.idHashes[3];
  const finder = new DocumentFinder(table, (start, end) => text.slice(start, end));
  for (let round = 0; round < 50; round++) {
    expect(["1", "3", "4"].map((fileId) => finder.find(fileId))).toEqual([0, 3, undefined]);
  }
});
