import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { byText } from "../../common/asset-path.ts";
import { decodeText } from "../../common/decode-text.ts";
import { ScenewardError } from "../../common/errors.ts";
import { unlessMissing } from "../../common/file-probes.ts";
import { parseJson } from "../../common/json.ts";

export const baselinePath = "ProjectSettings/ScenewardBaseline.json";

const strings = z.array(z.string());
const schema = z.object({
  version: z.literal(1),
  /** Only the fingerprint is compared. The rest is for the person who reviews the file. */
  findings: z.array(z.object({ fingerprint: z.string(), kind: z.string(), path: z.string(), problem: z.string() })),
  /** The GUIDs that the project used from packages in Library/PackageCache. A fresh clone has none of those. */
  packageGuids: z.array(z.tuple([z.string(), z.string()])),
  unverifiedGuids: strings,
  unverifiedMembers: strings,
  unread: strings,
});

/** What a team has accepted, and which GUIDs were foreign at that time. */
export type Baseline = z.output<typeof schema>;

export function baselineBytes(root: string): Buffer | undefined {
  return unlessMissing(() => readFileSync(join(root, baselinePath)));
}

/** A damaged baseline is an error, since going on without it would pass deleted assets in a shallow clone. */
export function readBaseline(root: string): Baseline | undefined {
  const bytes = baselineBytes(root);
  if (!bytes) return undefined;
  const parsed = schema.safeParse(parseJson(decodeText(bytes)));
  if (parsed.success) return parsed.data;
  const where = parsed.error.issues[0]?.path.join(".");
  const cause = where ? `its ${where} is not as this release writes it` : "it is not a JSON object";
  throw new ScenewardError("UNREADABLE_FILE", `${baselinePath} can't be used: ${cause}.`, {
    next: "Restore it from version control, or write it again with write_baseline.",
  });
}

/** Sorted, with one entry a line, so that its diffs are short and two branches' changes merge. */
export function baselineText({ version, ...lists }: Baseline): string {
  const sections = Object.entries(lists).map(([name, items]) => {
    const lines = items.map((item) => `    ${JSON.stringify(item)}`).sort(byText);
    return `  "${name}": [${lines.length > 0 ? `\n${lines.join(",\n")}\n  ` : ""}]`;
  });
  return `{\n  "version": ${version},\n${sections.join(",\n")}\n}\n`;
}
