import { lineBreakInName } from "./control-characters.ts";
import { clip } from "./text-budget.ts";

const unseen = /(?! )[\p{C}\p{Z}]/gu;

/** In double quotes, on one line, with every character that can't be seen written out. */
export function quote(text: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text.replaceAll(lineBreakInName, "\n")).replace(unseen, (character) =>
    character.split("").map(escaped).join(""),
  );
}

/** A user's name or path for a line of text. It is quoted if it could pass for anything else on that line. */
export function showName(name: string, length = 100): string {
  const shown = clip(name, length);
  return /^$|^[ "]| $|[#[\]]|(?! )[\p{C}\p{Z}]/u.test(shown) ? quote(shown) : shown;
}

/** The end of a path says more than its start. */
export function showPath(path: string, length = 200): string {
  return showName(path.length > length ? `…${path.slice(1 - length).replace(/^[\udc00-\udfff]/, "")}` : path, length);
}
