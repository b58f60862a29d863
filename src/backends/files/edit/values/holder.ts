import type { Part } from "../../../../project/scene/parts.ts";
import type { SerializedFields } from "../../inspect/fields.ts";
import type { EditedField } from "./edited-field.ts";
import type { StructShape } from "./shapes.ts";

/** One object's fields as they are now, to read or to change and save. */
export interface Holder {
  /** The file that has it. */
  path: string;
  typeName: string;
  /** For a GameObject or component. */
  part?: Part;
  /** Overrides applied. They are read on first use. */
  readonly fields: SerializedFields;
  shape: StructShape;
  /** Its changes become overrides. */
  inherits: boolean;
  /** It comes from a model or from a prefab that is not there, so no file has all its fields. */
  isPartial: boolean;
  /** It was named by its fileID, and its fields are found as they are written. */
  isSerialized: boolean;
  /** The part of this file that a reference without a GUID means. */
  partOf(field: EditedField): Part | undefined;
  save(): void;
}
