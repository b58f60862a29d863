import { inputRequired, type Server, type ServerContext } from "@modelcontextprotocol/server";
import { isRecord } from "../common/json.ts";
import { clip } from "../common/text-budget.ts";
import type { ApprovalRequest, Consent } from "../engine/gate/approvals.ts";
import { canShowForms } from "./envelope.ts";

const shownLength = 20_000;

/** A call asks only once. If the client cancels the question, as an unattended one does, the call is refused. */
export function canAsk(server: Server, context: ServerContext): boolean {
  return canShowForms(server, context) && context.mcpReq.inputResponses?.approval === undefined;
}

export function askPerson(request: ApprovalRequest): ReturnType<typeof inputRequired> {
  const { nonce, tools, question = request.arguments } = request;
  const cut = question.length > shownLength ? "\n\n`sceneward approve` in a terminal shows all of it." : "";
  const names = tools.join(", ");
  const approval = inputRequired.elicit({
    message: `Let the agent run ${names} in this Unity project?\n\n${clip(question, shownLength)}${cut}`,
    requestedSchema: {
      type: "object",
      properties: { always: { type: "boolean", title: `Always allow ${names} in this project`, default: false } },
    },
  });
  return inputRequired({ inputRequests: { approval }, requestState: nonce });
}

/** The SDK does not verify the answer. The gate accepts it once, and only for the call that its nonce was made for. */
export function consentOf({ mcpReq }: ServerContext): Consent | undefined {
  const response = mcpReq.inputResponses?.approval;
  if (!isRecord(response)) return undefined;
  const nonce = mcpReq.requestState();
  if (typeof nonce !== "string") return undefined;
  if (response.action === "decline") return { nonce, answer: "no" };
  if (response.action !== "accept") return undefined;
  return { nonce, answer: isRecord(response.content) && response.content.always === true ? "always" : "once" };
}
