import { statSync } from "node:fs";
import { join } from "node:path";
import { ScenewardError } from "../../common/errors.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { parseJson } from "../../common/json.ts";
import type { Wish } from "../command.ts";
import type { Guards } from "../host.ts";
import type { Journal } from "../journal.ts";
import type { Hazard } from "../msg.ts";
import { hasRevertibleEffects, type LiveOperation, newOperationId } from "../operation.ts";
import { Approvals, declinedError } from "./approvals.ts";
import type { TeamPolicy } from "./policy-file.ts";
import { type Need, questionText } from "./question.ts";
import { type Rule, type RuleOf, selects } from "./rules.ts";

export interface Policy {
  readOnly: boolean;
  /** Tools that a person has approved beforehand. */
  allowed: ReadonlySet<string>;
  /** Rules made in code. They count beside the team's file. */
  rules?: readonly Rule[];
}

/** A call, or one of its Msgs, which counts as its tool's at the Msg's own hazard. */
export interface Subject extends Wish {
  tool: string;
  hazard: Hazard;
}

export type GateVerdict = "allowed" | "approved";

/** Every call passes here, and then each of its Msgs. A refusal is thrown; it never says how to get round it. */
export class Gate {
  readonly approvals: Approvals;
  #team: { stamp: string; policy: TeamPolicy } | undefined;
  /** The last rules that could be read. They go on applying to reads while the file is broken. */
  #rules: readonly Rule[];

  constructor(
    private readonly policy: Policy,
    private readonly folders: ProjectFolders,
    private readonly guards: Guards,
    private readonly journal: Journal,
  ) {
    this.approvals = new Approvals(folders);
    this.#rules = policy.rules ?? [];
  }

