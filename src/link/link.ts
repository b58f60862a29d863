import { messageOf } from "../common/errors.ts";
import type { Log } from "../common/log.ts";
import { Notifier } from "../common/waiting.ts";
import type { Event } from "../generated/sceneward/v1/events_pb.ts";
import { explainAbsence } from "./absence.ts";
import type { Connection } from "./connection.ts";
import { type Endpoint, namesProject, readEndpoint } from "./endpoint.ts";
import { EndpointWatcher } from "./endpoint-watcher.ts";
import type { Handshake } from "./handshake.ts";
import { announcesClose, eventName, type LinkEvent, type LinkEventName } from "./link-events.ts";
import { hasPackage } from "./package-presence.ts";
import { type LinkState, type LinkStatus, mayReturn } from "./status.ts";

export interface LinkSettings {
  root: string;
  host?: string;
  /** Overrides the endpoint file's port. */
  port?: number;
  /** The Editor's own path for this project, when this process sees it under another. */
  declaredRoot?: string;
}

const loopback = "127.0.0.1";
const keptEvents = 10;
/** Looking for an absent Editor takes several file reads, so calls in quick succession share one look. */
const absenceCacheMs = 50;
const rejectionPauseMs = 1500;
const justLostMs = 1500;
/** Only a new endpoint file ends these, so nothing is looked at in the background until there is one. */
const endedByEndpoint = new Set<LinkState>(["no_editor", "package_missing", "starting", "safe_mode", "turned_off"]);

/** Keeps one connection to this project's Editor whenever there can be one, and knows why when there can't. */
export class Link {
  /** The newest events, oldest first. */
  readonly events: LinkEvent[] = [];
  /** Rings when the connection or the reason for its absence may have changed. */
  readonly changed = new Notifier();
  /** Rings when the Editor has logged something. */
  readonly logged = new Notifier();
  readonly #listeners = new Set<(event: LinkEvent) => void>();
  #clientName = "sceneward";
  #connection: Connection | undefined;
  #watcher: EndpointWatcher | undefined;
  #absence: LinkStatus = { state: "no_editor" };
  #absenceExpires = 0;
  #search: Promise<void> | undefined;
  #searchAgain = false;
  /** The endpoint whose Editor rejected us. We don't retry it for a while, unless the file changes. */
  #rejected: { stamp: string | undefined; until: number } | undefined;
  /** The stamp of the endpoint file that `#absence` explains. */
  #explained: string | undefined;
  #lostAt = 0;
  #quitAt = 0;
  #hadPackage = false;
  /** The run of the Editor that we last spoke to, until it is known to have ended. */
  #runId: string | undefined;
  /** What the last connection knew, for as long as its Editor may come back. */
  #last: LinkStatus | undefined;
  #closed = false;

  constructor(
    private settings: LinkSettings,
    private readonly log: Log,
  ) {}

  get connection(): Connection | undefined {
    return this.#connection;
  }

