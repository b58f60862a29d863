import type { CommandContext } from "../command.ts";

export async function revertEdits(
  inverses: readonly string[],
  _context: CommandContext,
): Promise<{ status: string; why?: string }[]> {
  return inverses.map(() => ({ status: "conflict", why: "this Editor applies no inverses" }));
}

export const previewRevertEdits = revertEdits;
