export { diffOf, diffOfEffect } from "./diff.ts";
export { SnapshotStore } from "./snapshot-store.ts";
