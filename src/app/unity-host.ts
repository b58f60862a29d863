import type { ProjectContext } from "../backends/context.ts";
import { EditorAccess } from "../backends/editor/editor-access.ts";
import { refuseIfEditsAreLost } from "../backends/editor/lost-edits.ts";
import { watchForStrayWrites } from "../backends/files/stray-writes.ts";
import type { ErrorCode } from "../common/errors.ts";
import type { ProjectFolders } from "../common/folders.ts";
import type { Host } from "../engine/host.ts";
import { Delivery } from "../link/delivery.ts";
import type { Link } from "../link/link.ts";
import { isStateError, statusReport } from "../link/status.ts";
import { isInsideFence, protectedIn } from "../project/files/protected-paths.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";
import { readEditorEffects } from "../project/snapshots/editor-effects.ts";
import { Refusal } from "../scene/refusals.ts";
import { stateGuards, waitForEditor } from "./editor-state-checks.ts";
import { SelfTestResults } from "./selftest-results.ts";

/** The states that end by themselves. */
const passing: readonly ErrorCode[] = [
  "EDITOR_STARTING",
  "EDITOR_COMPILING",
  "EDITOR_IMPORTING",
  "EDITOR_RELOADING",
  "EDITOR_BLOCKED",
];

/** All that the engine needs of a Unity project. */
export function unityHost(
  folders: ProjectFolders,
  link: Link,
  assets: () => Promise<AssetIndex>,
): Host<ProjectContext> {
  const selfTests = new SelfTestResults(folders);
  return {
    extendContext: (context, request, slot) => ({
      ...context,
      assets,
      types: async () =>
        (await import("../project/scripts/script-index.ts")).typeCatalogOf(await assets(), context.signal),
      editor: new EditorAccess(link, request, slot),
    }),
    prepareRevert: async (job, context) => (await import("../revert/index.ts")).prepareRevert(job, context),
    guards: {
      states: stateGuards(link),
      approvalPlace: "in Unity under Window > Sceneward or, with no Editor, in Sceneward's command line",
      firstProtected: (paths) => paths.find(protectedIn(folders.root)),
      isInside: isInsideFence,
    },
    ledger: {
      settle: (ticket, request) => new Delivery(link, request).settle(ticket),
      effectsOf: (changeId) => readEditorEffects(folders.state, changeId),
    },
    waitFor: (state, request) => waitForEditor(link, state, request),
    checkEffects: (operation) => refuseIfEditsAreLost(operation, link, folders),
    watchWrites: () => watchForStrayWrites(folders.root, assets),
    explainAbsence: (error) =>
      isStateError(error) && passing.includes(error.code) ? `It needs the Editor. ${error.message}` : undefined,
    async whyUnreachable() {
      const report = statusReport(await link.status());
      return report && passing.includes(report.code) ? undefined : report;
    },
    dependsOnState: (error) => error instanceof Refusal,
    caveatFor: (tools) => selfTests.caveatFor(link.connection?.status.editor?.version, tools),
    nameClient: (name) => link.rename(name),
  };
}
