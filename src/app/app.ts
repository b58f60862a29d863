import { ScenewardError } from "../common/errors.ts";
import { ProjectFolders } from "../common/folders.ts";
import { Log } from "../common/log.ts";
import { Link } from "../editor/link.ts";
import { answerText } from "../engine/answer-text.ts";
import type { AnyCommand } from "../engine/command.ts";
import { commands } from "../engine/commands/index.ts";
import { Engine } from "../engine/engine.ts";
import { Gate } from "../engine/gate.ts";
import { Journal } from "../engine/journal.ts";
import type { Answer } from "../engine/operation.ts";
import type { Tool } from "../engine/tool.ts";
import { Toolbox } from "../engine/toolbox.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";
import type { Installation } from "../project/install-package.ts";
import { tools } from "../tools/index.ts";
import type { Settings } from "./settings.ts";

export interface Declarations {
  tools: readonly Tool[];
  commands: readonly AnyCommand[];
}

/** One project's parts, put together for an entrance. Making one reads nothing and connects to nothing. */
export class App {
  readonly folders: ProjectFolders;
  readonly log: Log;
  readonly link: Link;
  readonly toolbox: Toolbox;
  readonly engine: Engine;
  #index: Promise<AssetIndex> | undefined;

  constructor(
    readonly settings: Settings,
    declarations: Declarations = { tools, commands },
  ) {
    const { root, unityHost: host, unityPort: port, unityProjectRoot: declaredRoot } = settings;
    this.folders = new ProjectFolders(root);
    this.log = new Log(this.folders, settings.logLevel);
    this.link = new Link({ root, host, port, declaredRoot }, this.log);
    this.toolbox = new Toolbox(declarations.tools);
    this.engine = new Engine({
      toolbox: this.toolbox,
      commands: declarations.commands,
      backEnds: { folders: this.folders, link: this.link, assets: () => this.#freshIndex() },
      gate: new Gate({ readOnly: settings.readOnly, allowed: new Set(settings.allowed) }),
      journal: new Journal(this.folders, this.log),
      log: this.log,
    });
  }

  text(answer: Answer): string {
    return answerText(answer, this.toolbox.find(answer.tool)?.tool);
  }

  /** `source` is the folder of the Unity package that came with this server. */
  async install(source: string, force: boolean): Promise<Installation> {
    if (this.settings.readOnly)
      throw new ScenewardError("READ_ONLY", "init changes the project.", { next: "Leave --read-only out." });
    const { installPackage } = await import("../project/install-package.ts");
    return installPackage(source, this.folders, force);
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