  /** Connects now if it can, and from then on whenever an Editor appears. */
  start(): void {
    if (this.#watcher !== undefined || this.#closed) return;
    this.#watcher = new EndpointWatcher(this.settings.root, () => this.#onEndpointChanged());
    this.#startSearch();
  }

  /** Uses the state that the Editor pushed. It probes only if the main thread is overdue, which may be mere sleep. */
  async status(): Promise<LinkStatus> {
    this.start();
    if (this.#connection === undefined) {
      if (performance.now() > this.#absenceExpires) this.#startSearch();
      await this.#search;
    }
    if (this.#connection?.stalled) await this.#connection.probe();
    // The connection may have ended meanwhile.
    if (this.#connection === undefined) await this.#search;
    return this.#connection?.status ?? this.#absence;
  }

  /** Looks for the Editor of the project's new place from now on. */
  moveTo(root: string): void {
    this.settings = { ...this.settings, root };
    this.#absenceExpires = 0;
    this.#watcher?.close();
    this.#watcher = undefined;
    this.#connection?.close();
  }

  rename(clientName: string): void {
    if (clientName === this.#clientName) return;
    this.#clientName = clientName;
    this.#connection?.send({ case: "rename", value: { clientName } });
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (event: LinkEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  close(): void {
    this.#closed = true;
    this.#watcher?.close();
    this.#connection?.close();
  }

  #onEndpointChanged(): void {
    if (this.#connection !== undefined) return;
    const settled = this.#search === undefined && endedByEndpoint.has(this.#absence.state);
    if (!settled || readEndpoint(this.settings.root)?.stamp !== this.#explained) this.#startSearch();
  }

  #startSearch(): void {
    if (this.#connection !== undefined || this.#closed) return;
    this.#searchAgain = true;
    this.#search ??= this.#searchUntilSettled();
  }

  async #searchUntilSettled(): Promise<void> {
    const before = this.#absence.state;
    // The rounds are bounded, so that waiting callers get an answer even if new ones keep asking.
    for (let round = 0; round < 3 && this.#searchAgain && this.#connection === undefined; round++) {
      this.#searchAgain = false;
      await this.#find().catch((error) => {
        this.#absence = { state: "refused", message: `Looking for the Editor failed: ${messageOf(error)}` };
      });
    }
    this.#search = undefined;
    this.#absenceExpires = performance.now() + absenceCacheMs;
    if (this.#connection !== undefined || this.#absence.state !== before) this.changed.notify();
    if (this.#searchAgain) setTimeout(() => this.#startSearch(), absenceCacheMs).unref();
  }

  async #find(): Promise<void> {
    const { root, declaredRoot, host, port } = this.settings;
    const endpoint = readEndpoint(root);
    const foreign = endpoint !== undefined && !namesProject(endpoint, root, declaredRoot);
    if (endpoint?.stamp === this.#rejected?.stamp && Date.now() < (this.#rejected?.until ?? 0)) return;
    const handshake = endpoint?.status === "listening" && !foreign ? await this.#connect(endpoint) : undefined;
    if (handshake?.outcome === "welcome") return;
    if (handshake?.outcome === "rejected") {
      this.#rejected = { stamp: endpoint?.stamp, until: Date.now() + rejectionPauseMs };
      return this.#setAbsence(handshake.status);
    }
    const absence = await explainAbsence({
      root,
      endpoint,
      foreign,
      remote: declaredRoot !== undefined || host !== undefined,
      silent: handshake?.outcome === "silent",
      address: `${host ?? loopback}:${port ?? endpoint?.port}`,
      justLost: Date.now() - this.#lostAt < justLostMs,
      quitAt: this.#quitAt,
      hadPackage: this.#hadPackage,
    });
    // If the file has changed meanwhile, this explanation is out of date. If not, another search would find the same.
    this.#searchAgain = readEndpoint(root)?.stamp !== endpoint?.stamp;
    if (this.#searchAgain) return;
    this.#explained = endpoint?.stamp;
    // An Editor that quits deletes its endpoint file, so a file that a new Editor finds was left by a crash.
    const replaced = endpoint !== undefined && (absence.state === "starting" || absence.state === "safe_mode");
    if (absence.state === "died" || replaced) this.#announceIfDied();
    this.#setAbsence(absence);
  }

  async #connect(endpoint: Endpoint): Promise<Handshake> {
    const [{ shakeHands }, { Connection }] = await Promise.all([import("./handshake.ts"), import("./connection.ts")]);
    const { host = loopback, port = endpoint.port } = this.settings;
    const clientName = this.#clientName;
    const handshake = await shakeHands(
      { host, port, token: endpoint.token, projectRoot: endpoint.projectRoot },
      clientName,
    );
    if (handshake.outcome === "absent" || handshake.outcome === "silent") {
      this.log.write("debug", "No Editor answered", { operation: "link", port, cause: handshake.cause });
    } else if (handshake.outcome === "welcome") {
      if (handshake.welcome.runId !== this.#runId) this.#announceIfDied();
      this.#runId = handshake.welcome.runId;
      this.#hadPackage = hasPackage(this.settings.root);
      let announced = false;
      const connection = new Connection(handshake, {
        event: (event) => {
          announced ||= announcesClose(event.case);
          this.#receive(event);
        },
        closed: (cause) => this.#onClosed(connection, announced, cause),
        isAskingToUpdateScripts: async () =>
          (await import("./editor-log.ts")).isAskingToUpdateScripts(this.settings.root, this.settings.declaredRoot),
      });
      this.#connection = connection;
      if (this.#closed) connection.close();
      if (clientName !== this.#clientName) connection.send({ case: "rename", value: { clientName: this.#clientName } });
    }
    return handshake;
  }

  #receive(event: Event["kind"]): void {
    if (event.case === "unityShutdown") this.#quitAt = Date.now();
    if (event.case === "unityShutdown" || event.case === "userDisconnect") this.#runId = undefined;
    const name = eventName(event.case);
    if (name !== undefined) this.#announce(name);
    else if (event.case === "log") this.logged.notify();
  }

  #onClosed(connection: Connection, announced: boolean, cause: string): void {
    this.#connection = undefined;
    if (this.#closed) return;
    this.#last = connection.status;
    this.#lostAt = Date.now();
    this.#absence = { state: "reloading", editor: this.#last.editor };
    if (!announced) this.#announce("CONNECTION_LOST", cause);
    this.#startSearch();
  }

  #announceIfDied(): void {
    if (this.#runId !== undefined) this.#announce("EDITOR_DIED");
    this.#runId = undefined;
  }

  #setAbsence(absence: LinkStatus): void {
    const returning = mayReturn(absence);
    if (!returning) {
      this.#last = undefined;
      this.#runId = undefined;
    }
    if (absence.state !== this.#absence.state) {
      this.log.write("info", `The link is ${absence.state}`, { operation: "link", detail: absence.message });
    }
    this.#absence = returning ? { ...absence, editor: absence.editor ?? this.#last?.editor } : absence;
  }

  #announce(name: LinkEventName, cause?: string): void {
    const event = { name, at: new Date().toISOString() };
    if (this.events.push(event) > keptEvents) this.events.shift();
    this.log.write(cause === undefined ? "info" : "warn", name, { operation: "link", cause });
    for (const listener of this.#listeners) listener(event);
  }
}
