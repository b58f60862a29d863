/*
 * An FBX model as the prefab that Unity's importer makes of it: the same objects, names and fileIDs. Values that the
 * importer computes, such as positions, are left out. The text is only for reading: never write it over the file.
 */
import { byText, stemOf } from "../../common/asset-path.ts";
import { stringText } from "../string-text.ts";
import { listedObjects } from "../yaml/meta.ts";
import type { YamlNode } from "../yaml/nodes.ts";
import { UnreadableFile, YamlSource } from "../yaml/source.ts";
import { type FbxMesh, type FbxNode, type FbxScene, readFbxScene } from "./fbx-scene.ts";
import { type ImportSettings, importSettings } from "./import-settings.ts";
import { type ModelClass, ModelIds, modelClasses, rootName, rootPath } from "./model-ids.ts";

export interface ImportedModel {
  source: YamlSource;
  /** Further fileIDs by which files may name its objects, each with the id that the object has. */
  aliases: ReadonlyMap<string, string>;
}

const avatarFileId = "9000000";
/** Every id is a hash of a whole path, so a few long names high in a large model would take very long. */
const pathCharactersLimit = 20_000_000;

/** `importer` holds the settings from its `.meta`. Every fault is an `UnreadableFile`. */
export function importModel(path: string, bytes: Buffer, importer: YamlNode | undefined): ImportedModel {
  const scene = readFbxScene(path, bytes);
  const settings = importSettings(importer);
  if (settings.optimizeGameObjects) {
    throw new UnreadableFile(
      path,
      1,
      "binary",
      "Optimize Game Objects is on, so only Unity knows which objects remain.",
    );
  }
  const ids = new ModelIds(listedObjects(importer), settings.idsFromPaths);
  const text = new ModelWriter(path, settings, ids).write(scene);
  return { source: new YamlSource(path, text, "model"), aliases: ids.aliases };
}

class ModelWriter {
  readonly #documents: string[] = [];
  readonly #meshes = new Map<FbxMesh, string>();
  readonly #materials = new Map<string, string | undefined>();
  #pathCharacters = 0;

  constructor(
    private readonly path: string,
    private readonly settings: ImportSettings,
    private readonly ids: ModelIds,
  ) {}

  write({ topNodes, takes }: FbxScene): string {
    const { settings } = this;
    const name = stemOf(this.path);
    const [only] = topNodes.length === 1 && !settings.preserveHierarchy ? topNodes : [];
    // A lone node becomes the root, unless it is a skeleton's first bone.
    const root = only && only.kind !== "LimbNode" ? only : { name, kind: "Null", materials: [], children: topNodes };
    this.#node(root, rootPath, "0");
    if (settings.createsAvatar) this.#add("Avatar", avatarFileId, [nameLine(`${name}Avatar`)]);
    const clips: ImportSettings["clips"] = settings.clips.length > 0 ? settings.clips : takes.map((name) => ({ name }));
    for (const clip of settings.importClips ? clips : []) {
      this.#add("AnimationClip", clip.fileId ?? this.ids.ofAsset("AnimationClip", clip.name), [nameLine(clip.name)]);
    }
    return this.#documents.join("");
  }

