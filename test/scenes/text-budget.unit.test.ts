import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { estimateTokens, listBudget, takeWithinBudget } from "../../src/common/text-budget.ts";
import { objectId } from "../../src/scene/object-id.ts";

const between = (min, max) => fc.integer({ min, max }).map((code) => String.fromCodePoint(code));
const from = (characters) => fc.constantFrom(...characters);
const lower = "abcdefghijklmnopqrstuvwxyz";

const units = {
  "random letters": from(lower),
  "base64 text": from(`${lower}${lower.toUpperCase()}0123456789+/`),
  "hex digits": from("0123456789abcdef"),
  "any ASCII": between(0x20, 0x7e),
  "control characters": between(0x01, 0x1f),
  "spaces and digits": from("      1"),
  "accented letters": between(0xa1, 0x24f),
  Cyrillic: between(0x410, 0x44f),
  kana: between(0x3041, 0x30fc),
  "Chinese characters": between(0x4e00, 0x9fff),
  Hangul: between(0xac00, 0xd7a3),
  "icon glyphs": between(0xe000, 0xf8ff),
  emoji: between(0x1f300, 0x1faff),
  "rare scripts": between(0x10000, 0x2ffff),
  ids: fc.nat().map((key) => ` #${objectId(String(key), String(key))}`),
};

test.each(Object.entries(units))("a list of %s that fills the budget keeps within it", (_, unit) => {
  const lines = fc.sample(fc.string({ unit, minLength: 4, maxLength: 40, size: "max" }), { seed: 1, numRuns: 1500 });
  const taken = takeWithinBudget(lines, String);
  expect(taken.length).toBeLessThan(lines.length);
  expect(countTokens(taken.join("\n"))).toBeLessThan(listBudget * 1.05);
});

test("ordinary text is not overrated by more than half", () => {
  const text = "  Main Camera #oghgkzcnfer [Camera, AudioListener]\n  m_LocalPosition: {x: 0, y: 1.25, z: -10}\n";
  expect(estimateTokens(text) / countTokens(text)).toBeGreaterThan(1);
  expect(estimateTokens(text) / countTokens(text)).toBeLessThan(1.5);
});
