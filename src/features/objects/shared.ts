import * as z from "zod";
import { someLines } from "../../common/more-lines.ts";
import { showPath } from "../../common/show-name.ts";
import { clip } from "../../common/text-budget.ts";
import type { EditOutcome } from "../../scene/scene-edit.ts";

const listTokens = 3000;

export const reference = z.string().min(1).max(4000);
export const path = z.string().min(1).max(1000);
export const sceneOrPrefab = z.string().max(1000).optional().describe("Any scene or prefab");
export const component = z.string().min(1).max(500).optional();

/** Where a change is, whether it will last, and what could not be checked. */
export function whereabouts({
  scene,
  temporary,
  source,
  warnings,
}: { scene: string; temporary?: boolean } & EditOutcome): string {
  const where = `in ${scene ? showPath(scene) : "the untitled scene"}.`;
  if (temporary) return `${where} It is temporary: play mode's end removes it.`;
  if (source === "files") return `${where} The file is saved.${warningLines(warnings)}`;
  return `${where} ${/\.prefab$/i.test(scene) ? "The prefab is saved." : "The scene is not saved yet."}${warningLines(warnings)}`;
}

export function warningLines(warnings: readonly string[] = []): string {
  return someLines(warnings, { budget: 400, lineLength: 400, indent: "\nWarning: " }).join("");
}

export function showValue(value: unknown): string {
  return clip(JSON.stringify(value), 300);
}

/** Each on a line of its own, as far as an answer has room. */
export function listed(lines: readonly string[], total = lines.length): string {
  const plain = lines.map((line) => line.replace(/\p{Cc}/gu, " "));
  return someLines(plain, { budget: listTokens, lineLength: 800, indent: "\n  ", total }).join("");
}
