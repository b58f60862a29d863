import { statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { realPathOrNothing } from "../common/file-probes.ts";
import { readJson } from "../common/json.ts";
import { plainPath } from "../common/plain-path.ts";

export const endpointFolder = join("Library", "Sceneward");
export const endpointName = "endpoint.json";

const openScene = z.object({
  path: z.string(),
  name: z.string(),
  dirty: z.boolean(),
  active: z.boolean(),
  prefabStage: z.boolean(),
});

// Most fields have fallbacks, since a package of another release must get as far as the handshake.
const endpointFile = z.object({
  status: z.enum(["listening", "reloading", "off"]).catch("listening"),
  port: z.number().int().min(0).max(65535).catch(0),
  pid: z.number().int().positive(),
  projectRoot: z.string(),
  token: z.string().catch(""),
  packageVersion: z.string().optional().catch(undefined),
  editorVersion: z.string().optional().catch(undefined),
  playing: z.boolean().catch(false),
  scenes: z.array(openScene).catch([]),
  /** Why it is off, when the user did not turn it off. */
  reason: z.string().optional().catch(undefined),
});

export type OpenScene = z.output<typeof openScene>;

/** What an Editor last wrote to endpoint.json. It proves nothing: the Editor may be gone, and the file may be a copy. */
export type Endpoint = z.output<typeof endpointFile> & {
  writtenAt: number;
  /** Differs after each write. The time alone may not: some file systems keep only seconds. */
  stamp: string;
};

export function readEndpoint(root: string): Endpoint | undefined {
  const file = join(root, endpointFolder, endpointName);
  const content = readJson(file);
  if (content === undefined) return undefined;
  const writtenAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  const { data } = endpointFile.safeParse(content);
  if (data === undefined || writtenAt === undefined) return undefined;
  return { ...data, writtenAt, stamp: `${writtenAt} ${data.status} ${data.port} ${data.pid}` };
}

/** Whether the Editor's path for its project is this project, or the path that the user declared for it. */
export function namesProject(endpoint: Endpoint, root: string, declaredRoot: string | undefined): boolean {
  if (declaredRoot !== undefined) return plainPath(endpoint.projectRoot) === plainPath(declaredRoot);
  const named = realPathOrNothing(endpoint.projectRoot);
  return named !== undefined && named === realPathOrNothing(root);
}
