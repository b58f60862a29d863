import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { z } from "zod";
import { messageOf } from "../../common/errors.ts";
import { policyPath } from "./protected-paths.ts";
import { type Rule, ruleSchema } from "./rules.ts";

const sizeLimit = 1024 * 1024;
const policySchema = z.strictObject({ $schema: z.string().optional(), rules: z.array(ruleSchema).default([]) });

/** The team's rules; or, for a file that can't be read, where it is broken. */
export type TeamPolicy = { rules: Rule[] } | { broken: string };

export function readPolicyFile(root: string): TeamPolicy {
  try {
    const file = join(root, policyPath);
    if (statSync(file).size > sizeLimit) return { broken: `${policyPath} is over ${sizeLimit} bytes.` };
    const bytes = readFileSync(file);
    // Windows PowerShell's redirection writes UTF-16.
    return parsePolicy(new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes));
  } catch (error) {
    return { broken: `${policyPath} can't be read: ${messageOf(error).replace(root, ".")}` };
  }
}

function parsePolicy(text: string): TeamPolicy {
  const broken = (offset: number, cause: string): TeamPolicy => ({
    broken: `${policyPath}, line ${text.slice(0, offset).split("\n").length}: ${cause}.`,
  });
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error !== undefined || tree === undefined)
    return broken(error?.offset ?? 0, error ? printParseErrorCode(error.error) : "it is empty");
  const parsed = policySchema.safeParse(getNodeValue(tree));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const path = issue?.path.filter((part) => typeof part !== "symbol") ?? [];
  const node = findNodeAtLocation(tree, [...path]) ?? findNodeAtLocation(tree, path.slice(0, -1));
  return broken(node?.offset ?? 0, `${path.join(".") || "the file"}: ${issue?.message}`);
}
