/*
 * The reader of Unity's YAML.
 *
 *   const file = UnityFile.read("Assets/Door.prefab", absolutePath);
 *   for (const document of file.documents) referenceOf(document.field("m_Script"));
 *   const meta = parsePlainYaml(YamlSource.read("Assets/Door.prefab.meta", absolutePath));
 *   file.source.lineAt(node.offset);
 *
 * The writer is in editable-file.ts, which only code that writes loads.
 */
export * from "./nodes.ts";
export * from "./source.ts";
export * from "./source-bytes.ts";
export { gameObjectClass, prefabInstanceClass, UnityDocument } from "./unity-document.ts";
export { parsePlainYaml, UnityFile } from "./unity-file.ts";
export * from "./values.ts";
