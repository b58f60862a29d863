/* What each fast path must give, worked out by the parser alone. The tests and the benchmark compare with these. */
import {
  child,
  itemsOf,
  parsePlainYaml,
  referenceOf,
  textOf,
  UnityFile,
  visitLeaves,
  YamlSource,
} from "../../src/formats/yaml/index.ts";

export const parseFile = (path, bytes) => new UnityFile(YamlSource.decode(path, bytes));

export function metaByParser(file) {
  const fields = parsePlainYaml(YamlSource.read(file, file));
  let refers = false;
  visitLeaves(fields, (leaf) => {
    refers ||= child(leaf, "guid") !== undefined;
  });
  const labels = itemsOf(child(fields, "labels")).map(textOf).filter(Boolean);
  return {
    guid: textOf(child(fields, "guid"))?.toLowerCase(),
    folder: ["yes", "true", "1"].includes(textOf(child(fields, "folderAsset"))) || undefined,
    refers: refers || undefined,
    labels: labels.length > 0 ? labels : undefined,
  };
}

/** Where an instance names its source again. The index counts these only if nothing else uses the source. */
const repeatsSource =
  /^m_(CorrespondingSource|PrefabParent)Object$|^m_Modification\.m_(Modifications\.Array\.data\[\d+\]\.target|Removed\w+\.Array\.data\[\d+\]|Added\w+\.Array\.data\[\d+\]\.targetCorrespondingSourceObject)$/;

/** By GUID, the property path of each reference to it, in the file's order. An override gives its propertyPath. */
export function referencesByParser(file) {
  const uses = {};
  const repeats = {};
  for (const document of file.documents) {
    const fields = document.parse();
    const overrides = itemsOf(child(fields, "m_Modification", "m_Modifications"));
    visitLeaves(fields, (leaf, path) => {
      // The build's scene list has bare GUIDs under this key.
      const bare = /(^|\.)guid$/.test(path) && /^(?!0+$)[0-9a-f]{32}$/.test(textOf(leaf)) ? leaf.text : undefined;
      const guid = referenceOf(leaf)?.guid ?? bare;
      if (!guid) return;
      const index = /^m_Modification\.m_Modifications\.Array\.data\[(\d+)\]\.objectReference$/.exec(path)?.[1];
      if (repeatsSource.test(path)) repeats[guid] ??= [path];
      else {
        uses[guid] ??= [];
        uses[guid].push(textOf(child(overrides[index], "propertyPath")) ?? path);
      }
    });
  }
  return { ...repeats, ...uses };
}

/** Each UnityEvent entry that has a method, written out or in overrides, and then each animation event. */
export function eventCallsByParser(file) {
  const calls = [];
  for (const document of file.documents) {
    if (!document.body.includes("m_MethodName")) continue;
    const fields = document.parse();
    const entries = new Map();
    function note(owner, path, reference, text) {
      const [, entry, field] = /^(.*m_Calls.*\])\.m_(Target|TargetAssemblyTypeName|MethodName)$/.exec(path) ?? [];
      const key = `${owner} ${entry}`;
      if (entry)
        entries.set(key, { ...entries.get(key), [field]: field === "Target" ? referenceOf(reference) : textOf(text) });
    }
    visitLeaves(fields, (leaf, path) => note("", path, leaf, leaf));
    for (const item of itemsOf(child(fields, "m_Modification", "m_Modifications"))) {
      const owner = referenceOf(child(item, "target")).fileId;
      note(owner, textOf(child(item, "propertyPath")), child(item, "objectReference"), child(item, "value"));
    }
    for (const { Target, TargetAssemblyTypeName, MethodName } of entries.values()) {
      if (!MethodName) continue;
      calls.push({
        method: MethodName,
        targetId: Target?.guid && Target.fileId,
        target: Target?.guid ?? file.document(Target?.fileId)?.reference("m_Script")?.guid,
        targetClass: TargetAssemblyTypeName?.split(",")[0].split(".").at(-1) || undefined,
      });
    }
  }
  const clips = file.documents.filter(({ typeName }) => typeName === "AnimationClip");
  const functions = clips.flatMap((clip) => itemsOf(clip.field("m_Events")).map((item) => child(item, "functionName")));
  return [...calls, ...functions.flatMap((name) => (textOf(name) ? { method: textOf(name), kind: "animation" } : []))];
}
