import { ProjectFolders } from "../common/folders.ts";
import { Log } from "../common/log.ts";
import { answerText } from "../engine/answer-text.ts";
import { Engine } from "../engine/engine.ts";
import { Gate } from "../engine/gate/gate.ts";
import type { Rule } from "../engine/gate/rules.ts";
import { Journal } from "../engine/journal.ts";
import type { Answer } from "../engine/operation.ts";
import type { OfferedTool } from "../engine/toolbox.ts";
import { defaultList } from "../features/catalog/default-list.ts";
import { commands } from "../features/commands.ts";
import { CustomTools } from "../features/custom-tools/custom-tools.ts";
import { createToolbox } from "../features/index.ts";
import { Link } from "../link/link.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";
import type { Settings } from "./settings.ts";

/** One project's parts, put together for an entrance. Making one reads its list of custom tools, and connects to nothing. */
export class App {
  readonly toolbox = createToolbox();
  readonly folders: ProjectFolders;
  readonly log: Log;
  readonly link: Link;
  readonly journal: Journal;
  readonly gate: Gate;
  readonly engine: Engine;
  readonly #customTools: CustomTools;
  #index: Promise<AssetIndex> | undefined;

  constructor(
    readonly settings: Settings,
    rules: readonly Rule[] = [],
  ) {
    const { root, readOnly, unityHost: host, unityPort: port, unityProjectRoot: declaredRoot } = settings;
    this.folders = new ProjectFolders(root, declaredRoot);
    this.log = new Log(this.folders, settings.logLevel, settings.logMode);
    this.link = new Link({ root, host, port, declaredRoot }, this.log);
    this.journal = new Journal(this.folders, this.log);
    this.gate = new Gate(
      { readOnly, allowed: new Set(settings.allowed), rules },
      this.folders,
      this.link,
      this.journal,
    );
    this.#customTools = new CustomTools(this.toolbox, this.link, this.folders, this.log);
    this.engine = new Engine({
      toolbox: this.toolbox,
      commands,
      backEnds: { folders: this.folders, link: this.link, assets: () => this.#freshIndex() },
      gate: this.gate,
      journal: this.journal,
      log: this.log,
      refreshTools: () => this.#customTools.refresh(),
    });
  }

  async listedTools(): Promise<OfferedTool[]> {
    await this.#customTools.refresh();
    return this.settings.allTools ? this.toolbox.all() : defaultList(this.toolbox);
  }

  text(answer: Answer): string {
    return answerText(answer, this.toolbox.find(answer.tool)?.tool);
  }

  async close(): Promise<void> {
    await this.engine.close();
    this.link.close();
    await this.#index?.then((index) => index.close()).catch(() => {});
    await this.log.flush();
  }

  async #freshIndex(): Promise<AssetIndex> {
    this.#index ??= import("../project/index/asset-index.ts").then(({ AssetIndex }) => AssetIndex.open(this.folders));
    const index = await this.#index.catch((error) => {
      this.#index = undefined;
      throw error;
    });
    await index.sync();
    return index;
  }
}
