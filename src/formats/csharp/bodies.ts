import { blanked, type Span } from "./source.ts";

const declaresType = /\b(?:class|struct|interface|enum|namespace|record)\s+[@\p{L}_]/u;
const opensAccessors = /\s*(?:\[|(?:get|set|init|add|remove|private|protected|internal|readonly)\b)/y;

/**
 * Empties every block but those of namespaces, types and properties. The parser then has several times less to read,
 * and a mistake inside a method hides no declaration. `code` must have no comments or text in strings.
 */
export function withoutBodies(code: string): string {
  const bodies: Span[] = [];
  const marks = /[{};]/g;
  let statementStart = 0;
  let bodyStart = 0;
  let depth = 0;
  for (let match = marks.exec(code); match; match = marks.exec(code)) {
    const { 0: mark, index } = match;
    if (depth > 0) {
      if (mark === "{") depth++;
      else if (mark === "}" && --depth === 0) bodies.push({ start: bodyStart, end: index });
    } else if (mark === "{") {
      opensAccessors.lastIndex = index + 1;
      if (!opensAccessors.test(code) && !declaresType.test(code.slice(statementStart, index))) {
        bodyStart = index + 1;
        depth = 1;
      }
    }
    statementStart = index + 1;
  }
  if (depth > 0) bodies.push({ start: bodyStart, end: code.length });
  return blanked(code, bodies);
}
