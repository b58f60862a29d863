import { NotRun } from "../../common/delivery.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { statusError } from "../../link/status.ts";
import type { ExpandedFile } from "../../project/scene/expanded-file.ts";
import { filesInScope } from "../../project/scene/scope.ts";
import { layerNames } from "../../project/scene/settings.ts";
import type { Inspection, InspectQuery } from "../../scene/inspection.ts";
import { locateObject } from "../../scene/locate-object.ts";
import type { ObjectRef } from "../../scene/object-ref.ts";
import type { PropertyPath } from "../../scene/property-path.ts";
import type { ParsedEdit } from "../../scene/scene-edit.ts";
import type { ProjectContext } from "../context.ts";
import { admitFiles, filesWrittenBy } from "../parse-edits.ts";
import type { Address, EditsRun, Listings, OverrideList, SceneBackend } from "../scene-backend.ts";
import { fileEdits } from "./edit/kinds.ts";
import { listOverrides } from "./edit/overrides/list-overrides.ts";
import { prepareFileEdits } from "./edit/run-edits.ts";
import { EditSession } from "./edit/session.ts";
import { FileInspector } from "./inspect/inspect-files.ts";

export class FilesBackend implements SceneBackend {
  /** `open` holds the scenes that a busy Editor has open, which are read when no scene is named. */
  constructor(
    private readonly context: ProjectContext,
    private readonly open: readonly string[],
  ) {}

  async list(scene: string, about?: ObjectRef): Promise<Listings & { scenes: ExpandedFile[] }> {
    const catalog = await this.context.assets();
    return { scenes: filesInScope(catalog, scene, this.open, about), layers: () => layerNames(catalog) };
  }

  async inspect({ scene, target }: Address, query: InspectQuery): Promise<Inspection> {
    if (target.isBuiltIn) throw await this.#editorNeeded();
    const catalog = await this.context.assets();
    const inspector = new FileInspector(catalog, query);
    if (target.asset) return inspector.asset(target.asset);
    if (target.isTop && scene) return inspector.asset(scene);
    const { scene: file, index } = locateObject(filesInScope(catalog, scene, this.open, target), target);
    const object = file.objects[index];
    if (!object) throw new ScenewardError("INTERNAL", `${file.path} has no object ${index}.`);
    return inspector.gameObject(object);
  }

  async overrides(address: Address, property: PropertyPath, limit: number): Promise<OverrideList> {
    const catalog = await this.context.assets();
    const session = new EditSession(catalog, () => this.context.types());
    const saved = this.open.filter((scene) => catalog.fileOf(scene));
    if (saved.length > 0) session.chosenScenes = saved;
    return listOverrides(session, address, property, limit);
  }

  async prepare(edits: readonly ParsedEdit[], allOrNone = false): Promise<PreparedChange<EditsRun>> {
    if (edits.every(({ given }) => fileEdits[given.kind])) return prepareFileEdits(edits, this.context, allOrNone);
    // The gate is asked all the same, since opening the Editor would not lift its refusal.
    await admitFiles(edits.slice(0, 1).flatMap(filesWrittenBy), this.context);
    const error = await this.#editorNeeded();
    return { preview: () => Promise.reject(error), apply: () => Promise.reject(new NotRun(error)) };
  }

  async #editorNeeded(): Promise<ScenewardError> {
    const error = statusError(await this.context.editor.lastStatus());
    return error ?? new ScenewardError("INTERRUPTED", "The Editor was away when this call began.");
  }
}
