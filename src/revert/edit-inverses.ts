import type { ProjectContext } from "../backends/context.ts";
import { type RevertEditsReply, RevertStatus } from "../generated/sceneward/v1/objects_pb.ts";

export interface EditOutcome {
  status: "reverted" | "already" | "conflict";
  why?: string;
}

function request(inverses: readonly string[]): { inverses: Uint8Array[] } {
  return { inverses: inverses.map((inverse) => Buffer.from(inverse, "base64")) };
}

function outcomesOf({ outcomes }: RevertEditsReply): EditOutcome[] {
  return outcomes.map(({ status, why }) => {
    if (status === RevertStatus.REVERTED) return { status: "reverted" };
    return status === RevertStatus.ALREADY ? { status: "already" } : { status: "conflict", why };
  });
}

/** Takes edits back, given newest first, and tells of each. It can be repeated safely. */
export async function revertEdits(inverses: readonly string[], { editor }: ProjectContext): Promise<EditOutcome[]> {
  return inverses.length === 0 ? [] : outcomesOf(await editor.change("revertEdits", request(inverses)));
}

/** What `revertEdits` would tell. */
export async function previewRevertEdits(
  inverses: readonly string[],
  { editor }: ProjectContext,
): Promise<EditOutcome[]> {
  return inverses.length === 0 ? [] : outcomesOf(await editor.read("previewReverts", request(inverses)));
}
