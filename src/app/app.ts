import { ProjectFolders } from "../common/folders.ts";
import { Log } from "../common/log.ts";
import type { Rule } from "../engine/gate/rules.ts";
import type { OfferedTool } from "../engine/toolbox.ts";
import { defaultList } from "../features/catalog/default-list.ts";
import { CustomToolWatcher } from "../features/custom-tools/watcher.ts";
import { unityFamilies } from "../features/index.ts";
import { Link } from "../link/link.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";
import { LazyIndex } from "./lazy-index.ts";
import type { Settings } from "./settings.ts";
import { unityHost } from "./unity-host.ts";
import { Workspace } from "./workspace.ts";

/** The workspace of a Unity project. Making one reads its list of custom tools, and connects to nothing. */
export class App extends Workspace {
  readonly link: Link;
  readonly #index: LazyIndex;
  readonly #customTools: CustomToolWatcher;

  constructor(settings: Settings, rules: readonly Rule[] = []) {
    const { root, unityPort: port, unityProjectRoot: declaredRoot } = settings;
    const folders = new ProjectFolders(root, declaredRoot);
    const log = new Log(folders, settings.logLevel, settings.logMode);
    const link = new Link({ root, host: settings.unityHost, port, declaredRoot }, log);
    const index = new LazyIndex(folders);
    const host = unityHost(folders, link, () => index.fresh());
    super(settings, folders, log, host, unityFamilies, rules);
    this.link = link;
    this.#index = index;
    this.#customTools = new CustomToolWatcher(this.toolbox, link, folders, log);
  }

  assets(): Promise<AssetIndex> {
    return this.#index.fresh();
  }

  listedTools(): OfferedTool[] {
    this.refreshTools();
    return this.settings.allTools ? this.toolbox.all() : defaultList(this.toolbox);
  }

  override async close(): Promise<void> {
    await this.engine.close();
    this.link.close();
    await this.#index.close();
    await this.log.flush();
  }

  protected override projectMoved(): void {
    super.projectMoved();
    this.link.moveTo(this.folders.root);
    void this.#index.close();
  }

  protected override refreshTools(): void {
    this.#customTools.refresh();
  }
}
