/* On real projects, in memory: whatever is changed and then set again must give Unity's own bytes. */
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { idOf } from "../../src/backends/files/edit/find-object.ts";
import { revertOverrides } from "../../src/backends/files/edit/overrides/revert-overrides.ts";
import { EditSession } from "../../src/backends/files/edit/session.ts";
import { setProperties } from "../../src/backends/files/edit/set-properties.ts";
import { EditSite } from "../../src/backends/files/edit/site.ts";
import { ProjectFolders } from "../../src/common/folders.ts";
import { itemsOf, referenceOf, textOf, visitLeaves } from "../../src/formats/yaml/index.ts";
import { AssetIndex } from "../../src/project/index/asset-index.ts";
import { toModification } from "../../src/project/scene/skim.ts";
import { typeCatalogOf } from "../../src/project/scripts/script-index.ts";
import { parseFields } from "../../src/scene/given-value.ts";
import { bookkeeping } from "../../src/scene/inspection.ts";
import { parseObjectRef, topRef } from "../../src/scene/object-ref.ts";
import { parsePropertyPath } from "../../src/scene/property-path.ts";
import { corpusNames, corpusProject, hasCorpus } from "../support/corpus.ts";

/** docs/internals/testing.md has the figure for SCENEWARD_TRIES=5000. */
const tries = Number(process.env.SCENEWARD_TRIES ?? 300);
const triesInOneFile = 15;

const isKept = (path) =>
  bookkeeping.has(path.split(".")[0]) || /^(m_Script|m_Roots|references)\b|serializedVersion$/.test(path);

function set(session, scene, fileId, properties) {
  const edit = { given: { kind: "set", fileId }, scene, targets: [topRef], values: parseFields(properties) };
  return session.allOrNothing(() => setProperties(edit, new EditSite(session, scene)));
}

/** A value as set_properties takes it, or undefined for a reference to something that the corpus leaves out. */
function givenValue(session, node) {
  const { fileId, guid } = referenceOf(node) ?? {};
  if (fileId === undefined) return textOf(node);
  if (guid && !session.catalog.pathOf(guid) && !/^0{16}/.test(guid)) return undefined;
  return guid ? { fileID: fileId, guid } : { fileID: fileId };
}

function otherValue(path, value) {
  if (typeof value !== "string") return null;
  if (path === "m_TagString") return value === "Finish" ? "Respawn" : "Finish";
  return /^-?[\d.]/.test(value) && Number.isFinite(Number(value)) ? (value === "0" ? "1" : "0") : `${value}: é`;
}

/** The corpus has no scripts. Once its override is gone, a field that the prefab lacks is in no file, and is refused. */
function isShownBySource({ document }, path) {
  const anyElement = (one) => one.replace(/\[\d+\]/g, "[]");
  const paths = [];
  visitLeaves(document.parse(), (_leaf, one) => paths.push(anyElement(one)));
  const [, list, listener] = /^(.*)\.Array\.size$|^(\w+)\.m_PersistentCalls\./.exec(path) ?? [];
  if (listener) return document.field(listener) !== undefined;
  return paths.some((one) => (list ? one.startsWith(`${anyElement(list)}.Array.data`) : one === anyElement(path)));
}

/** Each gives the rest of its try, or undefined if what it picked can't be tried. */
const attempts = {
  async value(session, path, pick) {
    const document = pick(
      session.file(path).documents.filter(({ stripped, classId }) => !stripped && classId !== 1001),
    );
    const leaves = [];
    if (document) visitLeaves(document.parse(), (leaf, property) => isKept(property) || leaves.push([property, leaf]));
    const [property, leaf] = pick(leaves) ?? [];
    const value = leaf && givenValue(session, leaf);
    if (value === undefined || value.fileID === "0") return undefined;
    return async () => {
      await set(session, path, document.fileId, { [property]: otherValue(property, value) });
      const hasChanged = session.file(path).changedIds.length > 0;
      await set(session, path, document.fileId, { [property]: value });
      return hasChanged || `${property} did not change`;
    };
  },
  async override(session, path, pick) {
    const instance = pick([...session.view(path).instances.values()].filter(({ root }) => !root.unreadable));
    const picked = pick(itemsOf(instance?.document.field("m_Modifications", 2)));
    const { target, propertyPath, value: text, objectReference } = toModification(picked);
    const part = picked && instance.find(target);
    const refers = referenceOf(objectReference)?.fileId !== "0";
    const value = refers ? givenValue(session, objectReference) : text;
    if (!part?.isPresent || !part.document || value === undefined || propertyPath.startsWith("managedReferences"))
      return undefined;
    if (!isShownBySource(part, propertyPath)) return undefined;
    const edit = { targets: [parseObjectRef(idOf(part))], property: parsePropertyPath(propertyPath) };
    // Stale overrides, and the name and place of a root, can't be reverted.
    const facts = await session
      .allOrNothing(() => revertOverrides(edit, new EditSite(session, path)))
      .catch(() => undefined);
    if (!facts?.overrides.length) return undefined;
    return async () => {
      const fileId = BigInt.asIntN(64, part.key).toString();
      const again = (given) => set(session, path, fileId, { [propertyPath]: given });
      // In an override, an empty text and a null reference look the same.
      await (value === "" ? again("").catch(() => again(null)) : again(value));
      return true;
    };
  },
};

test.skipIf(!hasCorpus)("there and back restores Unity's bytes in 99% of tries", { timeout: 1_800_000 }, async () => {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: 7, numRuns: 60 * tries }).values();
  const pick = (items) => items[numbers.next().value % items.length];
  const projects = [];
  for (const name of corpusNames) {
    const index = await AssetIndex.open(new ProjectFolders(corpusProject(name).root));
    onTestFinished(() => index.close());
    const types = await typeCatalogOf(index, new AbortController().signal);
    const paths = index
      .paths()
      .filter((path) => /\.(unity|prefab|mat|asset)$/.test(path) && index.entryOf(path).size < 500_000);
    projects.push(...paths.map((path) => ({ index, types, path })));
  }
  const counts = { value: 0, override: 0 };
  const missed = [];
  while (counts.value + counts.override < tries) {
    const kind = counts.value <= counts.override ? "value" : "override";
    const { index, types, path } = pick(
      kind === "value" ? projects : projects.filter(({ path }) => /\.(unity|prefab)$/.test(path)),
    );
    for (let count = 0; count < triesInOneFile; count++) {
      const session = new EditSession(index, async () => types);
      const attempt = await attempts[kind](session, path, pick).catch((error) => {
        if (error.code !== "UNREADABLE_FILE") throw error;
      });
      if (!attempt) continue;
      counts[kind]++;
      const outcome = await attempt().catch((error) => error.message);
      const isRestored = outcome === true && session.writes().every(({ before, after }) => before.equals(after));
      if (!isRestored) missed.push(`${kind} in ${path}: ${outcome === true ? "other bytes" : outcome}`);
    }
  }
  if (process.env.SCENEWARD_TRIES) console.log(counts, missed);
  expect(missed.length / (counts.value + counts.override), missed.join("\n")).toBeLessThanOrEqual(0.01);
});
