import { lineBreak, nesting, type Token, tokenize } from "./csharp-tokens.ts";

/** The file name that the snippet's own lines have in diagnostics. */
export const snippetFile = "snippet";

// unity/Commands/Code/QueryTypes.cs has the same list of namespaces.
const namespaces = [
  ...["System", "System.Collections.Generic", "System.Linq", "System.Threading.Tasks", "UnityEngine", "UnityEditor"],
  ...["UnityEngine.SceneManagement", "UnityEditor.SceneManagement"],
];
const unitysOwn = ["Object", "Random", "Debug"];

const name = String.raw`@?[\p{L}_][\p{L}\p{N}_]*`;
const typeName = String.raw`${name}(?: (?:\.|: :) ${name})*(?: <.*>)?`;
const usingDirective = new RegExp(`^using (?:static |(${name}) = )?${typeName} ;$`, "u");
const typeDeclaration = new RegExp(
  String.raw`^(?:\[ \] )*(?:(?:public|internal|static|sealed|abstract|readonly|partial|unsafe|ref) )*` +
    `(?:(?:class|struct|interface|enum|namespace|delegate) ${name}|record ${name} [({:<])`,
  "u",
);
const blockStart =
  /^(?:\{|if|else|for|foreach|while|do|switch|try|catch|finally|lock|fixed|unsafe|(?:await )?using \(|await foreach|(?:un)?checked \{)(?: |$)/;
const otherStatement = new RegExp(
  `^(?:return|throw|const|using|break|continue|goto)(?: |$)|^${typeName}(?: \\?| \\[ \\])* ${name} =(?: |$)`,
  "u",
);
const expressionSigns = new Set(["=", "=>", "switch", "is", "with", "return", "throw", "new", "delegate"]);

interface Statement {
  start: number;
  end: number;
  /** Its outermost tokens, with what brackets hold left out: `if ( ) { }`. */
  outline: string;
  finished: boolean;
}

function* statementsOf(tokens: Token[]): Generator<Statement> {
  let outer: Token[] = [];
  let depth = 0;
  const take = (end: number, finished: boolean): Statement => {
    const statement = { start: outer[0]?.start ?? end, end, outline: outlineOf(outer), finished };
    outer = [];
    return statement;
  };
  for (const token of tokens) {
    if (depth === 0 || depth + nesting(token) === 0) outer.push(token);
    depth += nesting(token);
    if (depth === 0 && (token.text === ";" || (token.text === "}" && endsAtBrace(outer)))) yield take(token.end, true);
  }
  // With brackets that don't match it is left as it is, for the compiler's plainest error.
  if (outer.length > 0) yield take(tokens.at(-1)?.end ?? 0, depth !== 0);
}

/** Only a statement's start tells its kind, so very long ones are cut before they are matched. */
function outlineOf(tokens: Token[]): string {
  return tokens
    .slice(0, 64)
    .map(({ text }) => (text.includes('"') || text.startsWith("'") ? '""' : text))
    .join(" ");
}

/** Whether it is a block, a type or a local function, rather than an initializer or a lambda. */
function endsAtBrace(outer: Token[]): boolean {
  const outline = outlineOf(outer);
  if (typeDeclaration.test(outline)) return true;
  const rest = outer.slice(blockStart.test(outline) ? 1 : 0, 64);
  return !rest.some(({ text }) => expressionSigns.has(text));
}

/**
 * The C# file for a snippet: statements, which may end in an expression without a semicolon, with usings and types
 * among them. Every character of it keeps its line and column.
 */
export function snippetSource(code: string): string {
  const lineStarts = [0, ...[...code.matchAll(lineBreak)].map((found) => found.index + found[0].length)];
  const place = (start: number, end: number): string => {
    const line = lineStarts.findLastIndex((at) => at <= start);
    const indent = " ".repeat(start - (lineStarts[line] ?? 0));
    return `\n#line ${line + 1} "${snippetFile}"\n${indent}${code.slice(start, end)}\n`;
  };
  const statements = [...statementsOf(tokenize(code))];
  const last = statements.at(-1);
  const tail = last?.finished === false && !blockStart.test(last.outline) && !otherStatement.test(last.outline);
  const usings = statements.filter(({ outline }) => usingDirective.test(outline));
  const types = statements.filter(({ outline, finished }) => finished && typeDeclaration.test(outline));
  const aliases = usings.map(({ outline }) => usingDirective.exec(outline)?.[1]);
  const declares = (alias: string): boolean =>
    aliases.includes(alias) || types.some(({ outline }) => outline.split(" ").includes(alias));

  // Span and ref locals are not allowed in an async method, so it is one only when it must be.
  const awaits = /\bawait\b/.test(code);
  const body: string[] = [];
  let at = 0;
  for (const { start, end } of [...usings, ...types].sort((a, b) => a.start - b.start)) {
    body.push(place(at, start));
    at = end;
  }
  if (tail) {
    const opening = awaits ? "return await __Await(async () =>" : "return __Take(() =>";
    body.push(place(at, last.start), "#line hidden\n", opening, place(last.start, code.length));
  } else body.push(place(at, code.length));
  const task = "global::System.Threading.Tasks.Task";
  return [
    ...namespaces.map((one) => `using ${one};\n`),
    ...unitysOwn.filter((one) => !declares(one)).map((one) => `using ${one} = UnityEngine.${one};\n`),
    ...[...usings, ...types].map(({ start, end }) => place(start, end)),
    "#line hidden\n",
    // Records need it, and Unity's class library lacks it.
    "namespace System.Runtime.CompilerServices { static class IsExternalInit {} }\n",
    "public static class __Snippet {\n",
    "static object __Take(global::System.Func<object> code) => code();\n",
    "static object __Take(global::System.Action code) { code(); return null; }\n",
    `static ${task}<object> __Await(global::System.Func<${task}<object>> code) => code();\n`,
    `static async ${task}<object> __Await(global::System.Func<${task}> code) { await code(); return null; }\n`,
    awaits
      ? `public static async ${task}<object> __Run() {`
      : `public static ${task}<object> __Run() => ${task}.FromResult(__Body());\nstatic object __Body() {`,
    ...body,
    `#line hidden\n${tail ? ")" : ""};\nreturn null; } }\n`,
  ].join("");
}

/** Gives a value to each `return;` at these places, which the compiler has found to need one. */
export function withReturnValues(code: string, places: { line: number; column: number }[]): string {
  const lines = code.split(lineBreak);
  for (const { line, column } of places.toSorted((a, b) => b.column - a.column)) {
    const text = lines[line - 1];
    if (text?.startsWith("return", column - 1))
      lines[line - 1] = `${text.slice(0, column - 1)}return default${text.slice(column + 5)}`;
  }
  return lines.join("\n");
}
