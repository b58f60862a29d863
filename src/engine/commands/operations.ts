import type { OperationFilter } from "../../store/store.ts";
import { defineCommand } from "../command.ts";

export const operations = {
  follow: defineCommand({
    name: "follow_operation",
    hazard: "read",
    target: ({ id }: { id: string; waitMs: number }) => id,
    run: ({ id, waitMs }, context) => context.operations.follow(id, waitMs),
  }),

  list: defineCommand({
    name: "list_operations",
    hazard: "read",
    run: (filter: OperationFilter, context) => context.operations.list(filter),
  }),

  cancel: defineCommand({
    name: "cancel_operation",
    hazard: "write",
    outsideEditor: true,
    target: ({ id }: { id: string }) => id,
    run: ({ id }, context) => context.operations.cancel(id),
  }),

  nameCaller: defineCommand({
    name: "set_client_name",
    hazard: "read",
    run: async ({ name }: { name: string }, context) => context.operations.nameCaller(name),
  }),
};
