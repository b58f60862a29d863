import { join } from "node:path";
import { readText } from "../../common/decode-text.ts";
import { messageOf, orUndefined, systemCode } from "../../common/errors.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { parseJson } from "../../common/json.ts";
import type { Log } from "../../common/log.ts";
import type { Toolbox } from "../../engine/toolbox.ts";
import type { Link } from "../../link/link.ts";
import { type Declared, readDeclarations } from "./declarations.ts";

const path = "Library/Sceneward/tools.json";
const none: Declared = { tools: [], signature: "[]", problems: [] };

function declaredIn(text: string, toolbox: Toolbox): Declared | undefined {
  return readDeclarations(parseJson(text), (name) => {
    const known = toolbox.find(name)?.tool;
    return known !== undefined && known.custom !== true;
  });
}

/** The custom tools that a project's Editor last declared, or undefined if they can't be read. */
export function readCustomTools(root: string, toolbox: Toolbox): Declared | undefined {
  return orUndefined(() => declaredIn(readText(join(root, path)), toolbox));
}

/** Keeps the toolbox's custom tools as the project's Editor last declared them. */
export class CustomToolWatcher {
  /** Undefined while there is no file. */
  #text: string | undefined;
  #signature = none.signature;

  constructor(
    private readonly toolbox: Toolbox,
    link: Link,
    private readonly folders: ProjectFolders,
    private readonly log: Log,
  ) {
    // Before anybody listens to the toolbox, so that the tools that were there all along are no change.
    this.refresh();
    // Not only on TOOLS_CHANGED: the domain in which they changed may have gone before this server was connected.
    link.subscribe(() => this.refresh());
  }

  /** Never throws, never waits for the Editor's main thread, and costs next to nothing when nothing has changed. */
  refresh(): void {
    let text: string | undefined;
    try {
      text = readText(join(this.folders.root, path));
    } catch (error) {
      if (systemCode(error) !== "ENOENT") {
        // On Windows the file is out of reach for a moment as it is replaced, so what is known is kept.
        this.log.write("debug", `${path} could not be read`, { operation: "tools", cause: messageOf(error) });
        return;
      }
    }
    if (text === this.#text) return;
    this.#text = text;
    const { tools, signature, problems } = text === undefined ? none : this.#parse(text);
    if (signature === this.#signature) this.toolbox.problems = problems;
    else this.toolbox.setCustom(tools, problems);
    this.#signature = signature;
  }

  #parse(text: string): Declared {
    const problem = `${path} is damaged or from another release. Unity writes it again at its next reload.`;
    return declaredIn(text, this.toolbox) ?? { ...none, problems: [problem] };
  }
}
