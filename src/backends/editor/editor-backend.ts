import { extensionOf } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import type { Inspection, InspectQuery } from "../../scene/inspection.ts";
import type { PropertyPath } from "../../scene/property-path.ts";
import type { ParsedEdit } from "../../scene/scene-edit.ts";
import type { ProjectContext } from "../context.ts";
import type { Address, EditsRun, Listings, OverrideList, SceneBackend } from "../scene-backend.ts";
import { prepareEdits } from "./edits.ts";
import { toInspection, toListings, toOverride } from "./replies.ts";

export class EditorBackend implements SceneBackend {
  constructor(private readonly context: ProjectContext) {}

  async list(scene: string): Promise<Listings> {
    const reply = await this.context.editor.read("listScenes", { scene });
    return { scenes: toListings(reply), layers: () => reply.layers };
  }

  async inspect({ scene, target }: Address, query: InspectQuery): Promise<Inspection> {
    if (extensionOf(target.asset ?? "") === ".unity") {
      throw new ScenewardError("SCENE_NOT_OPEN", "To the Editor a scene asset is only a name, so files must answer.");
    }
    // A component's id stands for its GameObject, and a full type name counts by its last part, as in files.
    const request = { ...query, scene, target: { ...target, componentId: "" }, type: query.type?.split(/[.+]/).at(-1) };
    return toInspection(await this.context.editor.read("inspect", request), query.propertyPath);
  }

  async overrides(address: Address, property: PropertyPath, limit: number): Promise<OverrideList> {
    const { prefab, total, overrides } = await this.context.editor.read("listOverrides", {
      ...address,
      property,
      limit,
    });
    return { prefab, total, overrides: overrides.map(toOverride) };
  }

  prepare(edits: readonly ParsedEdit[], allOrNone = false): Promise<PreparedChange<EditsRun>> {
    return prepareEdits(edits, this.context, allOrNone);
  }
}
