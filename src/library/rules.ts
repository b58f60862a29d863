import { type EditorState, editorStates } from "../app/editor-states.ts";
import { type Rule as EngineRule, ruleSchemaFor } from "../engine/gate/rules.ts";

const ruleSchema = ruleSchemaFor(editorStates);

export type Rule = EngineRule<EditorState>;
type Fields<Kind extends Rule["rule"]> = Omit<Extract<Rule, { rule: Kind }>, "rule">;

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
