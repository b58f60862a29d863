import type { App } from "../../app/app.ts";
import type { RevertReport } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { CompileResult } from "../../link/compile-result.ts";

/** All that the self-test calls. Running it approves these tools and no others. */
export const usedTools = [
  ...["get_hierarchy", "inspect", "unity_search", "get_console_logs", "list_packages", "query", "screenshot"],
  ...["create_game_object", "add_component", "set_properties", "move_object", "duplicate_object", "delete_objects"],
  ...["new_scene", "open_scene", "close_scene", "set_active_scene", "save_scene"],
  ...["create_prefab", "open_prefab", "close_prefab", "list_overrides", "apply_overrides", "revert_overrides"],
  ...["import_assets", "write_file", "create_folder", "create_asset", "move_asset", "delete_assets", "snapshot_files"],
  ...["compile", "execute_code", "execute_menu_item", "set_play_mode", "play_test", "run_tests"],
  ...["run_plan", "revert", "get_result", "list_operations"],
] as const;

export type ToolName = (typeof usedTools)[number];

/** The parts of results that the self-test works with. It only compares the rest. */
interface KnownResults {
  compile: CompileResult;
  create_game_object: { id: string };
  execute_code: { value: unknown };
  get_hierarchy: { source: string; nodes: { id: string; name: string; depth: number }[] };
  get_result: { status: string };
  inspect: { objects: { properties: { value?: string | null; reference?: { asset?: string; name?: string } }[] }[] };
  list_operations: { operations: { operation: string; client: string; startedAt: string }[] };
  list_overrides: { overrides: { kind: string; property?: string }[] };
  list_packages: { packages: { name: string; version: string }[] };
  revert: RevertReport;
  screenshot: { data: string; width: number; height: number };
  set_play_mode: { frame?: number };
  unity_search: { source: string; hits: { path: string }[] };
}

export type ResultOf<Name extends ToolName> = Name extends keyof KnownResults
  ? KnownResults[Name]
  : Record<string, unknown>;

export interface RunOptions {
  /** Ends the wait for a call. The call itself goes on, and the clean-up waits for it. */
  signal?: AbortSignal;
  onProgress(message: string): void;
}

/** The self-test's name in the journal. The clean-up finds its operations by it. */
export const clientName = "selftest";

const patienceMinutes = 5;

/** Calls tools as any client does: through the gate, and into the journal. */
export class ToolCaller {
  /** The id of the newest call's operation. */
  lastOperation = "";

  constructor(
    readonly app: App,
    private readonly options: RunOptions,
  ) {}

  async call<Name extends ToolName>(tool: Name, args: object = {}): Promise<ResultOf<Name>> {
    const { signal, onProgress } = this.options;
    throwIfCancelled(signal);
    const answering = this.app.engine.call({
      tool,
      args,
      caller: { entrance: "cli", name: clientName },
      waitMs: patienceMinutes * 60_000,
      onProgress: (message) => onProgress(`  ${message}`),
    });
    const { operation, status, result, error } = await unlessCancelled(answering, signal);
    this.lastOperation = operation;
    if (error !== undefined) throw ScenewardError.from(error);
    if (status !== "success")
      throw new ScenewardError("TIMEOUT", `${tool} gave no answer in ${patienceMinutes} minutes.`);
    return result as ResultOf<Name>;
  }
}

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw cancelled();
}

function cancelled(): ScenewardError {
  return new ScenewardError("CANCELLED", "The self-test was interrupted.");
}

function unlessCancelled<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(cancelled());
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
