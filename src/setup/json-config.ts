import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type { ConfigFormat } from "./config-format.ts";
import { lineEndOf } from "./text-file.ts";

// jsonc-parser's own modify() reformats the neighbouring entries and drops comments beside a removed one.
// So its tree gives the positions, and the edits are made here.
export const jsonConfig: ConfigFormat = {
  parse(text) {
    const tree = treeOf(text);
    return tree === undefined ? {} : getNodeValue(tree);
  },
  add(text, section, name, fields) {
    const gap = /[^\n]$/.test(text) ? lineEndOf(text) : "";
    const whole = treeOf(text) ? text : `${text}${gap}{}${lineEndOf(text)}`;
    return nodeAt(whole, [section]) ? set(whole, [section], name, fields) : set(whole, [], section, { [name]: fields });
  },
  update: (text, section, name, fields) =>
    Object.entries(fields).reduce((edited, [key, value]) => set(edited, [section, name], key, value), text),
  remove(text, section, name) {
    const edited = removeProperty(text, [section, name]);
    const rest = nodeAt(edited, [section]);
    return rest && isEmptyObject(edited.slice(rest.offset, endOf(rest))) ? removeProperty(edited, [section]) : edited;
  },
  isBlank: isEmptyObject,
  blank: "{}\n",
};

function isEmptyObject(text: string): boolean {
  return /^\s*\{\s*\}\s*$/.test(text);
}

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first === undefined) return tree;
  const line = text.slice(0, first.offset).split("\n").length;
  throw new Error(`it is not valid JSON (${printParseErrorCode(first.error)} at line ${line})`);
}

function nodeAt(text: string, path: string[]): Node | undefined {
  const tree = treeOf(text);
  return tree && findNodeAtLocation(tree, path);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, from: number, to: number, inserted = ""): string {
  return text.slice(0, from) + inserted + text.slice(to);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

/** Where the comma after a property is, if it has one. */
function commaAfter(text: string, property: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(property));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function set(text: string, path: string[], key: string, value: unknown): string {
  const object = nodeAt(text, path);
  if (object === undefined) return text;
  const lineEnd = lineEndOf(text);
  const unit = /^([ \t]+)"/m.exec(text)?.[1] ?? "  ";
  const last = object.children?.at(-1);
  const oneLine = last !== undefined && !text.slice(object.offset, endOf(object)).includes("\n");
  const written = (indent: string): string =>
    oneLine ? JSON.stringify(value) : JSON.stringify(value, null, unit).replaceAll("\n", lineEnd + indent);

  const old = findNodeAtLocation(object, [key]);
  if (old) return splice(text, old.offset, endOf(old), written(indentAt(text, old.offset)));

  const outer = indentAt(text, object.offset);
  const indent = last && indentAt(text, last.offset).length > outer.length ? indentAt(text, last.offset) : outer + unit;
  const property = `${oneLine ? " " : lineEnd + indent}${JSON.stringify(key)}: ${written(indent)}`;
  const close = endOf(object) - 1;
  const at = text.slice(0, close).trimEnd().length;
  if (last === undefined) {
    const breaksLine = text.slice(at, close).includes("\n");
    return splice(text, at, breaksLine ? at : close, breaksLine ? property : property + lineEnd + outer);
  }
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${property},`);
  return splice(splice(text, at, at, property), endOf(last), endOf(last), ",");
}

function removeProperty(text: string, path: string[]): string {
  const property = nodeAt(text, path)?.parent;
  if (property === undefined) return text;
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const own = commaAfter(text, property);
  const before = own === undefined && previous ? commaAfter(text, previous) : undefined;
  const edited = own === undefined ? text : splice(text, own, own + 1);
  // The line break before it must stay if more follows on its line, since it may end a comment.
  const from = text.slice(0, property.offset).trimEnd().length;
  const keepsBreak =
    text.slice(from, property.offset).includes("\n") && !/^[ \t]*\r?\n/.test(edited.slice(endOf(property)));
  const cut = splice(edited, keepsBreak ? property.offset : from, endOf(property));
  return before === undefined ? cut : splice(cut, before, before + 1);
}
