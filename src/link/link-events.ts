import type { Event } from "../generated/sceneward/v1/events_pb.ts";

const announced = {
  connectionEstablished: "CONNECTION_ESTABLISHED",
  domainReload: "DOMAIN_RELOAD",
  domainReloadRecovered: "DOMAIN_RELOAD_RECOVERED",
  userDisconnect: "USER_DISCONNECT",
  unityShutdown: "UNITY_SHUTDOWN",
  toolsChanged: "TOOLS_CHANGED",
  playModeChanged: "PLAY_MODE_CHANGED",
} as const;

type Kind = Event["kind"]["case"];

/** The last two are the server's own findings: a connection ended unannounced, and the Editor's process is gone. */
export type LinkEventName = (typeof announced)[keyof typeof announced] | "CONNECTION_LOST" | "EDITOR_DIED";

export interface LinkEvent {
  name: LinkEventName;
  /** An ISO time. */
  at: string;
}

/** Undefined for frequent events, such as state changes, which aren't shown to users. */
export function eventName(kind: Kind): LinkEventName | undefined {
  const names: Partial<Record<NonNullable<Kind>, LinkEventName>> = announced;
  return kind && names[kind];
}

export function announcesClose(kind: Kind): boolean {
  return kind === "domainReload" || kind === "userDisconnect" || kind === "unityShutdown";
}
