import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { idOfEdit } from "../../src/engine/control.ts";
import { FailureReason } from "../../src/generated/sceneward/v1/common_pb.ts";
import { GivenKind } from "../../src/generated/sceneward/v1/references_pb.ts";
import { givenKinds, parseFields, parseValue } from "../../src/scene/given-value.ts";
import { formatObjectRef, parseObjectRef } from "../../src/scene/object-ref.ts";
import { matchingNames, parsePropertyPath, serializedPath } from "../../src/scene/property-path.ts";
import { Refusal, sentences } from "../../src/scene/refusals.ts";

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 });
const id = "oghyrgxhxxy";
const guid = "5c1f0e6a7b8d4c2e9f3a1b4d6e8c0a27";

describe("an object reference", () => {
  test.each([
    ["Player/Hand", { path: "Player/Hand" }],
    ["/", { path: "/", isTop: true }],
    [id, { id, path: id }],
    [`#${id}`, { text: id, id }],
    [`${id}.kqzmwhta`, { id, componentId: "kqzmwhta" }],
    ["assets\\Gold.mat", { asset: "assets/Gold.mat" }],
    ["Assets/Folder", { path: "Assets/Folder" }],
    [guid.toUpperCase(), { guid }],
    ["built-in", { isBuiltIn: true }],
    [idOfEdit(12), { earlierEdit: 12 }],
  ])("%j is read as %j", (text, fields) => expect(parseObjectRef(text)).toEqual({ text, ...fields }));

  test.each([
    ["BoxCollider[1]", { type: "BoxCollider", index: 1, isImporter: false }],
    ["Run[x]", { type: "Run[x]", isImporter: false }],
    ["TextureImporter", { type: "TextureImporter", isImporter: true }],
  ])("may end in ::%s", (text, part) =>
    expect(parseObjectRef(`Assets/A.png::${text}`).part).toEqual({ text, ...part }),
  );

  const name = fc.stringMatching(/^[A-C:/[\]1 ]{1,12}$/);

  test("loses nothing of a name, and can always mean the object with exactly that name", () => {
    holds(name, (text) => {
      const ref = parseObjectRef(text);
      expect(formatObjectRef(ref)).toBe(text.endsWith("::") ? text.slice(0, -2) : text);
      expect((ref.otherwise ?? ref).path).toBe(text);
    });
  });

  test("is the same with its component apart or after ::", () => {
    const where = fc.oneof(name, fc.constantFrom(id, `#${id}`, guid, "Assets/A.mat", idOfEdit(0)));
    holds(where, fc.stringMatching(/^[A-Z]{1,5}(\[\d\])?$/), (text, component) => {
      const { otherwise, ...joined } = parseObjectRef(`${text}::${component}`);
      expect(parseObjectRef(text, component)).toEqual(joined);
    });
  });
});

describe("a property path", () => {
  const field = fc.stringMatching(/^[a-z][a-zA-Z0-9]{0,6}$/);

  test("has the same steps in its short and its serialized form", () => {
    holds(field, fc.array(fc.oneof(field, fc.nat(1e6))), (first, rest) => {
      const short = first + rest.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
      expect(parsePropertyPath(short).map(({ index, name }) => index ?? name)).toEqual([first, ...rest]);
      expect(parsePropertyPath(serializedPath(short))).toEqual(parsePropertyPath(short));
    });
  });

  test("finds a field however Unity has dressed its name, and its own spelling first", () => {
    holds(field, (name) => {
      const [step] = parsePropertyPath(name);
      const dressed = [`m_${name.toUpperCase()}`, `_${name}`, `<${name}>k__BackingField`];
      for (const one of dressed) expect(matchingNames(step, ["other field", one])).toEqual([one]);
      expect(matchingNames(step, dressed)).toEqual(dressed);
      expect(matchingNames(step, [...dressed, name])).toEqual([name]);
    });
  });

  test("takes an alias only when no field has that name, and no bracket for a field", () => {
    const [position, bracket] = parsePropertyPath("Position[x]");
    expect(matchingNames(position, ["m_LocalPosition"])).toEqual(["m_LocalPosition"]);
    expect(matchingNames(position, ["m_LocalPosition", "m_Position"])).toEqual(["m_Position"]);
    expect(matchingNames(bracket, ["x"])).toEqual([]);
  });
});

