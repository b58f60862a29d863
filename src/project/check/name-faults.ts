import { relative, sep } from "node:path";
import { ScenewardError, unlessThrown } from "../../common/errors.ts";
import { clip } from "../../common/text-budget.ts";
import { entriesOf } from "../../formats/yaml/index.ts";
import type { Finding } from "../asset-results.ts";
import type { ProjectPaths } from "../git/revision.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { describeIn } from "../scene/describe.ts";
import { loadExpanded } from "../scene/loader.ts";
import type { PartFile } from "../scene/parts.ts";
import { type Fault, fingerprintOf, severityOf } from "./fault.ts";
import { contentsOf } from "./file-contents.ts";

/** Turns faults into findings. It keeps the last file that it expanded, so give it one file's faults together. */
export class FaultNamer {
  #last: { path: string; file: PartFile | undefined } | undefined;

  constructor(
    readonly index: AssetIndex,
    /** Undefined outside a repository. Paths then count from the project's folder. */
    readonly paths: ProjectPaths | undefined,
  ) {}

  findingOf(fault: Fault): Finding {
    const { kind, path, holder, field = "", text } = fault;
    const file = holder === undefined ? undefined : this.#expanded(path);
    const object = file && unlessThrown(ScenewardError, () => describeIn(file, holder ?? ""));

    const name = clip(object?.path ?? object?.name ?? "", 120);
    // An orphaned value is reported once for all items of a list.
    const shownField = kind === "orphanedValue" ? field.replaceAll(".Array.data[0]", "[*]") : field;
    const hidesType = kind === "missingScript" || kind === "undefinedTag";
    const message = [
      object?.id ? `${name} #${object.id}` : name,
      hidesType ? "" : object?.type,
      clip(shownField, 160),
      text,
    ]
      .filter(Boolean)
      .join(" ");
    const entry = this.index.entryOf(path);
    const outer =
      this.paths?.toRepository(path) ?? (entry && relative(this.index.root, entry.file).replaceAll(sep, "/"));
    return {
      kind,
      severity: severityOf(fault),
      path,
      line:
        entry && contentsOf(entry).isBinary ? undefined : (fault.line ?? (file && lineOf(file, holder ?? "", field))),
      message,
      fingerprint: fingerprintOf(this.index, fault),
      repositoryPath: outer === path ? undefined : outer,
    };
  }

  #expanded(path: string): PartFile | undefined {
    if (this.#last?.path !== path) {
      this.#last = {
        path,
        file: unlessThrown(ScenewardError, () => loadExpanded(this.index, path, { inPassing: true })),
      };
    }
    return this.#last.file;
  }
}

/** The line of a property's key, or of the nearest key above it. */
function lineOf({ yaml }: PartFile, holder: string, field: string): number | undefined {
  const document = yaml.document(holder);
  let node = document && unlessThrown(ScenewardError, () => document.parse());
  let offset = document?.offset;
  for (const key of field.split(".Array.data[0]").join("").split(".")) {
    const entry = entriesOf(node).find((it) => it.key === key);
    offset = entry?.keyOffset ?? offset;
    const value = entry?.value.kind === "list" ? entry.value.items[0] : entry?.value;
    node = value?.kind === "map" ? value : undefined;
  }
  return offset === undefined ? undefined : yaml.source.lineAt(offset);
}
