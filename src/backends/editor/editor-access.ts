import { NotRun, type RequestContext } from "../../common/delivery.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { ChangeSlot } from "../../engine/host.ts";
import type { CommandArgs, CommandInit, CommandName, CommandResult } from "../../link/commands.ts";
import { Delivery } from "../../link/delivery.ts";
import type { Result } from "../../link/exchange.ts";
import { EditorFailure } from "../../link/failure.ts";
import type { Link } from "../../link/link.ts";
import type { LinkEvent } from "../../link/link-events.ts";
import { type LinkStatus, statusError } from "../../link/status.ts";

/** Gives one Msg the Editor. Only a Msg that was journaled as a change has a slot, and so can make one. */
export class EditorAccess {
  constructor(
    private readonly link: Link,
    private readonly request: RequestContext,
    private readonly slot: ChangeSlot | undefined,
    private readonly canDoWithout: (status: LinkStatus) => boolean = () => false,
  ) {}

  /** The link's state and newest events, with no wait for the main thread. */
  async status(): Promise<LinkStatus & { events: readonly LinkEvent[] }> {
    return { ...(await this.link.status()), events: this.link.events };
  }

  /** Resolves when the Editor logs something, or after `ms`. */
  nextLog(ms: number): Promise<void> {
    return this.link.logged.wait(ms, this.request.signal);
  }

  /** Sends a command that changes nothing. It waits out reloads, and throws a state's error when no Editor can answer. */
  async read<Name extends CommandName>(name: Name, args: CommandArgs<Name>): Promise<CommandResult<Name>> {
    const delivery = new Delivery(this.link, this.request);
    return resultOf(name, await delivery.read(commandOf(name, args), this.canDoWithout).catch(throwWorded));
  }

  /** Runs a changing command at most once. */
  async change<Name extends CommandName>(name: Name, args: CommandArgs<Name>): Promise<CommandResult<Name>> {
    const { slot } = this;
    if (slot === undefined)
      throw new NotRun(new ScenewardError("DENIED", `This Msg has no right to the change ${name}.`));
    const { id, sent } = slot.next();
    const delivery = new Delivery(this.link, this.request);
    try {
      const result = sent ? delivery.settle(sent) : delivery.change(commandOf(name, args), id, slot.remember);
      return resultOf(name, await result.catch(throwWorded));
    } finally {
      await slot.ended(id);
    }
  }

  /** The link's state as it was last reported. It asks no Editor that is connected. */
  async lastStatus(): Promise<LinkStatus> {
    return this.link.connection?.status ?? this.link.status();
  }

  /** Whether this Msg's change was sent already, by this server or by one that has ended. */
  hasSent(): boolean {
    return this.slot?.hasSent() ?? false;
  }

  /** An access whose reads don't wait for a busy Editor while `canDoWithout` holds, but throw its state's error. */
  async unlessBusy(canDoWithout: (status: LinkStatus) => boolean): Promise<EditorAccess> {
    // Asked first, so that a main thread that is known to be held costs no wait.
    const status = await this.link.status();
    const held = this.link.connection?.stalled && canDoWithout(status) ? statusError(status) : undefined;
    if (held !== undefined) throw held;
    return new EditorAccess(this.link, this.request, this.slot, canDoWithout);
  }
}

/** The wording needs the link's schema, which start-up must not load. */
async function throwWorded(error: unknown): Promise<never> {
  throw error instanceof EditorFailure ? (await import("./replies.ts")).worded(error) : error;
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
