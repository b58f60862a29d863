/*
 * The reader of Unity's binary scenes, prefabs and assets. It turns one into the text that Unity would have saved, so
 * that everything else reads both forms alike. That text is only for reading: never write it over the file.
 */
import { ByteReader } from "../byte-reader.ts";
import { fileHeader } from "../yaml/emit.ts";
import { fileSizeLimit, YamlSource } from "../yaml/source.ts";
import { ObjectWriter } from "./object-text.ts";
import { isSerializedFile, readSerializedFile } from "./serialized-file.ts";

export { isSerializedFile };

/** The description of a stripped object doesn't name its class, and the file may hold no other object that does. */
const strippedClasses = new Map([
  [1, "GameObject"],
  [4, "Transform"],
  [20, "Camera"],
  [23, "MeshRenderer"],
  [33, "MeshFilter"],
  [54, "Rigidbody"],
  [82, "AudioSource"],
  [95, "Animator"],
  [108, "Light"],
  [114, "MonoBehaviour"],
  [137, "SkinnedMeshRenderer"],
  [198, "ParticleSystem"],
  [212, "SpriteRenderer"],
  [223, "Canvas"],
  [224, "RectTransform"],
]);

/** A scene, prefab or asset in either form. Every fault is an `UnreadableFile`. */
export function decodeTextOrBinary(path: string, bytes: Buffer): YamlSource {
  return isSerializedFile(bytes)
    ? new YamlSource(path, binaryAsText(path, bytes), "binary")
    : YamlSource.decode(path, bytes);
}

/** For bytes of which `isSerializedFile` is true. */
export function binaryAsText(path: string, bytes: Buffer): string {
  const reader = new ByteReader(path, bytes);
  const file = readSerializedFile(reader);
  const writer = new ObjectWriter(reader, file);
  const classNames = new Map(strippedClasses);
  for (const { classId, stripped, tree } of file.objects) if (!stripped) classNames.set(classId, tree.type);

  let text = fileHeader;
  for (const object of file.objects) {
    const { classId, fileId, stripped } = object;
    const className = classNames.get(classId) ?? "Component";
    if (classId < 0 || !/^\w+$/.test(className)) throw reader.damaged(`the object ${fileId} has no class`);
    const lines = writer.lines(object);
    if (lines.reduce((length, line) => length + line.length + 3, text.length) > fileSizeLimit) {
      throw reader.fault("limit", `as text, the file is over the limit of ${fileSizeLimit / 2 ** 20} MiB.`);
    }
    const heading = `--- !u!${classId} &${fileId}${stripped ? " stripped" : ""}\n${className}:`;
    text += `${[heading, ...lines].join("\n  ")}\n`;
  }
  return text;
}
