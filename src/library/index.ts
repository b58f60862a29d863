export { z } from "zod";
export type { Preview, RevertReport } from "../common/effects.ts";
export { type ErrorCode, type ErrorReport, ScenewardError } from "../common/errors.ts";
export { checkpoint, closeRun, nothing, openRun, pause, revertRun, sleep } from "../engine/control.ts";
export type { Hazard, Msg, MsgOptions, Plan } from "../engine/msg.ts";
export type { CallOptions } from "../engine/tool.ts";
export { type Command, type CommandDeclaration, defineCommand } from "./command.ts";
export {
  type Answer,
  createEngine,
  type Engine,
  type EngineOptions,
  type Question,
} from "./engine.ts";
export { inRun, onFailure, tool, wait, withCleanup } from "./plans.ts";
export {
  allow,
  confinePaths,
  deny,
  type Rule,
  rateLimit,
  requireApproval,
  requireState,
} from "./rules.ts";
export { defineTool, type Tool } from "./tool.ts";
export { type WrapOptions, wrapAsMsgTool } from "./wrap.ts";