describe("a value", () => {
  test.each([
    ["true", { flag: true, isNamed: true }],
    [1, { flag: true, number: 1, whole: "1" }],
    [1.5, { number: 1.5, whole: "" }],
    [2 ** 60, { whole: "", isRounded: true }],
    ["-Infinity", { number: -Infinity, whole: "" }],
    ["Front | Back", { names: ["Front", "Back"] }],
    ["#ff000000", { color: [1, 0, 0, 0] }],
    [[1, "0.5", 0], { color: [1, 0.5, 0, 1], isNamed: false }],
    [{ $type: "Chase" }, { typeName: "Chase", fields: [] }],
  ])("%j can be read as %j", (json, forms) => expect(parseValue(json)).toMatchObject(forms));

  test.each(["", " ", "0x10", "1e999", "NaN", true, null])("%j is no number", (json) => {
    expect(parseValue(json).number).toBeUndefined();
  });

  test("keeps every digit of a whole number that is given as text", () => {
    holds(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 64n }), (whole) => {
      expect(parseValue(`${whole}`).whole).toBe(`${whole}`);
    });
  });

  test("is written after the whole that holds it, and after its list's size", () => {
    const keys = ["a", "a.size", "a[2]", "a[10]", "a[2].b"];
    holds(fc.shuffledSubarray(keys, { minLength: keys.length }), (given) => {
      expect(parseFields(Object.fromEntries(given.map((key) => [key, 1]))).map(({ key }) => key)).toEqual(keys);
    });
  });

  test("has its kind numbered as on the link", () => {
    const { UNSPECIFIED, FLAG, NUMBER, TEXT, LIST, FIELDS } = GivenKind;
    expect(givenKinds).toEqual({
      null: UNSPECIFIED,
      flag: FLAG,
      number: NUMBER,
      text: TEXT,
      list: LIST,
      fields: FIELDS,
    });
  });
});

describe("a refusal", () => {
  test("has a sentence for each reason that the Editor gives without one, and for no other", () => {
    const folder = join(repositoryRoot, "unity");
    const source = readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".cs") && !name.startsWith("Generated"))
      .map((name) => readFileSync(join(folder, name), "utf8"))
      .join("");
    const constantOf = (name) => name.replace(/(?<=.)[A-Z]/g, "_$&").toUpperCase();
    const calls =
      /\b(?:(?:Invalid|Warning|Obstacle|Blame)\(|(?:Refuse|Misfit)\(\s*[\w.]+,)\s*(?:FailureReason\.)?([A-Z]\w+)[,)]/g;
    const given = [...source.matchAll(calls)].map(([, name]) => constantOf(name));
    expect(given.filter((reason) => !(reason in sentences))).toEqual([]);
    // Some reasons are chosen by a condition, and so stand in no such call.
    const named = new Set(source.match(/\b[A-Z]\w+/g).map(constantOf));
    expect(Object.keys(sentences).filter((reason) => !named.has(reason))).toEqual([]);
    expect(Object.keys(FailureReason)).toEqual(expect.arrayContaining(given));
  });

  test("offers whole references, and keeps a user's text from passing for a field or a line", () => {
    const fields = { holder: "A\n{part}", part: "Ligt" };
    expect(new Refusal("OBJECT_NOT_FOUND", "NO_SUCH_PART", fields, { candidates: ["Light"] })).toMatchObject({
      message: '"A\\n{part}" has no Ligt. Did you mean Light?',
      candidates: ["A\n{part}::Light"],
    });
  });
});
