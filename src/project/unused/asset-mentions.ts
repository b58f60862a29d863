import { extensionOf, isMeta } from "../../common/asset-path.ts";
import { systemCode } from "../../common/errors.ts";
import { binaryAsText, isSerializedFile } from "../../formats/binary/index.ts";
import {
  decodeLines,
  detached,
  fileSizeLimit,
  isLfsPointer,
  readBytes,
  startsAsBinary,
  UnreadableFile,
} from "../../formats/yaml/index.ts";
import { formatOf, isModel } from "../asset-types.ts";
import type { Entry } from "../index/file-tree.ts";
import { guidOffsets } from "../references/guid-tokens.ts";

/** Every way in which a file may point at an asset. It errs on the side of too many. */
export interface AssetMentions {
  guids: readonly string[];
  /** Paths, file names and shaders' names. */
  names: readonly string[];
  /** Of a `.asset` file: the GUIDs of its objects' scripts, and "" for an object that names none. */
  scripts?: readonly string[];
  /** Of a shader: the name by which `Shader.Find` knows it. */
  shaderName?: string;
  /** The file itself says that it is used, as an Addressables group or an asset bundle's member does. */
  isRoot?: boolean;
  /** Of a model's `.meta`: where Unity looks for its materials by name. */
  materialSearch?: "nearby" | "everywhere";
  /** Why its content can't be seen. */
  unread?: string;
}

const none: AssetMentions = { guids: [], names: [] };
const known = new WeakMap<Entry, AssetMentions>();
/** The other formats are compressed, or are converted by another program. */
const plainModels = [".fbx", ".obj", ".dae", ".ma"];
const fileName = /[^\p{Cc}"'<>|/\\()=:;,]{1,200}\.[a-z][a-z0-9]{1,13}\b/giu;
const imageEnding = /\.(?:png|jpe?g|tga|psd|tiff?|gif|bmp|exr|hdr|dds|mtl)\b/gi;

export function mentionsOf(entry: Entry): AssetMentions {
  try {
    const mentions = known.get(entry) ?? read(entry);
    known.set(entry, mentions);
    return mentions;
  } catch (error) {
    if (error instanceof UnreadableFile) return { ...none, unread: "binary" };
    const code = systemCode(error);
    if (code === undefined) throw error;
    return { ...none, unread: `can't be opened (${code})` };
  }
}

function read({ path, file, size, isFolder, immutable }: Entry): AssetMentions {
  const format = formatOf(path);
  if (isFolder || (format === "media" && !isModel(path))) return none;
  // A package from a registry can't know the project's file names, but its assets can name a GUID.
  if (immutable && format !== "serialized") return none;
  if (!format && !isMeta(path) && startsAsBinary(readBytes(file, Math.min(size, 8000)))) return none;
  if (size > fileSizeLimit) return { ...none, unread: `over ${fileSizeLimit / 2 ** 20} MiB` };
  const bytes = readBytes(file, size);
  if (isLfsPointer(bytes.toString("latin1", 0, 100))) return { ...none, unread: "a Git LFS pointer" };
  if (isModel(path)) return ofModel(path, bytes);
  const isBinary = format === "serialized" && isSerializedFile(bytes);
  if (!isBinary && startsAsBinary(bytes)) return format === "source" ? none : { ...none, unread: "binary" };
  const text = isBinary ? binaryAsText(path, bytes) : decodeLines(bytes);
  const plain = Buffer.from(text, "latin1");
  const guids = unique(guidOffsets(plain).map((at) => plain.toString("latin1", at, at + 32).toLowerCase()));
  if (isMeta(path)) return { ...ofMeta(text), guids };
  return { ...(text.startsWith("%YAML") || format === "serialized" ? ofUnityFile(path, text) : ofText(text)), guids };
}

function ofMeta(text: string): Omit<AssetMentions, "guids"> {
  const isRoot = /^ *assetBundleName: +(?!''|"")\S|^ *generateWrapperCode: 1/m.test(text);
  const importsMaterials = text.includes("\nModelImporter:") && !/(importMaterials|materialImportMode): 0/.test(text);
  const searches = importsMaterials && !text.includes("materialLocation: 1");
  const materialSearch = !searches ? undefined : text.includes("materialSearch: 2") ? "everywhere" : "nearby";
  return { names: pathsIn(text), isRoot, materialSearch };
}

function ofUnityFile(path: string, text: string): Omit<AssetMentions, "guids"> {
  if (extensionOf(path) !== ".asset") return { names: pathsIn(text) };
  const scripts = [...text.matchAll(/\n {2}m_Script: \{[^,}]*(?:,\s+guid: (\w{32}))?/g)].map(([, guid = ""]) => guid);
  return { names: pathsIn(text), scripts: unique(scripts), isRoot: text.includes("\n  m_SerializeEntries:") };
}

/** The values that hold a path. Unity breaks a long one at a space, and escapes one that is not ASCII. */
function pathsIn(yaml: string): string[] {
  const values = [...yaml.matchAll(/Assets\/.{0,500}(?:\n +(?!- )[^\s:][^\n:]{0,500}(?=\n|$)){0,5}/g)];
  const unescaped = (text: string): string =>
    text.replace(/\\u(\w{4})|\\x(\w\w)/g, (_, long, short) => String.fromCharCode(Number.parseInt(long ?? short, 16)));
  return unique(
    values.map(([value]) =>
      unescaped(value.replace(/\n +/g, " "))
        .replace(/''/g, "'")
        .replace(/["'\s]+$|".*$/g, ""),
    ),
  );
}

function ofText(text: string): Omit<AssetMentions, "guids"> {
  const quoted = [...text.matchAll(/"((?:[^"\\\n]|\\.){2,400})"/g)].map(([, value = ""]) => value);
  // Only a line with a dot can name a file, and a very long one is data.
  const lines = text.split("\n").filter((line) => line.length < 2000 && /\.[a-z]/i.test(line));
  const files = lines.flatMap((line) => line.match(fileName) ?? []);
  const shaderName = /^[ \t]*Shader\s*"([^"\n]+)"/m.exec(text)?.[1];
  const names = [...quoted, ...files, ...files.map((name) => name.slice(name.lastIndexOf(" ") + 1))];
  return { names: unique(names), shaderName: shaderName && detached(shaderName) };
}

/** A model names its textures by file name, and no GUID is written anywhere. */
function ofModel(path: string, bytes: Buffer): AssetMentions {
  if (!plainModels.includes(extensionOf(path))) return { ...none, unread: "a kind of model that is not read" };
  const names = [...bytes.toString("latin1").matchAll(imageEnding)].flatMap(({ 0: ending, index }) => {
    const before = bytes.toString("utf8", Math.max(0, index - 200), index);
    const name = (before.split(/[\p{Cc}"<>/\\:]/u).at(-1) ?? "") + ending;
    return [name, name.slice(name.indexOf(" ") + 1)];
  });
  return { guids: [], names: unique(names) };
}

function unique(texts: readonly string[]): string[] {
  return [...new Set(texts)].map(detached);
}
