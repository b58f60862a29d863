import { existsSync } from "node:fs";
import { join } from "node:path";
import { ScenewardError } from "../common/errors.ts";
import { readPolicyFile } from "../engine/gate/policy-file.ts";
import { namesNoTool, type Rule, selects } from "../engine/gate/rules.ts";
import { storeVersion } from "../store/migrations.ts";
import type { App } from "./app.ts";
import { editorStates } from "./editor-states.ts";

export { isRefusal } from "../engine/gate/gate.ts";

/** Throws unless the store opens, is sound and takes a write. */
export function checkStore(app: App): Promise<string> {
  return app.journal.consult((store) => {
    const [row] = store.database.all("PRAGMA quick_check(1)");
    if (row?.quick_check !== "ok") throw new Error("the database is malformed");
    store.prune(Date.now());
    return `Format ${storeVersion}, in ${app.folders.state}`;
  });
}

/** The team's rules that select an ordinary change by this tool. With a broken policy the gate denies every change. */
export function rulesAbout(app: App, tool: string): Rule[] {
  const policy = readPolicyFile(app.folders, editorStates);
  return "rules" in policy ? policy.rules.filter((rule) => selects(rule, tool, "write")) : [];
}

/** Throws when the team's policy can't be read, or names a tool that doesn't exist. */
export async function checkPolicy(app: App): Promise<string> {
  const policyPath = app.folders.layout.policy;
  if (!existsSync(join(app.folders.root, policyPath))) return `No ${policyPath}, so the defaults apply`;
  const policy = readPolicyFile(app.folders, editorStates);
  if ("broken" in policy)
    throw new ScenewardError("POLICY_BROKEN", policy.broken, { next: "Mend it. Until then every change is denied." });
  app.listedTools();
  const idle = namesNoTool(
    policy.rules,
    app.toolbox.all().map(({ tool }) => tool.name),
  );
  if (idle.length === 0) return `${policy.rules.length} rules in ${policyPath}`;
  throw new ScenewardError("UNKNOWN_TOOL", `${policyPath} names no known tool with ${idle.join(", ")}.`, {
    next: "Check the spelling: a rule for no tool guards nothing.",
  });
}
