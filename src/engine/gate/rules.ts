import * as z from "zod";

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

/** `states` are those that the host knows. */
export const ruleSchemaFor = <const State extends string>(states: readonly State[]) =>
  z.discriminatedUnion("rule", [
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
      state: z.enum(states),
    }),
  ]);

export type Rule<State extends string = string> = z.output<ReturnType<typeof ruleSchemaFor<State>>>;
export type RuleOf<Kind extends Rule["rule"]> = Extract<Rule, { rule: Kind }>;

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
