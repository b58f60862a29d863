import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Reply, RequestSchema } from "../generated/sceneward/v1/ipc_pb.ts";

export type CommandInit = Exclude<NonNullable<MessageInitShape<typeof RequestSchema>["command"]>, { case: undefined }>;

/** The Editor's commands, as `Request.command` in ipc.proto names them. */
export type CommandName = NonNullable<CommandInit["case"]>;
export type CommandArgs<Name extends CommandName> = Extract<CommandInit, { case: Name }>["value"];
export type CommandResult<Name extends CommandName> = Extract<Reply["result"], { case: Name }>["value"];
