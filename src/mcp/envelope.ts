import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { isRecord } from "../common/json.ts";

/* From revision 2026-07-28 on, a client describes itself in each request. An older one does so once, in initialize. */

function declared(context: ServerContext | undefined, key: string): Record<string, unknown> | undefined {
  const envelope: unknown = context?.mcpReq.envelope;
  const value = isRecord(envelope) ? envelope[key] : undefined;
  return isRecord(value) ? value : undefined;
}

export function clientNameOf(server: Server, context: ServerContext | undefined): string | undefined {
  const name = (declared(context, CLIENT_INFO_META_KEY) ?? server.getClientVersion())?.name;
  return typeof name === "string" ? name : undefined;
}

export function canShowForms(server: Server, context: ServerContext): boolean {
  const elicitation = (declared(context, CLIENT_CAPABILITIES_META_KEY) ?? server.getClientCapabilities())?.elicitation;
  return isRecord(elicitation) && (elicitation.form !== undefined || elicitation.url === undefined);
}
