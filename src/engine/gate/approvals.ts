import { existsSync, mkdirSync, renameSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { writeAtomically } from "../../common/atomic-write.ts";
import { ScenewardError } from "../../common/errors.ts";
import { namesIn, statOrNothing, unlessMissing } from "../../common/file-probes.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { randomBytes, sha256 } from "../../common/hashes.ts";
import { isRecord, readJson } from "../../common/json.ts";
import type { OperationRecord } from "../../store/records.ts";

const lifetimeMs = 10 * 60_000;
const mostPending = 100;

const requestSchema = z.object({
  /** A hash of the call, so that an approval fits these exact arguments and no others. */
  key: z.string(),
  /** Proves that an answer is to this very question. */
  nonce: z.string(),
  /** The tool that was called, and those that it needs approved: itself, or a plan's steps. */
  tool: z.string(),
  tools: z.array(z.string()),
  client: z.string(),
  /** The whole arguments, as JSON for a person to read. */
  arguments: z.string(),
  /** What a dry run says that the call would change, by object. */
  changes: z.string().optional(),
  /** What a person reads first. A server of an older release writes none. */
  question: z.string().optional(),
  expiresAt: z.number(),
});

export type ApprovalRequest = z.output<typeof requestSchema>;

/** A person's answer, as MCP elicitation brings it. */
export interface Consent {
  nonce: string;
  answer: "once" | "always" | "no";
}

export type AskedCall = Pick<OperationRecord, "tool" | "args" | "client">;

/**
 * Approvals as files in the user's own settings, so that they pass between servers, a terminal and a window:
 * `approvals/KEY.json` is a question, renaming it to `KEY.granted` is a yes, and `always/TOOL` is a lasting one.
 * Renaming it to `KEY.declined` is a no. Once that is in the journal it is `KEY.refused`, until the agent has been told.
 */
export class Approvals {
  constructor(private readonly folders: ProjectFolders) {}

  isAlways(tool: string): boolean {
    return existsSync(join(this.folders.state, "always", encodeURIComponent(tool)));
  }

  /** Uses up a person's answer to this call. It returns the tools that a yes covers, and throws a no. */
  take(call: AskedCall, consent: Consent | undefined): string[] {
    const key = keyOf(call);
    const pending = this.#read(`${key}.json`);
    if (pending !== undefined && pending.nonce === consent?.nonce) {
      if (consent.answer === "no") {
        this.#remove(`${key}.json`);
        throw declinedError(pending);
      }
      this.grant(pending, consent.answer === "always");
    }
    const refused = this.#read(`${key}.refused`);
    if (refused !== undefined) {
      // It is told once, so that a person who changes their mind can be asked again.
      this.#remove(`${key}.refused`);
      throw declinedError(refused);
    }
    const granted = this.#read(`${key}.granted`);
    if (granted === undefined) return [];
    try {
      // Of two servers that get here at once, only one can remove the file.
      unlinkSync(join(this.#folder, `${key}.granted`));
      return granted.tools;
    } catch {
      return [];
    }
  }

  async ask(call: AskedCall, tools: string[], question: string, changes?: string): Promise<ApprovalRequest> {
    const request = {
      key: keyOf(call),
      nonce: randomBytes(16).toString("hex"),
      tool: call.tool,
      tools,
      client: call.client,
      arguments: JSON.stringify(call.args, undefined, 2),
      changes,
      question,
      expiresAt: Date.now() + lifetimeMs,
    };
    mkdirSync(this.#folder, { recursive: true });
    for (const old of this.pending().slice(0, -mostPending)) this.#remove(`${old.key}.json`);
    await writeAtomically(join(this.#folder, `${request.key}.json`), JSON.stringify(request), { newMode: 0o600 });
    return request;
  }

  /** Oldest first. Looking also clears away what has expired. */
  pending(): ApprovalRequest[] {
    return namesIn(this.#folder)
      .filter((name) => !name.endsWith(".declined"))
      .flatMap((name) => {
        const request = this.#read(name);
        return request !== undefined && name.endsWith(".json") ? [request] : [];
      })
      .toSorted((a, b) => a.expiresAt - b.expiresAt);
  }

  /** False when the question has expired, or has been asked anew since it was read. */
  grant({ key, nonce, tools }: ApprovalRequest, always: boolean): boolean {
    if (this.#read(`${key}.json`)?.nonce !== nonce) return false;
    renameSync(join(this.#folder, `${key}.json`), join(this.#folder, `${key}.granted`));
    if (!always) return true;
    mkdirSync(join(this.folders.state, "always"), { recursive: true });
    for (const tool of tools) writeFileSync(join(this.folders.state, "always", encodeURIComponent(tool)), "");
    return true;
  }

  /** False in the same cases as `grant`. */
  decline({ key, nonce }: ApprovalRequest): boolean {
    if (this.#read(`${key}.json`)?.nonce !== nonce) return false;
    renameSync(join(this.#folder, `${key}.json`), join(this.#folder, `${key}.declined`));
    return true;
  }

  /** Passes each no that is not in the journal yet to `record`, however old it is. Not all who ask can write there. */
  async recordDeclined(record: (request: ApprovalRequest, time: number) => Promise<void>): Promise<void> {
    for (const name of namesIn(this.#folder).filter((one) => one.endsWith(".declined"))) {
      const file = join(this.#folder, name);
      const request = requestSchema.safeParse(readJson(file)).data;
      const stats = statOrNothing(file);
      if (request === undefined || stats === undefined) continue;
      await record(request, Math.round(stats.ctimeMs));
      unlessMissing(() => renameSync(file, join(this.#folder, `${request.key}.refused`)));
    }
  }

  #remove(name: string): void {
    rmSync(join(this.#folder, name), { force: true });
  }

  get #folder(): string {
    return join(this.folders.state, "approvals");
  }

  #read(name: string): ApprovalRequest | undefined {
    const file = join(this.#folder, name);
    const request = requestSchema.safeParse(readJson(file)).data;
    if (request === undefined || request.expiresAt > Date.now()) return request;
    rmSync(file, { force: true });
    return undefined;
  }
}

export function declinedError({ tools }: ApprovalRequest): ScenewardError {
  return new ScenewardError("DENIED", `The user declined ${tools.join(", ")}.`, {
    next: "Ask them what they want instead.",
  });
}

function keyOf({ tool, args }: AskedCall): string {
  const sorted = (_key: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value;
  return sha256(JSON.stringify([tool, args], sorted)).slice(0, 32);
}