  /** Returns the fileID of its Transform. */
  #node(node: FbxNode, path: string, father: string): string {
    this.#pathCharacters += path.length;
    if (this.#pathCharacters > pathCharactersLimit) {
      const reason = `the paths of the model's nodes are over the limit of ${pathCharactersLimit} characters in all.`;
      throw new UnreadableFile(this.path, 1, "limit", reason);
    }
    const isRoot = path === rootPath;
    const idOf = (type: ModelClass): string => this.ids.ofPart(type, isRoot ? rootName : node.name, path);
    const object = idOf("GameObject");
    const transform = idOf("Transform");
    const owner = `m_GameObject: {fileID: ${object}}`;
    const components = this.#components(node, isRoot).map(([type, ...fields]) =>
      this.#add(type, idOf(type), [owner, ...fields]),
    );
    this.#add("GameObject", object, [
      "m_Component:",
      ...[transform, ...components].map((fileId) => `- component: {fileID: ${fileId}}`),
      "m_Layer: 0",
      nameLine(isRoot ? stemOf(this.path) : node.name),
      "m_TagString: Untagged",
      "m_IsActive: 1",
    ]);
    const transforms = node.children.map((inner) => ({
      name: inner.name,
      fileId: this.#node(inner, `${path}/${inner.name}`, transform),
    }));
    if (this.settings.sortByName) transforms.sort((a, b) => byText(a.name.toLowerCase(), b.name.toLowerCase()));
    const children = `m_Children: [${transforms.map(({ fileId }) => `{fileID: ${fileId}}`).join(", ")}]`;
    return this.#add("Transform", transform, [owner, children, `m_Father: {fileID: ${father}}`]);
  }

  #components(node: FbxNode, isRoot: boolean): [ModelClass, ...fields: string[]][] {
    const { settings } = this;
    const { mesh, kind, children } = node;
    const components: [ModelClass, ...string[]][] = [];
    if (mesh) {
      const meshLine = `m_Mesh: {fileID: ${this.#mesh(mesh, node.name)}}`;
      const materials = this.#materialLines(node);
      if ((mesh.isSkinned && settings.importSkins) || (mesh.hasBlendShapes && settings.importBlendShapes)) {
        components.push(["SkinnedMeshRenderer", ...materials, meshLine]);
      } else components.push(["MeshFilter", meshLine], ["MeshRenderer", ...materials]);
      if (settings.addColliders) components.push(["MeshCollider", meshLine]);
    }
    if (kind === "Camera" && settings.importCameras) components.push(["Camera"]);
    if (kind === "Light" && settings.importLights) components.push(["Light"]);
    if (isRoot && settings.rootComponent) {
      const avatar = settings.createsAvatar ? [`m_Avatar: {fileID: ${avatarFileId}}`] : [];
      components.push([settings.rootComponent, ...avatar]);
    }
    if (kind === "LodGroup" || children.some(({ name }) => name.endsWith("_LOD0"))) components.push(["LODGroup"]);
    return components;
  }

  /** A mesh is named after the first node that shows it. */
  #mesh(mesh: FbxMesh, name: string): string {
    const fileId = this.#meshes.get(mesh) ?? this.#add("Mesh", this.ids.ofAsset("Mesh", name), [nameLine(name)]);
    this.#meshes.set(mesh, fileId);
    return fileId;
  }

  /** Several materials are ordered by the polygons that use them, which are not read, so only a lone one is listed. */
  #materialLines({ materials }: FbxNode): string[] {
    const references = (materials.length > 0 ? materials : ["No Name"]).map((name) => this.#material(name));
    return references.length === 1 && references[0] ? ["m_Materials:", `- ${references[0]}`] : [];
  }

  #material(name: string): string | undefined {
    if (!this.settings.embedsMaterials) return undefined;
    if (this.#materials.has(name)) return this.#materials.get(name);
    const remapped = this.settings.remappedMaterials.get(name);
    const reference = remapped?.guid
      ? `{fileID: ${remapped.fileId}, guid: ${stringText(remapped.guid)}, type: 2}`
      : `{fileID: ${this.#add("Material", this.ids.ofAsset("Material", name), [nameLine(name)])}}`;
    this.#materials.set(name, reference);
    return reference;
  }

  #add(type: ModelClass, fileId: string, fields: readonly string[]): string {
    this.#documents.push(`--- !u!${modelClasses[type]} &${fileId}\n${type}:\n  ${fields.join("\n  ")}\n`);
    return fileId;
  }
}

function nameLine(name: string): string {
  return `m_Name: ${stringText(name)}`;
}
