/** What a default answer's list may cost. The rest of 4,000 tokens is for its heading and the estimate's error. */
export const listBudget = 3200;

/** For each letter from a to z, those that often follow it in English and in code. Other pairs tend to split a token. */
const followers = (
  "bcdgilmnprstuvxy aelorsuy aehiklortu aeiorsu acdeflmnprstvx aefiloru aehilru aeiot acdefglmnorstvz e ei " +
  "adeilostuy abeimopu acdegiostu bcdflmnoprstuvw aehiloprtu u acdeimnorstuy acehiopstu aehiorstuy abceilmnprst " +
  "aei aehio pt eps e"
).split(" ");

function wordTokens(word: string): number {
  const letters = word.trimStart().toLowerCase();
  let splits = 0;
  for (let at = 1; at < letters.length; at++) {
    if (!followers[letters.charCodeAt(at - 1) - 97]?.includes(letters.charAt(at))) splits++;
  }
  return (letters.length > 3 ? 1.3 : 1) + 0.7 * splits;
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
  for (const [piece, id, word] of text.matchAll(/( ?#[a-z]{11})|( ?[A-Z]?[a-z]{1,6})|\d{1,3}| {1,16}(?= )|./gsu)) {
    if (id) tokens += 7;
    else if (word) tokens += wordTokens(word);
    else tokens += piece.charCodeAt(0) > 0x7f ? foreignTokens(piece) : 1;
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

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}
