import type { Socket } from "node:net";
import { setImmediate as afterInput } from "node:timers/promises";
import { messageOf } from "../common/errors.ts";
import { within } from "../common/waiting.ts";
import { Activity, type EditorState, PlayState } from "../generated/sceneward/v1/editor_control_pb.ts";
import type { Event } from "../generated/sceneward/v1/events_pb.ts";
import type { Welcome } from "../generated/sceneward/v1/ipc_control_pb.ts";
import type { Reply } from "../generated/sceneward/v1/ipc_pb.ts";
import type { LedgerMark } from "../generated/sceneward/v1/operations_pb.ts";
import { type Body, type BodyInit, encodeFrame } from "./frames.ts";
import type { Authenticated } from "./handshake.ts";
import type { EditorFacts, LinkState, LinkStatus } from "./status.ts";
import { fieldsOf } from "./values.ts";

const probeTimeoutMs = 1300;
/** Imports and compiles hold the main thread all the time, so a dialog is suggested only after this long. */
const longStallMs = 30_000;

const updaterDialog: LinkStatus = {
  state: "blocked",
  message:
    'Unity waits for the user to answer its dialog "Script Updating Consent", since a script uses API that has been renamed. "Yes" lets Unity rewrite the script, and "No" gives the compile errors.',
  next: "Ask the user to answer it. A compile that has started then goes on. Read the script again before you edit it.",
};

const busyStates: Partial<Record<Activity, LinkState>> = {
  [Activity.STARTING]: "starting",
  [Activity.COMPILING]: "compiling",
  [Activity.IMPORTING]: "importing",
  [Activity.RELOADING]: "reloading",
};

export interface CallListener {
  /** "lost" when the connection ended first. */
  settle(result: Reply["result"] | "lost"): void;
  progress?(message: string): void;
}

export interface ConnectionListener {
  event(event: Event["kind"]): void;
  closed(cause: string): void;
  isAskingToUpdateScripts(): Promise<boolean>;
}

export function playModeOf(state: PlayState | undefined): EditorFacts["playMode"] {
  return state === PlayState.PLAYING ? "playing" : state === PlayState.PAUSED ? "paused" : "editing";
}

/** One authenticated connection. It matches replies to calls and keeps what the Editor has pushed. */
export class Connection {
  readonly welcome: Welcome;
  ledger: LedgerMark | undefined;
  readonly #socket: Socket;
  readonly #calls = new Map<number, CallListener>();
  #state: EditorState | undefined;
  #lastCall = 0;
  #open = true;
  /** Even the Editor's socket thread doesn't answer, so its whole process is stopped. */
  #frozen = false;
  /** Set from when a probe has found the main thread held, until it ticks again. */
  #stall: { since: number; asksToUpdateScripts: boolean } | undefined;
  #probe: { answered(): void; done: Promise<void> } | undefined;

  constructor(
    { socket, frames, welcome }: Authenticated,
    private readonly listener: ConnectionListener,
  ) {
    this.#socket = socket;
    this.welcome = welcome;
    this.ledger = welcome.ledger;
    this.#state = welcome.state;
    void this.#read(frames);
  }

  get open(): boolean {
    return this.#open;
  }

  /** The main thread is overdue. It may only be asleep: after `probe`, true means that it is blocked. */
  get stalled(): boolean {
    return this.#frozen || this.#state?.stalled === true;
  }

