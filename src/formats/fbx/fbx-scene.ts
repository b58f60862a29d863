import { UnreadableFile } from "../yaml/source.ts";
import { type FbxRecord, readFbxRecords } from "./records.ts";

/** What an FBX file holds, before Unity imports it. */
export interface FbxScene {
  topNodes: FbxNode[];
  /** The names of its animations. */
  takes: string[];
}

export interface FbxNode {
  name: string;
  /** Such as "Mesh", "Null", "LimbNode", "Camera" or "Light". */
  kind: string;
  mesh?: FbxMesh;
  materials: string[];
  children: FbxNode[];
}

/** Nodes that show one mesh share this object. */
export interface FbxMesh {
  isSkinned: boolean;
  hasBlendShapes: boolean;
}

interface FbxObject {
  record: string;
  name: string;
  kind: string;
  /** What is connected to it, in the file's order. */
  parts: FbxObject[];
}

const nodeLimit = 100_000;
const depthLimit = 500;

export function readFbxScene(path: string, bytes: Buffer): FbxScene {
  const records = readFbxRecords(path, bytes);
  const { top, objects } = connect(records);
  if (objects.length === 0) throw new UnreadableFile(path, 1, "damaged", "the model holds no objects.");
  const meshes = new Map<FbxObject, FbxMesh>();
  const seen = new Set<FbxObject>();

  function meshOf(model: FbxObject): FbxMesh | undefined {
    if (model.kind !== "Mesh") return undefined;
    // Before FBX 7 a node holds its geometry itself.
    const geometry = model.parts.find(({ record }) => record === "Geometry") ?? model;
    const has = (kind: string): boolean =>
      geometry.parts.some((part) => part.record === "Deformer" && part.kind === kind);
    const mesh = meshes.get(geometry) ?? { isSkinned: has("Skin"), hasBlendShapes: has("BlendShape") };
    meshes.set(geometry, mesh);
    return mesh;
  }

  function childrenOf(parent: FbxObject, depth: number): FbxNode[] {
    return parent.parts.flatMap((model) => {
      if (model.record !== "Model" || seen.has(model)) return [];
      if (seen.add(model).size > nodeLimit || depth > depthLimit) {
        const reason = `the model is over the limit of ${nodeLimit} nodes or ${depthLimit} levels.`;
        throw new UnreadableFile(path, 1, "limit", reason);
      }
      const { name, kind, parts } = model;
      const materials = parts.filter(({ record }) => record === "Material").map((material) => material.name);
      return { name, kind, mesh: meshOf(model), materials, children: childrenOf(model, depth + 1) };
    });
  }

  const stacks = objects.filter(({ record }) => record === "AnimationStack").map(({ name }) => name);
  const takes = records.flatMap(({ name, values }) => (name === "Take" ? (values[0] ?? []) : []));
  return { topNodes: childrenOf(top, 0), takes: [...new Set([...stacks, ...takes])] };
}

function connect(records: readonly FbxRecord[]): { top: FbxObject; objects: FbxObject[] } {
  const top: FbxObject = { record: "", name: "", kind: "", parts: [] };
  const byId = new Map<string, FbxObject>();
  for (const { section, name: record, values } of records) {
    const [id] = values;
    if (section !== "Objects" || id === undefined) continue;
    // Before FBX 7 an object has no number, and is known by its name.
    const [fullName = "", kind = ""] = id.includes("::") ? values : values.slice(1);
    byId.set(id, { record, name: fullName.replace(/^\w*::/, ""), kind, parts: [] });
  }
  for (const { section, values } of records) {
    const [kind, partId = "", ownerId = ""] = values;
    const part = section === "Connections" && kind === "OO" ? byId.get(partId) : undefined;
    const owner = ownerId === "0" || ownerId === "Model::Scene" ? top : byId.get(ownerId);
    if (part) owner?.parts.push(part);
  }
  return { top, objects: [...byId.values()] };
}
