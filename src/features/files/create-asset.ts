import { join } from "node:path";
import { needsFiles } from "../../backends/choose-edits.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { toWarnings } from "../../backends/editor/replies.ts";
import { writeNewAsset } from "../../backends/files/edit/assets/create-asset.ts";
import { openSession } from "../../backends/files/edit/run-edits.ts";
import { prepareFileWrites } from "../../backends/files/file-writes.ts";
import { admitPaths, pruneIfDue } from "../../backends/files/recording.ts";
import { folderLines, PlannedChanges } from "../../backends/planned-changes.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { confine, isThere, unityPathOf } from "../../project/files/confine.ts";
import { missingParents } from "../../project/files/tree.ts";
import { parseFields } from "../../scene/given-value.ts";
import type { EditOutcome } from "../../scene/scene-edit.ts";

export interface NewAsset {
  path: string;
  type: string;
  shader?: string;
  properties?: Record<string, unknown>;
}

export interface MadeAsset extends EditOutcome {
  path: string;
  guid: string;
  type: string;
}

export async function prepareAsset(args: NewAsset, context: ProjectContext): Promise<PreparedChange<MadeAsset>> {
  const { root } = context.folders;
  const { type, shader, properties = {} } = args;
  const file = await newAssetPath(args, context);
  if (await needsFiles(context)) return prepareAssetFile({ ...args, path: unityPathOf(root, file) }, context);
  return {
    async preview() {
      if (isThere(join(root, file))) throw new ScenewardError("ALREADY_EXISTS", `${file} already exists.`);
      const planned = PlannedChanges.of(context);
      planned?.checkKnown(file);
      planned?.addUnknown([file]);
      return {
        changes: [
          ...folderLines(context, missingParents(root, file)),
          `Create the ${type} ${file}`,
          ...Object.entries(properties).map(([name, value]) => `${name} = ${JSON.stringify(value)}`),
        ],
        unchecked: "Whether that type has these properties.",
      };
    },
    async apply() {
      const path = unityPathOf(root, file);
      const made = await context.editor.change("createAsset", {
        path,
        type,
        shader,
        properties: parseFields(properties),
      });
      await pruneIfDue(context);
      const warnings = toWarnings(made.warnings);
      return { path, guid: made.guid, type: made.type, source: "editor", ...(warnings.length > 0 && { warnings }) };
    },
  };
}

async function prepareAssetFile(args: NewAsset, context: ProjectContext): Promise<PreparedChange<MadeAsset>> {
  const { path, properties = {} } = args;
  const session = await openSession(context);
  const facts = await session.allOrNothing(() => writeNewAsset(session, { ...args, values: parseFields(properties) }));
  const { type, values, warnings = [] } = facts;
  const writes = await prepareFileWrites(context, { files: session.writes(), addsMetas: true });
  const guid = session.catalog.guidOf(path) ?? "";
  const result: MadeAsset = { path, guid, type, source: "files", ...(warnings.length > 0 && { warnings }) };
  return {
    durability: "write-ahead",
    async preview() {
      if (context.dryRun) context.dryRun.foresight.result = result;
      const { changes } = await writes.preview();
      return {
        changes: [
          ...changes.slice(0, -1),
          `Create the ${type} ${path}`,
          ...values.map(({ key, after }) => `${key} = ${JSON.stringify(after)}`),
        ],
        unchecked: warnings.join(" ") || undefined,
      };
    },
    async apply() {
      await writes.apply();
      return result;
    },
  };
}

async function newAssetPath({ path: typed, type }: NewAsset, context: ProjectContext): Promise<string> {
  const path = confine(context.folders.root, typed);
  const extension = /^(UnityEngine\.)?Material$/i.test(type) ? ".mat" : ".asset";
  if (!path.endsWith(extension) || path.startsWith("ProjectSettings/")) {
    const rule = "create_asset makes materials, which end in .mat, and ScriptableObjects, which end in .asset.";
    throw new ScenewardError("INVALID_ARGUMENT", `${rule} It can't make ${path} of the type ${type}.`, {
      next: "For one of those, give such a path in Assets or a package. Ask the user to make another kind in Unity.",
    });
  }
  await admitPaths(context, [path]);
  return path;
}