  /** Which of our own commands holds the main thread, as ipc.proto names it. */
  get runningCommand(): string | undefined {
    return (!this.#frozen && this.#state?.runningCommand) || undefined;
  }

  get status(): LinkStatus {
    const state = this.#state;
    const editor: EditorFacts = {
      version: this.welcome.editorVersion,
      packageVersion: this.welcome.serverVersion,
      playMode: playModeOf(state?.playState),
      game: state?.game && fieldsOf(state.game),
      compileFailed: state?.compileFailed,
      scenes: (state?.scenes ?? []).map(fieldsOf),
      clients: state?.clients,
    };
    if (this.#frozen)
      return { state: "blocked", message: "The Editor's whole process stands still, as in a debugger.", editor };
    if (this.#stall?.asksToUpdateScripts) return { ...updaterDialog, editor };
    const busy =
      state && (state.runningCommand === "compile" && state.stalled ? "importing" : busyStates[state.activity]);
    if (busy && this.#stall && Date.now() - this.#stall.since > longStallMs) {
      const message = `The Editor is ${busy}, and has not responded for over ${longStallMs / 1000} s. If that lasts, ask the user to look for an open dialog in Unity.`;
      return { state: busy, message, editor };
    }
    if (busy) return { state: busy, editor };
    if (!this.stalled) return { state: "ready", editor };
    if (this.runningCommand === undefined) return { state: "blocked", editor };
    return {
      state: "blocked",
      heldBy: this.runningCommand,
      message: `The Editor's main thread is held by ${this.runningCommand}.`,
      next: "Wait for that call to end. If it doesn't, ask the user to look for an open dialog in Unity.",
      editor,
    };
  }

  /** Sends a frame that has a reply, and returns its number. */
  call(body: (call: number) => BodyInit, listener: CallListener): number {
    const call = ++this.#lastCall;
    this.send(body(call));
    if (this.#open) this.#calls.set(call, listener);
    else listener.settle("lost");
    return call;
  }

  forget(call: number): void {
    this.#calls.delete(call);
  }

  send(body: BodyInit): void {
    if (this.#open) this.#socket.write(encodeFrame(body));
  }

  /** Wakes the Editor and brings `status` up to date. Concurrent callers share one probe. */
  probe(): Promise<void> {
    if (this.#probe !== undefined || !this.#open) return this.#probe?.done ?? Promise.resolve();
    let answered = (): void => {};
    const answer = new Promise<boolean>((resolve) => {
      answered = () => resolve(true);
    });
    const done = within(probeTimeoutMs, answer).then(async (came) => {
      // If this process was the one that stalled, the answer may have arrived and not been read yet.
      this.#frozen = !(came ?? (await Promise.race([answer, afterInput(false)])));
      if (this.#state?.stalled) await this.#examineStall();
      this.#probe = undefined;
    });
    this.#probe = { answered, done };
    this.send({ case: "probe", value: { call: ++this.#lastCall } });
    return done;
  }

  close(): void {
    this.#socket.destroy();
  }

  async #examineStall(): Promise<void> {
    const asksToUpdateScripts = await this.listener.isAskingToUpdateScripts();
    if (this.#state?.stalled) this.#stall = { since: this.#stall?.since ?? Date.now(), asksToUpdateScripts };
  }

  async #read(frames: AsyncGenerator<Body, void>): Promise<void> {
    let cause = "the Editor closed the connection";
    try {
      for await (const body of frames) this.#receive(body);
    } catch (error) {
      cause = messageOf(error);
    }
    this.#open = false;
    this.#socket.destroy();
    this.#probe?.answered();
    this.listener.closed(cause);
    for (const call of this.#calls.values()) call.settle("lost");
    this.#calls.clear();
  }

  #receive(body: Body): void {
    this.#frozen = false;
    if (body.case === "reply") {
      this.#calls.get(body.value.call)?.settle(body.value.result);
      this.#calls.delete(body.value.call);
    } else if (body.case === "probeReply") {
      this.#state = body.value.state ?? this.#state;
      this.#probe?.answered();
    } else if (body.case === "event") {
      const { kind } = body.value;
      if (kind.case === "stateChanged" || kind.case === "domainReload") this.#state = kind.value;
      else if (kind.case === "ledgerAdvanced") this.ledger = kind.value;
      else if (kind.case === "progress") this.#calls.get(kind.value.call)?.progress?.(kind.value.message);
      this.listener.event(kind);
    }
    if (!this.#state?.stalled) this.#stall = undefined;
  }
}
