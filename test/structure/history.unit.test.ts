/*
 * Structural edits that real Editors saved, made again on the file as it was before. The pairs come without their
 * scripts and source prefabs. So a script's component is attached with the fields that Unity saved, and a new instance
 * gets a source that has only its root.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { expect, test } from "vitest";
import { componentForms } from "../../src/backends/files/edit/forms/components.ts";
import { EditSession } from "../../src/backends/files/edit/session.ts";
import { EditSite } from "../../src/backends/files/edit/site.ts";
import { attach, builtInBody } from "../../src/backends/files/edit/structure/attach.ts";
import { createObject } from "../../src/backends/files/edit/structure/create-object.ts";
import { deleteParts } from "../../src/backends/files/edit/structure/delete-objects.ts";
import { isInherited, withReferences } from "../../src/backends/files/edit/structure/documents.ts";
import { moveObject } from "../../src/backends/files/edit/structure/move-object.ts";
import { childrenOf, handleOf } from "../../src/backends/files/edit/structure/siblings.ts";
import { child, entriesOf, itemsOf, textOf, UnityFile, YamlSource } from "../../src/formats/yaml/index.ts";
import { expandGiven } from "../../src/project/scene/loader.ts";
import { GameObject } from "../../src/project/scene/parts.ts";
import { toModification } from "../../src/project/scene/skim.ts";
import { parseObjectRef } from "../../src/scene/object-ref.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { hasHistory, historySet } from "../support/shared-data.ts";

const kinds =
  /^(object-(created|deleted)|(component|instance)-(added|removed)|component-removed-on-instance|reparented)$/;
const guid = "ab".repeat(16);

/** What a person or the layout sets along with such an edit. */
const poseFields = /^m_(Local(Position|Rotation|Scale|EulerAnglesHint)|Anchor|SizeDelta|Pivot|Layer$)/;

function openCase(folder, { id, path: originalPath, unity, inlineMappingsOnOneLine }) {
  const root = temporaryFolder();
  const path = `Assets/File${extname(originalPath)}`;
  const read = (side) => readFileSync(join(folder, id, side + extname(path)));
  writeFiles(root, {
    [path]: read("before"),
    "ProjectSettings/ProjectVersion.txt": `m_EditorVersion: ${unity}\n`,
    "ProjectSettings/EditorSettings.asset": `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!159 &1\nEditorSettings:\n  m_SerializeInlineMappingsOnOneLine: ${inlineMappingsOnOneLine}\n`,
  });
  const guids = new Map([[path, guid]]);
  const catalog = {
    root,
    absentPackages: [],
    guidOf: (one) => guids.get(one),
    pathOf: (wanted) => [...guids].find(([, one]) => one === wanted)?.[0],
    fileOf: (one) => (guids.has(one) ? join(root, one) : undefined),
    stampOf: (one) => one,
    paths: () => [...guids.keys()],
    resolve: (one) => one,
  };
  const after = expandGiven(catalog, new UnityFile(YamlSource.decode(path, read("after"))));
  const session = new EditSession(catalog, async () => undefined);
  /** Writes a prefab whose root has the fileIDs that Unity's instance overrides. */
  function sourceFor({ instance, fileId, transform }) {
    const source = `Assets/${instance.document.reference("m_SourcePrefab").guid}.prefab`;
    const isRect = instance.document.body.includes("m_Pivot.x");
    const rect = ["m_AnchorMin", "m_AnchorMax", "m_AnchoredPosition", "m_SizeDelta", "m_Pivot"];
    const lines = [
      "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:",
      `--- !u!1 &${fileId}\nGameObject:\n  m_Component:\n  - component: {fileID: ${transform.fileId}}\n  m_Name: Root`,
      `--- !u!${isRect ? 224 : 4} &${transform.fileId}\n${isRect ? "Rect" : ""}Transform:\n  m_GameObject: {fileID: ${fileId}}`,
      "  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}\n  m_LocalPosition: {x: 0, y: 0, z: 0}",
      "  m_Children: []\n  m_Father: {fileID: 0}\n  m_LocalEulerAnglesHint: {x: 0, y: 0, z: 0}",
      ...(isRect ? rect.map((field) => `  ${field}: {x: 0, y: 0}`) : []),
    ];
    writeFileSync(join(root, source), `${lines.join("\n")}\n`);
    guids.set(source, instance.document.reference("m_SourcePrefab").guid);
    return source;
  }
  return { session, path, after, sourceFor };
}

