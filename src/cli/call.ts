import type { Flags } from "../app/settings.ts";
import { escapeControls } from "../common/control-characters.ts";
import { isBadNews } from "../engine/answer-text.ts";
import type { OfferedTool } from "../engine/toolbox.ts";
import { projectHolding } from "../setup/project-from.ts";
import { emit, type Output, refuseProjectFile } from "./formats.ts";
import { exitCodes, print, printProblem, printProgress } from "./output.ts";
import { StatusLine } from "./status-line.ts";
import { withWorkspace } from "./with-workspace.ts";

/** Makes one call, waits for its end, prints the answer and sets the exit code. */
export function callOnce(
  tool: string,
  args: unknown,
  flags: Flags & { json?: boolean },
  { alwaysShowProgress = false, format, out }: Output & { alwaysShowProgress?: boolean } = {},
): Promise<void> {
  return withWorkspace(flags, async (workspace) => {
    refuseProjectFile(out, workspace.folders.root);
    const interrupt = new AbortController();
    // Only the first, so that a second Ctrl+C ends the process at once.
    process.once("SIGINT", () => interrupt.abort());
    const statusLine = process.stderr.isTTY && !alwaysShowProgress ? new StatusLine(`Running ${tool}`) : undefined;
    const answer = await workspace.engine.call({
      tool,
      args,
      caller: { entrance: "cli", name: "cli" },
      waitMs: Number.POSITIVE_INFINITY,
      signal: interrupt.signal,
      onProgress: alwaysShowProgress ? printProgress : (message) => statusLine?.update(message),
    });
    statusLine?.close();
    const { operation, status, result, error } = answer;
    const text = process.stdout.isTTY ? escapeControls(workspace.text(answer)) : workspace.text(answer);
    if (status === "success") {
      // A call that was handed over to another tool has that tool's result.
      const render = answer.tool === tool ? format?.render : undefined;
      // Only the text form holds it.
      if (answer.caveat && (flags.json || render)) printProblem(answer.caveat);
      if (flags.json && out === undefined) print(JSON.stringify(result));
      else await emit(render ? await render(result) : flags.json ? JSON.stringify(result) : text, out);
      process.exitCode = isBadNews(result, workspace.toolbox.find(answer.tool)?.tool)
        ? exitCodes.findings
        : exitCodes.success;
      return;
    }
    if (flags.json) print(JSON.stringify({ error, operation, status, result, caveat: answer.caveat }));
    else printProblem(text);
    process.exitCode =
      status === "paused" ? exitCodes.paused : status === "cancelled" ? exitCodes.cancelled : exitCodes.error;
  });
}

/** The same for a call that needs no project, and so has no gate and no journal. */
export async function callStandalone(
  offered: OfferedTool,
  args: unknown,
  { project, json }: { project?: string; json?: boolean },
  { format, out }: Output,
): Promise<void> {
  const { tool } = offered;
  const root = out && projectHolding(out);
  if (root) refuseProjectFile(out, root);
  const result = await tool.standalone?.run(offered.parse(args).args, project);
  const text = (): string => escapeControls(tool.text(result));
  if (json && out === undefined) print(JSON.stringify(result));
  else await emit(format ? await format.render(result) : json ? JSON.stringify(result) : text(), out);
}
