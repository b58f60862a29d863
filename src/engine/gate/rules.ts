import { z } from "zod";

const names = z.array(z.string().min(1)).min(1);

/** Which calls a rule is about. With no field it is about every change. */
const selector = {
  /** Tool names; `*` stands for any run of characters. */
  tools: names.optional(),
  hazards: z
    .array(z.enum(["read", "write", "danger"]))
    .min(1)
    .optional(),
  /** Shown with a refusal. */
  reason: z.string().optional(),
};

export const ruleSchema = z.discriminatedUnion("rule", [
  z.strictObject({ rule: z.literal("allow"), ...selector, tools: names }),
  z.strictObject({ rule: z.literal("deny"), ...selector }),
  z.strictObject({ rule: z.literal("requireApproval"), ...selector }),
  z.strictObject({ rule: z.literal("confinePaths"), ...selector, paths: names }),
  z.strictObject({
    rule: z.literal("rateLimit"),
    ...selector,
    calls: z.int().min(1),
    perSeconds: z.number().positive(),
  }),
  z.strictObject({
    rule: z.literal("requireState"),
    ...selector,
    state: z.enum(["editing", "playing", "compiled", "saved"]),
  }),
]);

export type Rule = z.output<typeof ruleSchema>;
export type RuleOf<Kind extends Rule["rule"]> = Extract<Rule, { rule: Kind }>;
type Fields<Kind extends Rule["rule"]> = Omit<RuleOf<Kind>, "rule">;

/** Lets these dangerous tools run with no approval. */
export const allow = (fields: Fields<"allow">): Rule => ruleSchema.parse({ ...fields, rule: "allow" });

/** Refuses, whatever any other rule or person says. */
export const deny = (fields: Fields<"deny">): Rule => ruleSchema.parse({ ...fields, rule: "deny" });

/** Asks a person first, also where an `allow` rule matches. */
export const requireApproval = (fields: Fields<"requireApproval">): Rule =>
  ruleSchema.parse({ ...fields, rule: "requireApproval" });

/** Refuses to write any file outside these folders or files. */
export const confinePaths = (fields: Fields<"confinePaths">): Rule =>
  ruleSchema.parse({ ...fields, rule: "confinePaths" });

/** Refuses more than `calls` in any `perSeconds`, counted over every server of the project. */
export const rateLimit = (fields: Fields<"rateLimit">): Rule => ruleSchema.parse({ ...fields, rule: "rateLimit" });

/** Refuses unless the Editor is out of play mode, in it, free of compile errors, or free of unsaved scenes. */
export const requireState = (fields: Fields<"requireState">): Rule =>
  ruleSchema.parse({ ...fields, rule: "requireState" });

export function selects({ tools, hazards }: Rule, tool: string, hazard: "read" | "write" | "danger"): boolean {
  if (tools === undefined && hazards === undefined) return hazard !== "read";
  return (hazards?.includes(hazard) ?? true) && (tools?.some((pattern) => matches(pattern, tool)) ?? true);
}

/** The rules' tool patterns that match none of these names. A program's own plans can't be known beforehand. */
export function namesNoTool(rules: readonly Rule[], names: readonly string[]): string[] {
  const patterns = rules.flatMap(({ tools = [] }) => tools).filter((pattern) => !pattern.startsWith("plan:"));
  return patterns.filter((pattern) => !names.some((name) => matches(pattern, name)));
}

function matches(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.replaceAll("-", "_").split("*");
  const last = rest.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let position = first.length;
  for (const part of rest) {
    position = name.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return name.slice(position).endsWith(last);
}

/** A folder's own .meta goes with it. */
export function isWithin(path: string, folder: string): boolean {
  const plain = folder.replaceAll("\\", "/").replace(/^\.\/|\/\*\*$|\/+$/g, "");
  return path === plain || path === `${plain}.meta` || path.startsWith(`${plain}/`);
}
