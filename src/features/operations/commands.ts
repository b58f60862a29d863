import { defineChange, defineRead } from "../../engine/command.ts";
import type { ControlRequest } from "../../store/records.ts";
import type { OperationFilter } from "../../store/store.ts";

export const follow = defineRead({
  name: "follow_operation",
  run: ({ id, waitMs }: { id: string; waitMs: number }, { operations }) => operations.follow(id, waitMs),
  target: ({ id }) => id,
});

export const list = defineRead({
  name: "list_operations",
  run: (filter: OperationFilter, { operations }) => operations.list(filter),
});

export const control = defineChange({
  name: "control_operation",
  durability: "write-ahead",
  ownRecordsOnly: true,
  prepare: async ({ id, request }: { id: string; request: ControlRequest }, { operations }) => ({
    async preview() {
      const { tool, status } = await operations.follow(id, 0);
      return { changes: [`Asks ${tool} (${status}) to ${request}.`] };
    },
    apply: () => operations.request(id, request),
  }),
  target: ({ id }) => id,
});

export const revert = defineChange({
  name: "revert_operation",
  usesReserve: true,
  durability: "write-ahead",
  prepare: async ({ id, discard }: { id: string; discard: boolean }, { operations }) => ({
    preview: () => operations.previewRevert(id, discard),
    apply: () => operations.revert(id, discard),
  }),
  target: ({ id }) => id,
});

export const nameCaller = defineRead({
  name: "set_client_name",
  run: async ({ name }: { name: string }, { operations }) => operations.nameCaller(name),
});
