import type { ProjectFolders } from "../common/folders.ts";
import type { Log } from "../common/log.ts";
import { answerText } from "../engine/answer-text.ts";
import { Engine } from "../engine/engine.ts";
import type { Family } from "../engine/family.ts";
import { Gate } from "../engine/gate/gate.ts";
import type { Rule } from "../engine/gate/rules.ts";
import type { Host } from "../engine/host.ts";
import { Journal } from "../engine/journal.ts";
import type { Answer } from "../engine/operation.ts";
import { Toolbox } from "../engine/toolbox.ts";
import type { Settings } from "./settings.ts";

/** An engine with its gate and journal, put together for one folder. */
export class Workspace {
  readonly toolbox = new Toolbox();
  readonly journal: Journal;
  readonly gate: Gate;
  readonly engine: Engine;

  constructor(
    readonly settings: Settings,
    readonly folders: ProjectFolders,
    readonly log: Log,
    readonly host: Host,
    families: readonly Family[],
    rules: readonly Rule[],
  ) {
    this.journal = new Journal(folders, log);
    const policy = { readOnly: settings.readOnly, allowed: new Set(settings.allowed), rules };
    this.gate = new Gate(policy, folders, host.guards, this.journal);
    const { toolbox, gate, journal } = this;
    const refreshTools = (): void => this.refreshTools();
    const followProject = (): void => {
      if (folders.followMove()) this.projectMoved();
    };
    this.engine = new Engine({ host, folders, families, toolbox, gate, journal, log, refreshTools, followProject });
  }

  text(answer: Answer): string {
    const error = answer.error && { ...answer.error, next: this.#withinRights(answer.error.next) };
    return answerText({ ...answer, error }, this.toolbox.find(answer.tool)?.tool);
  }

  /** A next step may name a tool that a read-only server refuses. */
  #withinRights(next: string): string {
    if (!this.settings.readOnly) return next;
    const refused = next.match(/\b[a-z]+(?:_[a-z]+)+\b/g)?.find((name) => {
      const tool = this.toolbox.find(name)?.tool;
      return tool !== undefined && tool.hazard !== "read" && !tool.delegates;
    });
    return refused ? `${next} This server is read-only and refuses ${refused}, so ask the user to do that.` : next;
  }

  async close(): Promise<void> {
    await this.engine.close();
    await this.log.flush();
  }

  protected projectMoved(): void {
    this.log.write("warn", `The project was moved, and is now at ${this.folders.root}.`, { operation: "project" });
  }

  /** Brings the toolbox up to date with tools that come and go. */
  protected refreshTools(): void {}
}
