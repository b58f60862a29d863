import type { ProjectContext } from "../backends/context.ts";
import type { RevertReport } from "../common/effects.ts";
import type { PreparedChange } from "../engine/command.ts";
import type { RevertJob } from "../engine/host.ts";
import { previewRevert } from "./preview.ts";
import { revertEffects } from "./revert-effects.ts";

export async function prepareRevert(job: RevertJob, context: ProjectContext): Promise<PreparedChange<RevertReport>> {
  return { preview: () => previewRevert(job, context), apply: () => revertEffects(job, context) };
}
