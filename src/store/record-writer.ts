import type { Database } from "./database.ts";
import type { Owners } from "./owners.ts";
import { isUnfinished, type OperationRecord, type StepRecord, toJsonColumnOrNote } from "./records.ts";
import { operationValues, revisionOf, type StoredArguments, saveOperation, saveStep, stepValues } from "./rows.ts";

const longestArgumentsInRow = 2000;

/** Which steps may have changed since the last save: `any`, or only those from the first that was `running` on. */
export type ChangedSteps = "any" | "running";

/** Writes what has changed in a record, so that a save costs no more for a long plan than for a short one. */
export class RecordWriter {
  readonly #revisions = new WeakMap<StepRecord, string>();
  readonly #saved = new WeakMap<OperationRecord, { args: StoredArguments; finishedSteps: number }>();

  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
  ) {}

  /** Needs the caller's transaction. Call the function that it returns once that is committed. */
  write(operation: OperationRecord, changed: ChangedSteps = "any"): () => void {
    const { database } = this;
    const saved = this.#saved.get(operation);
    const json = saved?.args.column ?? toJsonColumnOrNote(operation.args) ?? "null";
    const isLarge = json.length > longestArgumentsInRow;
    const args = saved?.args ?? { column: isLarge ? "null" : json, length: json.length };
    database.run(saveOperation, ...operationValues(operation, args, isUnfinished(operation) ? this.owners.self : null));
    if (isLarge)
      database.run("INSERT OR IGNORE INTO large_arguments (operation, json) VALUES (?, ?)", operation.id, json);

    const first = changed === "running" ? (saved?.finishedSteps ?? 0) : 0;
    const steps = operation.steps.slice(first);
    const written = new Map<StepRecord, string>();
    for (const [index, step] of steps.entries()) {
      const revision = revisionOf(step);
      if (this.#revisions.get(step) === revision) continue;
      database.run(saveStep, ...stepValues(operation.id, first + index, step));
      written.set(step, revision);
    }
    const running = steps.findIndex(({ status }) => status === "running");
    return () => {
      this.#saved.set(operation, { args, finishedSteps: first + (running < 0 ? steps.length : running) });
      for (const [step, revision] of written) this.#revisions.set(step, revision);
    };
  }
}
