import { type CommandContext, commandDefiners } from "../engine/command.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";
import type { EditorAccess } from "./editor/editor-access.ts";

/** A Unity project, as one Msg may use it. */
export interface ProjectContext extends CommandContext {
  readonly editor: EditorAccess;
  /** The index, with every write that had finished before this call. */
  assets(): Promise<AssetIndex>;
}

export const { defineRead, defineChange } = commandDefiners<ProjectContext>();
