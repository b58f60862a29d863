import { ScenewardError } from "../common/errors.ts";
import type { Hazard } from "./msg.ts";

export interface Policy {
  readOnly: boolean;
  /** Tools that a person has approved beforehand. */
  allowed: ReadonlySet<string>;
}

/** Every call passes here, and then each of its Msgs. A refusal is thrown; it never says how to get round it. */
export class Gate {
  constructor(private readonly policy: Policy) {}

  admitCall(tool: { name: string; hazard: Hazard }): void {
    this.#admit(tool.name, tool.hazard);
  }

  /** A Msg is judged by its own hazard, so a tool gains nothing by declaring a milder one. */
  admitMsg(tool: { name: string; hazard: Hazard }, command: { name: string; hazard: Hazard }): void {
    if (tool.hazard === "read" && command.hazard !== "read") {
      throw new ScenewardError("DENIED", `${tool.name} is declared to only read, and ${command.name} is a change.`);
    }
    this.#admit(tool.name, command.hazard);
  }

  #admit(tool: string, hazard: Hazard): void {
    if (hazard === "read") return;
    if (this.policy.readOnly)
      throw new ScenewardError("READ_ONLY", `This server is read-only, and ${tool} makes changes.`);
    if (hazard !== "write" && !this.policy.allowed.has(tool)) {
      throw new ScenewardError(
        "APPROVAL_REQUIRED",
        `${tool} can do what can't be taken back, so it needs a person's approval.`,
      );
    }
  }
}
