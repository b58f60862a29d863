import { child, entriesOf, itemsOf, textOf, type YamlEntry, type YamlMap, type YamlNode } from "./nodes.ts";
import { YamlSource } from "./source.ts";
import { parsePlainYaml } from "./unity-file.ts";

/** An object that a `.meta` lists, so that it keeps its fileID from one import to the next. */
export interface ListedObject {
  classId: number;
  fileId: string;
  name: string;
}

/** A `.meta` file. Some vendors ship them with `//` lines for their linters, and those are read as comments. */
export function parseMeta({ path, text }: YamlSource): YamlMap {
  return parsePlainYaml(new YamlSource(path, text.replace(/^( *)\/\/(?= )/gm, "$1# ")));
}

/** The importer's name, such as "TextureImporter", and its settings. */
export function importerOf(meta: YamlMap): YamlEntry | undefined {
  return meta.entries.find(({ key }) => key.endsWith("Importer"));
}

/** From either of the tables that Unity has used. An entry stays there after its object has gone. */
export function listedObjects(importer: YamlNode | undefined): ListedObject[] {
  const newer = itemsOf(child(importer, "internalIDToNameTable")).map((item) => {
    const [first] = entriesOf(child(item, "first"));
    return {
      classId: Number(first?.key),
      fileId: textOf(first?.value) ?? "",
      name: textOf(child(item, "second")) ?? "",
    };
  });
  // These fileIDs are the class's number times 100000, plus a counter.
  const older = entriesOf(child(importer, "fileIDToRecycleName")).map(({ key, value }) => ({
    classId: Number(key.slice(0, -5)),
    fileId: key,
    name: textOf(value) ?? "",
  }));
  return [...newer, ...older].filter(({ fileId }) => /^-?\d{1,19}$/.test(fileId));
}
