import { ScenewardError } from "../../common/errors.ts";
import { sha256 } from "../../common/hashes.ts";
import type { Choice, Choices, Conflict, Side, Three } from "./conflict.ts";
import { componentName, objectName } from "./names.ts";
import type { Version } from "./version.ts";

export interface Question extends Pick<Conflict, "kind" | "fileId" | "property" | "reason"> {
  /** Tells it from other conflicts of this kind in the same document. */
  key?: string;
  values: Three<string | null>;
  /** What may be chosen besides a side. */
  alsoAllows?: ("both" | "value")[];
}

/** The one place where a side is chosen, so that none is chosen without a conflict being listed. */
export class Decisions {
  readonly conflicts = new Map<string, Conflict>();

  constructor(
    private readonly versions: Three<Version>,
    private readonly choices: Choices,
  ) {}

  /** Lists the conflict, and gives its choice. Until there is one, the file holds `meanwhile`. */
  ask({ kind, fileId, key, property, reason, values, alsoAllows }: Question, meanwhile: Side = "ours"): Choice {
    const id = sha256(`${kind}\0${fileId}\0${key}`).slice(0, 10);
    const choices: Conflict["choices"] = ["ours", "theirs", ...(alsoAllows ?? [])];
    this.conflicts.set(id, { id, kind, ...this.#place(fileId), fileId, property, reason, ...values, choices });
    const choice = this.choices[id] ?? meanwhile;
    if (choices.includes(typeof choice === "string" ? choice : "value")) return choice;
    throw new ScenewardError("INVALID_ARGUMENT", `Conflict ${id} can be settled only with: ${choices.join(", ")}.`);
  }

  askSide(question: Omit<Question, "alsoAllows">, meanwhile?: Side): Side {
    return this.ask(question, meanwhile) === "theirs" ? "theirs" : "ours";
  }

  #place(fileId: string | undefined): Pick<Conflict, "object" | "component"> {
    const { base, ours, theirs } = this.versions;
    for (const version of [ours, theirs, base]) {
      const document = version.get(fileId);
      if (document) return { object: objectName(version, document), component: componentName(document) };
    }
    return { object: "" };
  }
}
