import type { ProjectFolders } from "../common/folders.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";

/** The asset index, which is loaded and opened when a call first needs it. */
export class LazyIndex {
  #opening: Promise<AssetIndex> | undefined;

  constructor(private readonly folders: ProjectFolders) {}

  /** The index, with every write that had finished before this call. */
  async fresh(): Promise<AssetIndex> {
    this.#opening ??= import("../project/index/asset-index.ts").then(({ AssetIndex }) => AssetIndex.open(this.folders));
    const index = await this.#opening.catch((error) => {
      this.#opening = undefined;
      throw error;
    });
    await index.sync();
    return index;
  }

  /** A later call opens it again. */
  async close(): Promise<void> {
    const opening = this.#opening;
    this.#opening = undefined;
    await opening?.then((index) => index.close()).catch(() => {});
  }
}
