import { defineCommand } from "../../engine/command.ts";
import type { ControlRequest } from "../../store/records.ts";
import type { OperationFilter } from "../../store/store.ts";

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

  request: defineCommand({
    name: "control_operation",
    hazard: "write",
    outsideEditor: true,
    ownRecordsOnly: true,
    target: ({ id }: { id: string; request: ControlRequest }) => id,
    run: ({ id, request }, context) => context.operations.request(id, request),
    async preview({ id, request }, context) {
      const { tool, status } = await context.operations.follow(id, 0);
      return { changes: [`Asks ${tool} (${status}) to ${request}.`] };
    },
  }),

  revert: defineCommand({
    name: "revert_operation",
    hazard: "write",
    outsideEditor: true,
    target: ({ id }: { id: string; discard: boolean }) => id,
    run: ({ id, discard }, context) => context.operations.revert(id, discard),
    preview: ({ id }, context) => context.operations.previewRevert(id),
  }),

  nameCaller: defineCommand({
    name: "set_client_name",
    hazard: "read",
    run: async ({ name }: { name: string }, context) => context.operations.nameCaller(name),
  }),
};
