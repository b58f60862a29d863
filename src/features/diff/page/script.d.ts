/** script.js runs in a browser, so it is checked apart, by the tsconfig.json beside it. */
export function startPage(): void;
