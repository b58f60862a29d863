/** What a default answer's list may cost. The rest of 4,000 tokens is for its heading and the estimate's error. */
export const listBudget = 3200;

/**
 * A quick estimate of o200k tokens that errs high, also for ids, GUIDs and other scripts. A real tokenizer would
 * cost more memory than the whole server.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece] of text.matchAll(/#[a-z]{11}| ?[A-Z]?[a-z]{1,6}|\d{1,3}| +|[ -~]{1}|[^ -~]/gu)) {
    if (piece.length === 12) tokens += 8;
    else if (piece.charCodeAt(0) > 0x7f) tokens += piece.length === 2 ? 3 : 2;
    else tokens += piece.length > 3 ? 1.3 : 1;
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
