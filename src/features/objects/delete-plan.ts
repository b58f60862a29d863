/* One edit deletes from one scene or prefab, so targets in several files become an edit for each. */

import { senderFor } from "../../engine/family.ts";
import type { Plan } from "../../engine/msg.ts";
import { prefixOfId } from "../../scene/object-id.ts";
import { parseObjectRef } from "../../scene/object-ref.ts";
import type { EditArguments } from "../../scene/scene-edit.ts";
import type * as commands from "./commands.ts";
import { type EditResult, editOne } from "./edit-one.ts";
import { editAll, type Several } from "./edit-targets.ts";

const send = senderFor<typeof commands>();

/** The ids of one file begin alike, so most calls need no look at the project. */
export function maySpanFiles({ targets, scene }: { targets?: unknown; scene?: unknown }): boolean {
  if (scene || typeof targets === "string") return false;
  if (!Array.isArray(targets)) return true;
  const refs = targets.flatMap((target) => (typeof target === "string" ? parseObjectRef(target) : []));
  return new Set(refs.flatMap(({ id, asset, guid }) => (id ? prefixOfId(id) : (asset ?? guid ?? [])))).size > 1;
}

export async function* deletePlan(
  args: EditArguments["delete"],
): Plan<EditResult<"delete"> | Several<EditResult<"delete">>> {
  const files = maySpanFiles(args) ? yield* send("find_files_of_targets", args.targets) : [];
  if (new Set(files.filter(Boolean)).size < 2) return yield* editOne<"delete">({ kind: "delete", ...args });
  const edits = [...new Set(files)].map((scene) => ({
    kind: "delete" as const,
    targets: args.targets.filter((_, index) => files[index] === scene),
    scene: scene || undefined,
  }));
  return yield* editAll<"delete">(edits);
}
