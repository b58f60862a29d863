import { createHash } from "node:crypto";
import { afterThisFile } from "../support/clean-ups.ts";
import { startRest } from "../support/entrances.ts";

export const guid = (name) => createHash("md5").update(name).digest("hex");
export const meta = (id, rest = "") => `fileFormatVersion: 2\nguid: ${id}\n${rest}`;
export const ref = (path, fileId = 2100000, type = 2) => `{fileID: ${fileId}, guid: ${guid(path)}, type: ${type}}`;
export const lfsPointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"ab".repeat(32)}\nsize 12345\n`;

/** The files with a `.meta` for each, and for each folder, whose GUID is `guid(path)`. */
export function withMetas(files) {
  const all = {};
  for (const [path, content] of Object.entries(files)) {
    all[path] = content;
    if (path.endsWith(".meta") || !path.startsWith("Assets/")) continue;
    const parts = path.split("/");
    for (let depth = 2; depth <= parts.length; depth++) {
      const part = parts.slice(0, depth).join("/");
      all[`${part}.meta`] ??= meta(guid(part), part === path ? "" : "folderAsset: yes\n");
    }
  }
  return all;
}

export const yaml = (...documents) => `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n${documents.join("")}`;

export function doc(classId, fileId, type, ...lines) {
  return `--- !u!${classId} &${fileId}\n${type}:\n${lines.map((line) => `  ${line}\n`).join("")}`;
}

/** A GameObject with the id `id`, and its Transform with the next. `components` are further ids. */
export function gameObject(id, name, { components = [], father = 0, children = [] } = {}) {
  const transform = BigInt(id) + 1n;
  const listed = [transform, ...components].map((component) => `- component: {fileID: ${component}}`);
  const kids =
    children.length > 0 ? ["m_Children:", ...children.map((kid) => `- {fileID: ${kid}}`)] : ["m_Children: []"];
  return (
    doc(1, id, "GameObject", "m_Component:", ...listed, `m_Name: ${name}`, "m_TagString: Untagged", "m_IsActive: 1") +
    doc(4, transform, "Transform", `m_GameObject: {fileID: ${id}}`, ...kids, `m_Father: {fileID: ${father}}`)
  );
}

export function behaviour(id, owner, script, ...lines) {
  const reference = script.startsWith("{") ? script : ref(script, 11500000, 3);
  return doc(114, id, "MonoBehaviour", `m_GameObject: {fileID: ${owner}}`, `m_Script: ${reference}`, ...lines);
}

/** Each change is [fileID in the source, property path, value, object reference]. */
export function instance(id, source, changes = []) {
  const lines = changes.flatMap(([target, path, value = "", object = "{fileID: 0}"]) => [
    `  - target: ${ref(source, target, 3)}`,
    `    propertyPath: ${path}`,
    `    value: ${value}`,
    `    objectReference: ${object}`,
  ]);
  const head = [
    "m_Modification:",
    "  m_TransformParent: {fileID: 0}",
    `  m_Modifications:${lines.length ? "" : " []"}`,
  ];
  const tail = ["  m_RemovedComponents: []", `m_SourcePrefab: ${ref(source, 100100000, 3)}`];
  return doc(1001, id, "PrefabInstance", ...head, ...lines, ...tail);
}

export const material = (name, ...lines) => yaml(doc(21, 2100000, "Material", `m_Name: ${name}`, ...lines));

/** A material that uses the asset at `path`. */
export const userOf = (path) => material("User", `m_Shader: ${ref(path, 4800000, 3)}`);

/** A REST server that ends with the test file. */
export async function serve(root, options) {
  const server = await startRest(root, options);
  afterThisFile(() => server.close());
  return server;
}