  /** Throws what no approval could lift, and says whether one is needed. It uses nothing up. */
  async check(subject: Subject, operation: LiveOperation): Promise<GateVerdict | "needs approval"> {
    const { tool, hazard, paths = [] } = subject;
    await this.#refresh(hazard);
    const denial = this.#matching("deny", subject)[0];
    if (denial) {
      const message = `The project's policy denies ${selects(denial, tool, hazard) ? tool : subject.actsAs}.`;
      throw refusal("DENIED", subject.reason ? `${subject.reason} ${message}` : message, denial);
    }
    if (hazard !== "read" && this.policy.readOnly) {
      throw new ScenewardError("READ_ONLY", `This server is read-only, and ${tool} makes changes.`);
    }
    const forbidden = paths.length > 0 ? this.guards.firstProtected?.(paths) : undefined;
    if (forbidden !== undefined)
      throw new ScenewardError("DENIED", `No tool may write ${forbidden}.`, { next: "Leave that to the user." });
    for (const fence of this.#matching("confinePaths", subject)) {
      const path = paths.find((one) => !fence.paths.some((inside) => this.guards.isInside(one, inside)));
      if (path !== undefined)
        throw refusal(
          "DENIED",
          `The project's policy keeps ${tool} to ${fence.paths.join(", ")}; ${path} is outside.`,
          fence,
        );
    }
    const unasked =
      this.#matching("requireApproval", subject).length === 0 &&
      (hazard !== "danger" || this.#matching("allow", subject).length > 0);
    if (unasked) return "allowed";
    const name = operation.approvalNames.get(tool) ?? tool;
    const approved =
      operation.record.approved?.includes(name) ||
      [name, tool].some((one) => this.policy.allowed.has(one) || this.approvals.isAlways(one));
    return approved ? "approved" : "needs approval";
  }

  async admitMsg(subject: Subject, operation: LiveOperation): Promise<GateVerdict> {
    const verdict = await this.check(subject, operation);
    if (verdict !== "needs approval") return verdict;
    await this.obtainApproval([this.needOf(subject, operation.latestCall)], operation, subject.reason);
    return "approved";
  }

  /** State is asked of a call as it starts, and a rate limit counts calls, so a call's Msgs meet neither again. */
  async admitCall(subject: Subject, operation: LiveOperation): Promise<GateVerdict> {
    const verdict = await this.check(subject, operation);
    await this.checkState(subject);
    if (verdict === "needs approval")
      await this.obtainApproval([this.needOf(subject, operation.latestCall)], operation);
    for (const rule of this.#matching("rateLimit", subject)) {
      const waitMs = await this.journal.use((store) =>
        store.spend(JSON.stringify(rule), rule.calls, rule.perSeconds * 1000),
      );
      if (waitMs === undefined) continue;
      const message = `The project's policy allows ${rule.calls} such calls in ${rule.perSeconds} s; the next may come in ${Math.ceil(waitMs / 1000)} s.`;
      throw refusal("RATE_LIMITED", message, rule);
    }
    return verdict === "allowed" ? verdict : "approved";
  }

  async checkState(subject: Subject): Promise<void> {
    for (const rule of this.#matching("requireState", subject)) {
      const state = this.guards.states[rule.state];
      if (await state?.holds()) continue;
      const words = state?.words ?? `in the state ${rule.state}, which is not known here`;
      throw refusal("WRONG_STATE", `The project's policy lets ${subject.tool} run only ${words}.`, rule);
    }
  }

  /** Says why `check` found that this needs approval. */
  needOf(subject: Subject, latest: LiveOperation["latestCall"]): Need {
    const call = latest?.tool.name === subject.tool ? latest : undefined;
    const [rule] = this.#matching("requireApproval", subject);
    const risk = subject.hazard === "danger" && (call?.tool.risk ?? "It may do things that can't be reverted.");
    const reasons = [subject.reason ?? risk, rule && "The project's policy asks for it.", rule?.reason];
    return { tool: subject.tool, why: reasons.filter(Boolean).join(" "), call };
  }

  /** Puts each no that a person gave in a terminal or a window into the journal, as an operation of that person's. */
  journalDeclined(): Promise<void> {
    return this.approvals.recordDeclined((request, time) =>
      this.journal.write({
        // Two servers that find the same answer write the same record.
        id: newOperationId(Buffer.from(request.nonce, "hex")),
        tool: request.tool,
        args: parseJson(request.arguments),
        hazard: "danger",
        verdict: "DENIED",
        entrance: "approval",
        client: "user",
        status: "error",
        error: declinedError(request).report(),
        startedAt: time,
        finishedAt: time,
        steps: [],
      }),
    );
  }

  /** Uses up a person's approval of this whole call, or leaves the question for one and refuses. */
  async obtainApproval(needs: Need[], operation: LiveOperation, reason?: string): Promise<void> {
    const { record, planned } = operation;
    await this.journalDeclined();
    const approved = [...(record.approved ?? []), ...this.approvals.take(record, operation.consent)];
    if (approved.length > 0) record.approved = approved;
    const named = needs.map((need) => ({ ...need, tool: operation.approvalNames.get(need.tool) ?? need.tool }));
    const unmet = named.filter(({ tool }) => !approved.includes(tool));
    if (unmet.length === 0) return;
    const missing = [...new Set(unmet.map(({ tool }) => tool))];
    // Once a call has changed something, a dry run of it would start from another project than its repeat will.
    const changes = hasRevertibleEffects(record.steps) ? undefined : await operation.describeChanges?.();
    const question = questionText({ needs: unmet, changes, planned });
    operation.approval = await this.approvals.ask(record, [...new Set([...approved, ...missing])], question, changes);
    const message = `A person must approve ${missing.join(", ")} first.`;
    throw new ScenewardError("APPROVAL_REQUIRED", reason ? `${reason} ${message}` : message, {
      next: `Ask the user to approve it (it is waiting ${this.guards.approvalPlace}), then make exactly this call again.`,
    });
  }

  #matching<Kind extends Rule["rule"]>(kind: Kind, { tool, hazard, actsAs }: Subject): RuleOf<Kind>[] {
    // Allowing one tool allows nothing to another that does the same.
    const tools = actsAs === undefined || kind === "allow" ? [tool] : [tool, actsAs];
    return this.#rules.filter(
      (rule): rule is RuleOf<Kind> => rule.rule === kind && tools.some((name) => selects(rule, name, hazard)),
    );
  }

  async #refresh(hazard: Hazard): Promise<void> {
    const stamp = this.#stamp();
    if (stamp !== this.#team?.stamp) {
      const policy =
        stamp === "absent"
          ? { rules: [] }
          : (await import("./policy-file.ts")).readPolicyFile(this.folders, Object.keys(this.guards.states));
      this.#team = { stamp, policy };
      if ("rules" in policy) this.#rules = [...(this.policy.rules ?? []), ...policy.rules];
    }
    const { policy } = this.#team;
    if ("broken" in policy && hazard !== "read")
      throw new ScenewardError("POLICY_BROKEN", `Every change is denied. ${policy.broken}`);
  }

  #stamp(): string {
    try {
      const stats = statSync(join(this.folders.root, this.folders.layout.policy), { throwIfNoEntry: false });
      if (stats === undefined) return "absent";
      // A file this new could be written again within the same tick of the clock, so it is read every time.
      return Date.now() - stats.ctimeMs < 2000
        ? `new ${performance.now()}`
        : `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    } catch {
      return "unreadable";
    }
  }
}

function refusal(code: "DENIED" | "RATE_LIMITED" | "WRONG_STATE", message: string, { reason }: Rule): ScenewardError {
  return new ScenewardError(code, reason ? `${message} ${reason}` : message);
}

const gateCodes = [
  "DENIED",
  "READ_ONLY",
  "APPROVAL_REQUIRED",
  "RATE_LIMITED",
  "WRONG_STATE",
  "POLICY_BROKEN",
  "UNKNOWN_TOOL",
];

export function isRefusalCode(code: string): boolean {
  return gateCodes.includes(code);
}

export function isRefusal(error: unknown): error is ScenewardError {
  return error instanceof ScenewardError && isRefusalCode(error.code);
}
