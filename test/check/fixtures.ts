import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../../src/library/index.ts";
import { doc, guid, withMetas, yaml } from "../assets/fixtures.ts";
import { afterThisFile } from "../support/clean-ups.ts";
import { makeProject } from "../support/project.ts";

/** A project's tools, called in this process. */
export function open(root, options = {}) {
  const engine = createEngine({ project: root, ...options });
  afterThisFile(() => engine.close());
  async function result(tool, args) {
    const answer = await engine.call(tool, args);
    if (answer.status !== "success") throw new Error(answer.text);
    return answer.result;
  }
  return {
    root,
    call: engine.call,
    result,
    check: (args) => result("check_project", args),
    /** Each finding as one line, without the objects' ids. */
    findings: async (args) =>
      (await result("check_project", args)).findings.map(
        ({ severity, kind, path, message }) => `${severity} ${kind} ${path}: ${message.replace(/ #[a-z]{11}/, "")}`,
      ),
    remove(...paths) {
      for (const path of paths)
        for (const end of ["", ".meta"]) rmSync(join(root, path + end), { recursive: true, force: true });
    },
    replace(path, from, to) {
      const text = readFileSync(join(root, path), "utf8");
      if (!text.includes(from)) throw new Error(`${path} does not hold ${from}`);
      writeFileSync(join(root, path), text.replace(from, to));
    },
  };
}

export const project = (files) => open(makeProject(withMetas(files)));

/** It makes the project a fresh clone, in which any unknown GUID may be a package's. */
export const absentPackage = { "Packages/manifest.json": '{ "dependencies": { "com.maker.kit": "1.0.0" } }' };

export const script = (name, body = "", base = "MonoBehaviour") =>
  `using UnityEngine;\nusing UnityEngine.Events;\nusing UnityEngine.Serialization;\npublic class ${name} : ${base}\n{\n${body}\n}\n`;

/** The lines of a UnityEvent. Each listener is [target, method, mode, declaring class, state]. */
export function event(field, ...listeners) {
  const calls = listeners.flatMap(([target, method, mode = 1, type = "", state = 2]) => [
    `    - m_Target: ${target}`,
    `      m_TargetAssemblyTypeName: ${type}`,
    `      m_MethodName: ${method}`,
    `      m_Mode: ${mode}`,
    `      m_CallState: ${state}`,
  ]);
  return [`${field}:`, "  m_PersistentCalls:", `    m_Calls:${calls.length > 0 ? "" : " []"}`, ...calls];
}

export const clip = (method, options = 0) =>
  yaml(
    doc(
      74,
      7400000,
      "AnimationClip",
      "m_Events:",
      "- time: 0",
      `  functionName: ${method}`,
      `  messageOptions: ${options}`,
    ),
  );

export const tagManager = (...tags) => ({
  "ProjectSettings/TagManager.asset": yaml(doc(78, 1, "TagManager", "tags:", ...tags.map((tag) => `- ${tag}`))),
});

export const buildSettings = (...scenes) => ({
  "ProjectSettings/EditorBuildSettings.asset": yaml(
    doc(
      1045,
      1,
      "EditorBuildSettings",
      "m_Scenes:",
      ...scenes.flatMap((path) => ["- enabled: 1", `  path: ${path}`, `  guid: ${guid(path)}`]),
    ),
  ),
});
