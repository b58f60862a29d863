import { NotRun, type RequestContext } from "../../common/delivery.ts";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import type { ChangeSlot } from "../../engine/host.ts";
import type { CommandArgs, CommandInit, CommandName, CommandResult } from "../../link/commands.ts";
import { Delivery } from "../../link/delivery.ts";
import type { Result } from "../../link/exchange.ts";
import type { Link } from "../../link/link.ts";
import type { LinkEvent } from "../../link/link-events.ts";
import { differsFromFiles, isStateError, type LinkStatus, statusError } from "../../link/status.ts";
import type { EditorAccess, Read, Sourced } from "./editor-access.ts";

/** Gives one Msg the Editor. Only a Msg that was journaled as a change has a slot, and so can make one. */
export class EditorPort implements EditorAccess {
  #canDoWithout: (status: LinkStatus) => boolean = () => false;

  constructor(
    private readonly link: Link,
    private readonly request: RequestContext,
    private readonly slot: ChangeSlot | undefined,
  ) {}

  async status(): Promise<LinkStatus & { events: readonly LinkEvent[] }> {
    return { ...(await this.link.status()), events: this.link.events };
  }

  nextLog(ms: number): Promise<void> {
    return this.link.logged.wait(ms, this.request.signal);
  }

  async read<Name extends CommandName>(name: Name, args: CommandArgs<Name>): Promise<CommandResult<Name>> {
    const delivery = new Delivery(this.link, this.request);
    return resultOf(name, await delivery.read(commandOf(name, args), this.#canDoWithout));
  }

  async change<Name extends CommandName>(name: Name, args: CommandArgs<Name>): Promise<CommandResult<Name>> {
    const { slot } = this;
    if (slot === undefined)
      throw new NotRun(new ScenewardError("DENIED", `This Msg has no right to the change ${name}.`));
    const { id, sent } = slot.next();
    const delivery = new Delivery(this.link, this.request);
    try {
      return resultOf(
        name,
        await (sent ? delivery.settle(sent) : delivery.change(commandOf(name, args), id, slot.remember)),
      );
    } finally {
      await slot.ended(id);
    }
  }

  async readEither<Result extends object>({ scene, editor, files }: Read<Result>): Promise<Sourced<Result>> {
    this.#canDoWithout = (status) => !differsFromFiles(status.editor, scene);
    try {
      // Asked first, so that a main thread that is known to be held costs no wait.
      const status = await this.link.status();
      const held = this.link.connection?.stalled && this.#canDoWithout(status) ? statusError(status) : undefined;
      if (held !== undefined) throw held;
      return { ...(await editor()), source: "editor" };
    } catch (error) {
      if (hasCode(error, "SCENE_NOT_OPEN")) return { ...(await files([])), source: "files" };
      if (!isStateError(error)) throw error;
      const known = (this.link.connection?.status ?? (await this.link.status())).editor;
      if (differsFromFiles(known, scene)) throw error;
      const open = known?.scenes.map(({ path }) => path) ?? [];
      const note = error.code === "NO_EDITOR" ? {} : { note: error.message };
      return { ...(await files(open)), source: "files", ...note };
    } finally {
      this.#canDoWithout = () => false;
    }
  }
}

// TypeScript can't tie the two halves of a union's member together through a type parameter.
function commandOf<Name extends CommandName>(name: Name, value: CommandArgs<Name>): CommandInit {
  return { case: name, value } as CommandInit;
}

function resultOf<Name extends CommandName>(name: Name, result: Result): CommandResult<Name> {
  if (result.case !== name)
    throw new ScenewardError("EDITOR_ERROR", `The Editor answered ${name} with ${result.case}.`);
  return result.value as CommandResult<Name>;
}
