import { oneLine, plural } from "../../common/text-budget.ts";
import type { UnreadFiles } from "../../project/asset-results.ts";

export function unreadLine({ total, files }: UnreadFiles): string[] {
  const named = files.slice(0, 2).map(({ path, cause }) => `${oneLine(path, 120)} (${cause})`);
  return total === 0 ? [] : [`Not read, ${plural(total, "file")}: ${named.join(", ")}${total > 2 ? ", …" : ""}`];
}
