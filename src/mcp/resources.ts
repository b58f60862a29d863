import {
  ProtocolError,
  ProtocolErrorCode,
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
  type ResourceTemplateType,
} from "@modelcontextprotocol/server";
import { orUndefined } from "../common/errors.ts";
import type { Answer } from "../engine/operation.ts";

const mimeType = "text/plain";
const scenePrefix = "sceneward://hierarchy/";

const views = [
  { name: "hierarchy", tool: "get_hierarchy", description: "The GameObjects of what is open in the Editor." },
  { name: "console", tool: "get_console_logs", description: "The Console's newest entries." },
  { name: "state", tool: "ping", description: "The Editor's state, versions and open scenes." },
].map((view) => ({ ...view, uri: `sceneward://${view.name}` }));

export const resources: Resource[] = views.map(({ uri, name, description }) => ({ uri, name, description, mimeType }));

export const resourceTemplates: ResourceTemplateType[] = [
  {
    uriTemplate: `${scenePrefix}{+scene}`,
    name: "scene-hierarchy",
    description: "The GameObjects of one scene or prefab, by its asset path.",
    mimeType,
  },
];

function callFor(uri: string): { tool: string; args: object } {
  const view = views.find((candidate) => candidate.uri === uri);
  if (view !== undefined) return { tool: view.tool, args: {} };
  const scene = orUndefined(() => decodeURIComponent(uri.slice(scenePrefix.length)));
  if (!uri.startsWith(scenePrefix) || scene === undefined) throw new ResourceNotFoundError(uri);
  return { tool: "get_hierarchy", args: { scene } };
}

/** A resource is a tool's default answer, so reading one is gated and journaled as that call. */
export async function readResource(
  uri: string,
  call: (tool: string, args: object) => Promise<{ answer: Answer; text: string }>,
): Promise<ReadResourceResult> {
  const { tool, args } = callFor(uri);
  const { answer, text } = await call(tool, args);
  if (answer.error === undefined) return { contents: [{ uri, mimeType, text }] };
  if (answer.error.code === "ASSET_NOT_FOUND") throw new ResourceNotFoundError(uri, text);
  const invalid = answer.error.code === "INVALID_ARGUMENT";
  throw new ProtocolError(invalid ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError, text);
}
