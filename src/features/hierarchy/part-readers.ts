import { FileInspector } from "../../backends/files/inspect/inspect-files.ts";
import type { SceneBackend } from "../../backends/scene-backend.ts";
import { ScenewardError } from "../../common/errors.ts";
import { unlessUnreadable } from "../../formats/yaml/source.ts";
import { GameObject } from "../../project/scene/parts.ts";
import { queryFor } from "../../scene/inspect-selection.ts";
import type { Property } from "../../scene/inspection.ts";
import type { SceneObject } from "../../scene/scene-listing.ts";
import type { ReadPart } from "./property-filter.ts";

/** Gives the properties of an object that a search has come to. */
export type ReadObject = (object: SceneObject) => Promise<ReadPart>;

/** The Editor is asked about each object on its own. */
const editorLimit = 2000;

/** From files, a component is parsed only if a property is looked for in it. */
export async function readFromFiles(object: SceneObject): Promise<ReadPart> {
  const parts = new Map<number, readonly Property[]>();
  function read(index: number): readonly Property[] {
    const part = object instanceof GameObject ? (index < 0 ? object : object.attached[index]) : undefined;
    if (!part?.owner) return [];
    const { owner } = part;
    const inspector = new FileInspector(owner.file.catalog, queryFor());
    return unlessUnreadable(() => inspector.gameObject(owner, [part]).objects[0]?.properties) ?? [];
  }
  return (index) => {
    const properties = parts.get(index) ?? read(index);
    parts.set(index, properties);
    return properties;
  };
}

export function readerOf(backend: SceneBackend, scene: string): ReadObject {
  let count = 0;
  return async (object) => {
    if (object instanceof GameObject) return readFromFiles(object);
    if (++count > editorLimit) {
      throw new ScenewardError(
        "INVALID_ARGUMENT",
        `The properties of over ${editorLimit} objects would have to be read.`,
        {
          next: "Narrow the search, as with components, or search the saved files with everywhere.",
        },
      );
    }
    const { objects } = await backend.inspect({ scene, target: { text: object.id, id: object.id } }, queryFor());
    return (index) => objects[index + 1]?.properties ?? [];
  };
}
