/** A route that is one tool's call. Its path, query and body give the arguments. */
export interface ToolRoute {
  method: "get" | "post" | "patch" | "delete";
  path: string;
  tool: string;
  summary: string;
  /** The path's parameter, and the argument that it gives. */
  parameter?: { name: string; argument: string };
  /** The body is one entry or a list of them. */
  takesEntries?: boolean;
  defaults?: Record<string, unknown>;
  /** The schema of its answer in the OpenAPI document. `Answer` means the answer of the operation in the path. */
  gives: "Answer" | "Operations" | "Logs" | "LogPage" | "LogSize" | "LogDeleted";
}

const logId = { name: "logId", argument: "operation" };
const log = { path: "/logs/:logName", parameter: { name: "logName", argument: "name" } };

export const toolRoutes: readonly ToolRoute[] = [
  {
    method: "get",
    path: "/results/:logId",
    tool: "get_result",
    summary: "An operation's result",
    parameter: logId,
    gives: "Answer",
  },
  { method: "get", path: "/operations", tool: "list_operations", summary: "List operations", gives: "Operations" },
  {
    method: "post",
    path: "/operations/:logId/cancel",
    tool: "cancel_operation",
    summary: "Cancel an operation",
    parameter: logId,
    gives: "Answer",
  },
  { method: "get", path: "/logs", tool: "get_logs", summary: "List the named logs", gives: "Logs" },
  {
    method: "get",
    ...log,
    tool: "get_log_by_name",
    summary: "Read a log: all of it, unless limit or cursor is given",
    defaults: { limit: 0, from: "start" },
    gives: "LogPage",
  },
  { method: "post", ...log, tool: "overwrite_log", summary: "Overwrite a log", takesEntries: true, gives: "LogSize" },
  { method: "patch", ...log, tool: "append_log", summary: "Append to a log", takesEntries: true, gives: "LogSize" },
  { method: "delete", ...log, tool: "delete_log", summary: "Delete a log", gives: "LogDeleted" },
];

/** Whether the path or the body gives this argument, so that the query can't. */
export function isBound({ parameter, takesEntries }: ToolRoute, argument: string): boolean {
  return argument === parameter?.argument || (takesEntries === true && argument === "entries");
}
