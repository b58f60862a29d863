import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ConfigText } from "../../src/setup/config-format.ts";
import { jsonConfig } from "../../src/setup/json-config.ts";
import { tomlConfig } from "../../src/setup/toml-config.ts";

const fields = { command: 'C:\\Program Files\\ノード "x"\\node.exe', args: ["a b", "serve"] };
const json = (text) => new ConfigText(text, jsonConfig, "servers");
const toml = (text) => new ConfigText(text, tomlConfig, "servers");
const comments = (text) => text.match(/note\d+/g) ?? [];

describe("JSON", () => {
  test("follows the file's indentation and line ends, and leaves its neighbours as they are", () => {
    const before = '\ufeff{\r\n\t"servers": {\r\n\t\t"a": { "x": [1,2] } // mine\r\n\t}\r\n}';
    const after = json(before).withServer("s", { command: "node" });
    expect(after).toBe(before.replace("} // mine", '}, // mine\r\n\t\t"s": {\r\n\t\t\t"command": "node"\r\n\t\t}'));
    expect(json(after).withoutServer("s")).toBe(before);
  });

  test.each(["", "\n", "{}", '{ "servers": {} }'])("%j holds nothing but our entry", (text) => {
    const after = json(text).withServer("s", fields);
    expect(JSON.parse(after)).toEqual({ servers: { s: fields } });
    expect(json(after).withoutServer("s")).toBeUndefined();
  });

  test.each([
    ['{\n"servers": {\n"a" 1}}', /not valid JSON \(ColonExpected at line 3\)/],
    ["[]", /does not hold an object/],
    ['{"servers": []}', /servers is not an object/],
    ['{"servers": {"a": 1}, "servers": {"b": 1}}', /can't be edited safely/],
  ])("refuses %j", (text, message) => {
    expect(() => json(text).withServer("s", fields)).toThrow(message);
  });

  test("adding, updating and removing keep every comment and every other value, wherever they stand", () => {
    const gaps = fc.infiniteStream(fc.constantFrom("", " ", "\n  ", "\r\n\t", " // note,\n", "/* note } */"));
    const names = fc.shuffledSubarray(["a", "b", "s"]);
    const property = fc.property(gaps, names, fc.boolean(), (stream, servers, trailingComma) => {
      let count = 0;
      const gap = () => stream.next().value.replace("note", `note${count++}`);
      const object = (entries) => {
        const parts = entries.map(([key, value]) => `${gap()}"${key}": ${value}${gap()}`);
        return `{${parts.join(",")}${trailingComma && parts.length ? "," : ""}${gap()}}`;
      };
      const section = object(servers.map((name) => [name, '{"command": "old", "env": {}}']));
      const before =
        gap() +
        object([
          ["x", "1.50"],
          ["servers", section],
        ]) +
        gap();

      const added = json(before).withServer("s", fields);
      expect(json(added).servers.s).toEqual(servers.includes("s") ? { ...fields, env: {} } : fields);
      expect(json(added).withServer("s", fields)).toBe(added);
      const removed = json(added).withoutServer("s");
      expect(Object.keys(json(removed).servers)).toEqual(servers.filter((name) => name !== "s"));
      expect([comments(added), comments(removed)]).toEqual([comments(before), comments(before)]);
      expect(removed).toContain("1.50");
    });
    fc.assert(property, { seed: 8, numRuns: 500 });
  });
});

describe("TOML", () => {
  test.each([
    'model = "x" # note1\n',
    "\ufeff# note1\r\n[servers.a] # note2\r\ncommand = 'a'\r\n\r\n# note3\r\n[other]\r\nx = 1.0\r\nd = 1979-05-27T07:32:00Z\r\n",
    'servers = { a = { command = "x" } } # note1\n',
    'servers.a.command = "x"\n[b]\nbig = 9223372036854775807\nn = nan\n',
    '[servers]\na = {command="x"}\n[[list]]\ntext = """\n[servers.s]\n"""\n',
  ])("adding to %j can be undone", (before) => {
    const after = toml(before).withServer("s", fields);
    expect(toml(after).servers.s).toEqual(fields);
    expect(toml(after).withoutServer("s")).toBe(before);
  });

  test("an update keeps the user's keys and comments, and removal keeps the next table's", () => {
    const before = '[servers."s"]\ncommand = "old" # note1\n\n[servers.s.env]\nA = "1"\n\n# note2\n[z]\nx = 1.0\n';
    const after = toml(before).withServer("s", fields);
    expect(toml(after).servers.s).toEqual({ ...fields, env: { A: "1" } });
    expect(comments(after)).toEqual(["note1", "note2"]);
    expect(toml(after).withoutServer("s")).toBe("\n# note2\n[z]\nx = 1.0\n");
  });

  test("a broken file is refused by its line, which is not quoted", () => {
    expect(() => toml('a = 1\ntoken = "secret\n')).toThrow(/^it is not valid TOML \(line 2\)$/);
  });
});
