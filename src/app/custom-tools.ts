import type { ProjectFolders } from "../common/folders.ts";
import type { Log } from "../common/log.ts";
import type { Link } from "../editor/link.ts";
import type { Toolbox } from "../engine/toolbox.ts";

/** Keeps the toolbox's custom tools as the project's Editor last declared them. */
export class CustomTools {
  constructor(
    readonly toolbox: Toolbox,
    readonly link: Link,
    readonly folders: ProjectFolders,
    readonly log: Log,
  ) {}

  /** Never throws, never waits for the Editor's main thread, and costs next to nothing when nothing has changed. */
  async refresh(): Promise<void> {}
}
