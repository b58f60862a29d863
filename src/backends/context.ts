import { type CommandContext, commandDefiners } from "../engine/command.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";
import type { TypeCatalog } from "../scene/type-catalog.ts";
import type { EditorAccess } from "./editor/editor-access.ts";

/** A Unity project, as one Msg may use it. */
export interface ProjectContext extends CommandContext {
  readonly editor: EditorAccess;
  /** The index, with every write that had finished before this call. */
  assets(): Promise<AssetIndex>;
  /** What the scripts declare, equally fresh. The first call reads every script, so ask only when it is needed. */
  types(): Promise<TypeCatalog>;
}

export const { defineRead, defineChange } = commandDefiners<ProjectContext>();
