import type { EditFacts, EditKind, ParsedEdit } from "../../../scene/scene-edit.ts";
import { applyOverrides } from "./overrides/apply-overrides.ts";
import { revertOverrides } from "./overrides/revert-overrides.ts";
import { setProperties } from "./set-properties.ts";
import type { EditSite } from "./site.ts";
import { addComponent } from "./structure/add-component.ts";
import { createObject } from "./structure/create-object.ts";
import { createPrefab } from "./structure/create-prefab.ts";
import { deleteObjects } from "./structure/delete-objects.ts";
import { duplicateObject } from "./structure/duplicate-object.ts";
import { moveObject } from "./structure/move-object.ts";

/** Changes the session's files, and tells what it did. If it throws, its changes are taken back. */
export type FileEdit<Kind extends EditKind> = (edit: ParsedEdit<Kind>, site: EditSite) => Promise<EditFacts>;

/** The edits that files can make. Any other kind needs the Editor. */
export const fileEdits: { [Kind in EditKind]?: FileEdit<Kind> } = {
  create: createObject,
  add: addComponent,
  set: setProperties,
  move: moveObject,
  duplicate: duplicateObject,
  delete: deleteObjects,
  createPrefab,
  revertOverrides,
  applyOverrides,
};