/** Makes the file hold the objects that `after` has. Returns Unity's fileID for each new one. */
async function replay({ session, path, after, sourceFor }) {
  const site = () => new EditSite(session, path);
  const before = session.view(path);
  const unitysIds = new Map();
  const ours = new Map();
  const own = (object) => object && session.view(path).objectOf(ours.get(handleOf(object)) ?? handleOf(object));
  const refOf = (object) => parseObjectRef(object ? `#${own(object).id}` : "/");
  const isNew = (fileId) => !before.yaml.document(fileId);
  const gone = before.objects
    .flatMap((object) => [object, ...object.attached])
    .filter(
      (part) => !isInherited(part) && !after.yaml.document(part instanceof GameObject ? handleOf(part) : part.fileId),
    );
  if (gone.length > 0) await deleteParts(site(), gone);

  for (const object of after.objects) {
    const [handle, { parent }] = [handleOf(object), object];
    const index = childrenOf(after, parent).indexOf(object);
    if (isNew(handle)) {
      const given = { name: object.name, prefab: object.instance && sourceFor(object) };
      const { id } = await createObject({ given, targets: parent ? [refOf(parent)] : [] }, site());
      const made = session.view(path).objects.find((one) => one.id === id);
      ours.set(handle, handleOf(made));
      unitysIds.set(handleOf(made), handle);
      if (!made.instance) unitysIds.set(made.transform.fileId, object.transform.fileId);
    }
    if (
      own(object).parent !== own(parent) ||
      childrenOf(session.view(path), own(parent)).indexOf(own(object)) !== index
    ) {
      await moveObject(
        { given: { index, keepLocal: true }, targets: [refOf(object)], newParent: refOf(parent) },
        site(),
      );
    }
    for (const { fileId, document, instance, isTransform } of object.attached) {
      if (instance || isTransform || !isNew(fileId)) continue;
      if (object.instance) throw Object.assign(new Error("Its prefab can't be read."), { code: "UNSUPPORTED" });
      const { classId, typeName } = document;
      const fields = withReferences(document.parse(), (target) => (site().file.document(target) ? target : "0"));
      const saved = { classId, typeName, fields: { ...fields, entries: fields.entries.slice(5) } };
      const isKnown = componentForms.has(typeName) && session.version.isAtLeast(2022, 3);
      unitysIds.set(attach(site(), own(object).fileId, isKnown ? builtInBody(site(), typeName) : saved), fileId);
    }
  }
  const [written] = session.writes();
  return { file: written ? new UnityFile(YamlSource.decode(path, written.after)) : before.yaml, unitysIds };
}

function plain(value) {
  if (value.kind === "scalar") return value.text;
  return value.kind === "list" ? value.items.map(plain) : value.entries.map(({ key, value }) => [key, plain(value)]);
}

/** The first way in which the files differ. Old documents must be equal, and new ones must have the same fields. */
function differenceOf({ file, unitysIds }, unitys, before) {
  const strippedKey = (document, ids) => {
    const instance = document.localId("m_PrefabInstance");
    return `${ids.get(instance) ?? instance} ${document.reference("m_CorrespondingSourceObject").fileId}`;
  };
  const stripped = new Map(
    unitys.documents.flatMap((one) => (one.stripped ? [[strippedKey(one, new Map()), one]] : [])),
  );
  for (const one of file.documents) {
    if (one.stripped && !before.document(one.fileId))
      unitysIds.set(one.fileId, stripped.get(strippedKey(one, unitysIds))?.fileId);
  }
  const idOf = (fileId) => unitysIds.get(fileId) ?? fileId;
  const matched = new Set(file.documents.map(({ fileId }) => idOf(fileId)));
  const lacking = unitys.documents.find(({ fileId }) => !matched.has(fileId));
  if (lacking) return `Unity also has a${lacking.stripped ? " stripped" : ""} ${lacking.typeName}`;
  for (const document of file.documents) {
    const theirs = unitys.document(idOf(document.fileId));
    if (!theirs) return `Unity has no such${document.stripped ? " stripped" : ""} ${document.typeName}`;
    const isNew = unitysIds.has(document.fileId);
    const fields = withReferences(document.parse(), idOf);
    const keysOf = (map) => entriesOf(map).map(({ key }) => key);
    // Unity's UI menu makes an object with a RectTransform, where create_game_object makes a Transform.
    const isRect = isNew && theirs.typeName === "RectTransform" && document.typeName === "Transform";
    if (!isRect && keysOf(fields).join() !== keysOf(theirs.parse()).join()) return `the fields of a ${theirs.typeName}`;
    for (const { key, value } of fields.entries) {
      const other = child(theirs.parse(), key);
      const isLink = /^(m_(Component|Children|Father|GameObject|RootOrder|SourcePrefab)|serializedVersion)$/.test(key);
      if (key === "m_Modification") {
        const overrides = (map) => itemsOf(child(map, "m_Modifications")).map(toModification);
        const named = ({ target, propertyPath, value }) =>
          `${target} ${propertyPath} ${propertyPath === "m_RootOrder" ? value : ""}`;
        const [mine, all] = [value, other].map((map) => overrides(map).map(named));
        const same = isNew ? all.filter((one) => mine.includes(one)) : all;
        if (mine.join() !== same.join()) return `the overrides of ${isNew ? "a new" : "an old"} instance`;
        const rest = (map) => JSON.stringify(plain(map).filter(([name]) => name !== "m_Modifications"));
        if (rest(value) !== rest(other)) return "the lists of an instance";
      } else if (other && (isNew ? isLink : !poseFields.test(key))) {
        const isSame = JSON.stringify(plain(value)) === JSON.stringify(plain(other));
        if (!isSame) return `${theirs.typeName}.${key}${textOf(other) === "-1" ? " is -1" : ""}`;
      }
    }
  }
  return undefined;
}

test.skipIf(!hasHistory)("structural edits give the documents that Unity saved", { timeout: 600_000 }, async () => {
  const folder = historySet("edits");
  const { cases } = JSON.parse(readFileSync(join(folder, "index.json"), "utf8"));
  const outcomes = { same: [], refused: [], different: [] };
  for (const one of cases.filter((each) => each.kinds.length === 1 && kinds.test(each.kinds[0]))) {
    const opened = openCase(folder, one);
    const before = opened.session.file(opened.path).original;
    try {
      const difference = differenceOf(await replay(opened), opened.after.yaml, before);
      outcomes[difference ? "different" : "same"].push(`${one.id} ${one.unity} ${one.kinds}: ${difference}`);
    } catch (error) {
      outcomes[error.code === "UNSUPPORTED" ? "refused" : "different"].push(`${one.id} ${one.kinds}: ${error.message}`);
    }
  }
  // docs/internals/testing.md explains those that differ.
  const counts = Object.values(outcomes).map((some) => some.length);
  expect(counts, outcomes.different.join("\n")).toEqual([108, 7, 12]);
  for (const refusal of outcomes.refused) expect(refusal).toContain("not on disk");
});
