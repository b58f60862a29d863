import type { Node } from "web-tree-sitter";
import type { Expression } from "./declarations.ts";
import { type CSharpSource, unescapeText } from "./source.ts";

const depthLimit = 64;
const operators = new Set(["+", "-", "*", "~", "!", "|", "&", "^", "<<", ">>"]);

/** A name or type as it is written, without spaces or the `@` of an escaped keyword. */
export function compactText(node: Node | null | undefined): string {
  return node?.text.replace(/[\s@]+/g, "") ?? "";
}

/** Undefined for anything but literals, names, and arithmetic on them. */
export function readExpression(node: Node | null, source: CSharpSource, depth = 0): Expression | undefined {
  if (!node || depth > depthLimit) return undefined;
  const inner = (child: Node | null): Expression | undefined => readExpression(child, source, depth + 1);
  switch (node.type) {
    case "integer_literal":
      return numberOf(node.text.replace(/[ul]+$/i, ""));
    case "real_literal":
      return numberOf(node.text.replace(/[fdm]$/i, ""));
    case "boolean_literal":
      return { value: node.text === "true" };
    case "null_literal":
    case "default_expression":
      return { value: null };
    case "string_literal": {
      const span = source.stringAt(node.startIndex);
      if (span) return source.isInterpolated(span) ? undefined : { value: source.valueOf(span) };
      // The parser is shown a character literal as a string.
      return { value: unescapeText(source.text.slice(node.startIndex + 1, node.endIndex - 1)) };
    }
    case "identifier":
    case "member_access_expression": {
      const name = compactText(node);
      return /^[\p{L}\p{N}_.]+$/u.test(name) ? { name } : undefined;
    }
    case "invocation_expression": {
      const name = /^nameof\((?:\w+\.)*(\w+)\)$/.exec(compactText(node))?.[1];
      return name === undefined ? undefined : { value: name };
    }
    case "parenthesized_expression":
      return inner(node.firstNamedChild);
    case "cast_expression": {
      const operand = inner(node.childForFieldName("value"));
      return operand && { operator: `(${compactText(node.childForFieldName("type"))})`, operands: [operand] };
    }
    case "prefix_unary_expression":
    case "binary_expression": {
      const operator = node.child(node.childCount - 2)?.text ?? "";
      const operands = node.namedChildren.map(inner);
      return operators.has(operator) && operands.every((operand) => operand !== undefined)
        ? { operator, operands }
        : undefined;
    }
    default: {
      // The parser saw no block's content, so the source has to show that this one is empty.
      const written = source.code.slice(node.startIndex, node.endIndex).replace(/\s+/g, "");
      return /^(new[\w.<>,]*(\(\)|\[0?\])?)?(\{\})?$/.test(written) ? { value: null } : undefined;
    }
  }
}

function numberOf(digits: string): Expression | undefined {
  const value = Number(digits.replaceAll("_", ""));
  const isExact = Number.isSafeInteger(value) || (Number.isFinite(value) && !/^(0[xb]|\d+$)/i.test(digits));
  return isExact ? { value } : undefined;
}

/** The value of an expression, given that of the names in it. */
export function evaluate(
  expression: Expression | null | undefined,
  valueOfName: (name: string) => Value | undefined,
): Value | undefined {
  if (!expression) return undefined;
  if ("value" in expression) return expression.value;
  if ("name" in expression) return valueOfName(expression.name);
  const { operator, operands } = expression;
  const [a, b] = operands.map((operand) => evaluate(operand, valueOfName));
  if (typeof a === "string" && typeof b === "string" && operator === "+") {
    return a.length + b.length > stringLimit ? undefined : a + b;
  }
  if (typeof a === "boolean" && operator === "!") return !a;
  if (typeof a !== "number") return undefined;
  if (operands.length === 1) return applyUnary(operator, a);
  return typeof b === "number" ? applyBinary(operator, a, b) : undefined;
}

export type Value = string | number | boolean | null;

const stringLimit = 10_000;

function applyUnary(operator: string, a: number): number | undefined {
  if (operator === "-") return 0 - a;
  if (operator === "~") return -a - 1;
  if (["+", "(float)", "(double)"].includes(operator)) return a;
  // Any other cast may wrap or round, unless the number fits every integer type.
  const fits = operator === "(int)" ? a === (a | 0) : Number.isInteger(a) && a >= 0 && a < 128;
  return fits ? a : undefined;
}

function applyBinary(operator: string, a: number, b: number): number | undefined {
  if (operator === "+") return a + b;
  if (operator === "-") return a - b;
  if (operator === "*") return a * b;
  if (!Number.isSafeInteger(a) || !Number.isSafeInteger(b)) return undefined;
  const [x, y] = [BigInt(a), BigInt(b)];
  const results: Record<string, bigint> = {
    "|": x | y,
    "&": x & y,
    "^": x ^ y,
    "<<": x << (y & 63n),
    ">>": x >> (y & 63n),
  };
  const result = Number(results[operator]);
  return Number.isSafeInteger(result) ? result : undefined;
}
