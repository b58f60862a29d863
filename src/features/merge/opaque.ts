import { isLfsPointer } from "../../formats/yaml/index.ts";
import { listThree, type Three } from "../../scene/merge/conflict.ts";

export function isPointer(bytes: Buffer | undefined): boolean {
  return isLfsPointer(bytes?.toString("latin1", 0, 100) ?? "");
}

/** What a file is, if not even its lines can be merged. To Git, UTF-16 is binary too. */
export function opaqueKind(files: Three<Buffer | undefined>): "in Git LFS" | "binary" | undefined {
  if (listThree(files).some(isPointer)) return "in Git LFS";
  return listThree(files).some((bytes) => bytes?.subarray(0, 8000).includes(0)) ? "binary" : undefined;
}
