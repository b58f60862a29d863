/** What a default answer's list may cost. The rest of 4,000 tokens is for its heading and the estimate's error. */
export const listBudget = 3200;

/** For each letter from a to z, those that often follow it in English and in code. Other pairs tend to split a token. */
const followers = (
  "bcdgilmnprstuvxy aelorsuy aehiklortu aeiorsu acdeflmnprstvx aefiloru aehilru aeiot acdefglmnorstvz e ei " +
  "adeilostuy abeimopu acdegiostu bcdflmnoprstuvw aehiloprtu u acdeimnorstuy acehiopstu aehiorstuy abceilmnprst " +
  "aei aehio pt eps e"
).split(" ");

/** The same as bits, with a as the lowest. */
const followerBits = followers.map((letters) =>
  [...letters].reduce((bits, letter) => bits | (1 << (letter.charCodeAt(0) - 97)), 0),
);

const space = 32;
const hash = 35;

/** Where a run of at most `most` characters between two codes ends. */
function endOfRun(text: string, start: number, most: number, low: number, high: number): number {
  const limit = Math.min(text.length, start + most);
  let end = start;
  while (end < limit && text.charCodeAt(end) >= low && text.charCodeAt(end) <= high) end++;
  return end;
}

function wordTokens(text: string, start: number, end: number): number {
  let splits = 0;
  for (let at = start + 1; at < end; at++) {
    const bits = followerBits[(text.charCodeAt(at - 1) | 32) - 97] ?? 0;
    if (!(bits & (1 << (text.charCodeAt(at) - 97)))) splits++;
  }
  return (end - start > 3 ? 1.3 : 1) + 0.7 * splits;
}

/** Cyrillic and kana have a token for each letter. Any other character may take one for each of its bytes. */
function foreignTokens(character: string): number {
  if (/[\u0410-\u044f\u3041-\u30fc]/.test(character)) return 1.2;
  return /[\u4e00-\u9fff]/.test(character) ? 2.2 : Buffer.byteLength(character);
}

/**
 * A quick estimate of o200k tokens that errs high, also for ids, GUIDs and other scripts. A real tokenizer would
 * cost more memory than the whole server.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let at = 0; at < text.length; ) {
    // An id or a word takes the space before it along.
    const start = text.charCodeAt(at) === space && at + 1 < text.length ? at + 1 : at;
    const first = text.charCodeAt(start);
    const letters = first === hash || (first >= 65 && first <= 90) ? start + 1 : start;
    const end = endOfRun(text, letters, first === hash ? 11 : 6, 97, 122);
    if (first === hash ? end - letters === 11 : end > letters) {
      tokens += first === hash ? 7 : wordTokens(text, start, end);
      at = end;
    } else if (text.charCodeAt(at) > 0x7f) {
      const character = String.fromCodePoint(text.codePointAt(at) ?? 0);
      tokens += foreignTokens(character);
      at += character.length;
    } else {
      // Up to 3 digits, up to 16 spaces before a last one, or any one character.
      tokens++;
      at = Math.max(endOfRun(text, at, 3, 48, 57), endOfRun(text, at, 17, space, space) - 1, at + 1);
    }
  }
  return tokens;
}

/** The leading items whose lines fit the budget together; at least one, so that paging always advances. */
export function takeWithinBudget<T>(items: Iterable<T>, lineOf: (item: T) => string, budget = listBudget): T[] {
  const taken: T[] = [];
  let spent = 0;
  for (const item of items) {
    spent += estimateTokens(lineOf(item)) + 1;
    if (spent > budget && taken.length > 0) break;
    taken.push(item);
  }
  return taken;
}

/** Cuts text to a length, never inside a surrogate pair, and says how much is missing. */
export function clip(text: string, length: number, fullLength = text.length): string {
  if (fullLength <= length) return text;
  const kept = text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
  return `${kept}… (+${fullLength - kept.length} characters)`;
}

export function plural(count: number, noun: string, nouns = `${noun.replace(/(?<=[^aeiou])y$/, "ie")}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** Users' names can hold line breaks, and be of any length. */
export function oneLine(text: string, length = 300): string {
  return clip(text, length).replace(/\r?\n|\r/g, "\\n");
}
