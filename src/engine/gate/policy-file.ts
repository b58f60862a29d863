import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { decodeText } from "../../common/decode-text.ts";
import { messageOf } from "../../common/errors.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { parseJsonc } from "../../common/jsonc.ts";
import { type Rule, ruleSchemaFor } from "./rules.ts";

const sizeLimit = 1024 * 1024;

/** The team's rules; or, for a file that can't be read, where it is broken. */
export type TeamPolicy = { rules: Rule[] } | { broken: string };

export function readPolicyFile({ root, layout }: ProjectFolders, states: readonly string[]): TeamPolicy {
  const policyPath = layout.policy;
  try {
    const file = join(root, policyPath);
    if (statSync(file).size > sizeLimit) return { broken: `${policyPath} is over ${sizeLimit} bytes.` };
    return parsePolicy(decodeText(readFileSync(file)), policyPath, states);
  } catch (error) {
    return { broken: `${policyPath} can't be read: ${messageOf(error).replace(root, ".")}` };
  }
}

function parsePolicy(text: string, policyPath: string, states: readonly string[]): TeamPolicy {
  const policySchema = z.strictObject({
    $schema: z.string().optional(),
    rules: z.array(ruleSchemaFor(states)).default([]),
  });
  const json = parseJsonc(text);
  if ("broken" in json) return { broken: `${policyPath}, ${json.broken}` };
  const parsed = policySchema.safeParse(json.value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const path = issue?.path.filter((part) => typeof part !== "symbol") ?? [];
  return { broken: `${policyPath}, line ${json.lineOf(path)}: ${path.join(".") || "the file"}: ${issue?.message}.` };
}
