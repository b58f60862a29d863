import { parse, parseDocument, patch } from "@decimalturn/toml-patch";
import * as z from "zod";
import { messageOf } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import type { ConfigFormat } from "./config-format.ts";
import { lineEndOf } from "./text-file.ts";

const position = z.object({ line: z.number() });
const located = z.object({ type: z.string(), loc: z.object({ start: position, end: position }) });
const key = z.object({ value: z.array(z.string()) });
const table = located.extend({ key: z.object({ item: key }), items: z.array(located) });
const inlineTable = z.object({ key, value: z.object({ type: z.literal("InlineTable") }) });

// patch() may put a new table between a comment and its subject, and drops the comments around a removed one.
// So whole tables are added and removed here, and patch() edits only values and inline tables.
export const tomlConfig: ConfigFormat = {
  parse(text) {
    try {
      return parse(text);
    } catch (error) {
      // The parser's message quotes the line, which may hold a secret.
      const line = /\((\d+), \d+\)/.exec(messageOf(error))?.[1];
      throw new Error(`it is not valid TOML${line ? ` (line ${line})` : ""}`);
    }
  },
  add(text, section, name, fields) {
    const inline = parseDocument(text).cst.some(
      (node) => inlineTable.safeParse(node).data?.key.value.join() === section,
    );
    if (inline) return patchServers(text, section, (servers) => ({ ...servers, [name]: fields }));
    // JSON's strings are TOML's too.
    const written = (value: string | string[]): string =>
      Array.isArray(value) ? `[${value.map(written).join(", ")}]` : JSON.stringify(value);
    const lines = Object.entries(fields).map(([field, value]) => `${field} = ${written(value)}`);
    const gap = text === "" ? [] : text.endsWith("\n") ? [""] : ["", ""];
    return text + [...gap, `[${section}.${name}]`, ...lines, ""].join(lineEndOf(text));
  },
  update: (text, section, name, fields) =>
    patchServers(text, section, (servers) => {
      const old = servers[name];
      return { ...servers, [name]: { ...(isRecord(old) ? old : {}), ...fields } };
    }),
  remove(text, section, name) {
    const own = parseDocument(text)
      .cst.flatMap((node) => table.safeParse(node).data ?? [])
      .filter(({ key: { item } }) => item.value[0] === section && item.value[1] === name);
    if (own.length === 0) return patchServers(text, section, ({ [name]: _removed, ...others }) => others);
    const lines = text.split(/(?<=\n)/);
    for (const { loc, items } of own.toReversed()) {
      const first = loc.start.line - 1;
      const from = lines[first - 1]?.trim() === "" ? first - 1 : first;
      const to = items.findLast(({ type }) => type === "KeyValue")?.loc.end.line ?? loc.start.line;
      lines.splice(from, to - from);
    }
    return lines.join("");
  },
  isBlank: (text) => text.trim() === "",
  blank: "",
};

type Servers = Record<string, unknown>;

function patchServers(text: string, section: string, edit: (servers: Servers) => Servers): string {
  const document: Record<string, Servers> = parse(text);
  return patch(text, { ...document, [section]: edit(document[section] ?? {}) });
}
