import { ScenewardError } from "../common/errors.ts";
import type { AnyCommand } from "./command.ts";
import type { Family } from "./family.ts";
import type { Toolbox } from "./toolbox.ts";

/** The commands that exist. A Msg with any other is denied. */
export class CommandRegistry {
  readonly #builtIn = new Map<string, AnyCommand>();
  readonly #familyOfTool = new Map<string, Family>();
  readonly #added = new Map<string, AnyCommand>();

  /** Puts the families' tools into the toolbox, and loads none of their commands. */
  constructor(
    private readonly families: readonly Family[],
    toolbox: Toolbox,
  ) {
    for (const family of families) {
      const tools = family.tools(toolbox);
      toolbox.add(tools, { builtIn: true });
      for (const { name } of tools) this.#familyOfTool.set(name, family);
    }
  }

  /** Adds a program's own command. A built-in tool never gets it in place of a built-in command. */
  add(command: AnyCommand): void {
    if (this.#added.has(command.name)) throw nameTaken(command.name);
    this.#added.set(command.name, command);
  }

  /** Loads the family of the tool that asks, and the other families only if the command is not there. */
  async find(name: string, tool?: string): Promise<AnyCommand | undefined> {
    const family = tool === undefined ? undefined : this.#familyOfTool.get(tool);
    if (family === undefined && this.#added.has(name)) return this.#added.get(name);
    if (family !== undefined && !this.#builtIn.has(name)) await this.#load(family);
    if (!this.#builtIn.has(name)) await Promise.all(this.families.map((other) => this.#load(other)));
    return this.#builtIn.get(name);
  }

  async #load(family: Family): Promise<void> {
    for (const command of Object.values((await family.commands?.()) ?? {})) this.#builtIn.set(command.name, command);
  }
}

export function nameTaken(name: string): ScenewardError {
  return new ScenewardError("INVALID_ARGUMENT", `There is a command ${name} already.`);
}
