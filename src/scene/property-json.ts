import type { Property } from "./inspection.ts";

/** A property with what its text doesn't show. A reference's `value` is the text that names its object. */
export interface TypedProperty extends Property {
  form: "text" | "flag" | "integer" | "float" | "layerMask" | "tuple" | "pair";
  children?: TypedProperty[];
}

const longestText = 2000;
const mostValues = 2000;

/** A listener's argument is in one of these fields, by its PersistentListenerMode. */
export const argumentFields = [
  "",
  "",
  "m_ObjectArgument",
  "m_IntArgument",
  "m_FloatArgument",
  "m_StringArgument",
  "m_BoolArgument",
];

/** A property's value in the form that set_properties takes. What is too long or too deep ends in "…". */
export function propertyJson(whole: TypedProperty | undefined): unknown {
  let room = mostValues;
  function convert(property: TypedProperty | undefined): unknown {
    room--;
    if (property?.children === undefined) return scalarOf(property);
    const { form, children, childCount = 0 } = property;
    const calls = fieldOf(property, "m_PersistentCalls", "m_Calls");
    if (property.isArray) return listOf(property, convert);
    if (children.length < childCount || (room < 0 && form !== "tuple")) return "…";
    if (calls) return listOf(calls, listenerOf);
    if (form === "tuple") return children.map(convert);
    if (form === "layerMask") return Number(children[0]?.value) | 0;
    if (form === "pair") return { first: children[0]?.name, second: convert(children[0]) };
    const fields = Object.fromEntries(children.map((child) => [child.name, convert(child)]));
    return property.label ? { $type: property.label, ...fields } : fields;
  }
  function listOf({ children = [], childCount = 0 }: TypedProperty, item: (one: TypedProperty) => unknown): unknown[] {
    const items = children.flatMap((child) => (room > 0 ? [item(child)] : []));
    return items.length < childCount ? [...items, `…${childCount - items.length} more`] : items;
  }
  function listenerOf(call: TypedProperty): unknown {
    const argument = fieldOf(call, "m_Arguments", argumentFields[Number(fieldOf(call, "m_Mode")?.value)] ?? "");
    const listener = { target: convert(fieldOf(call, "m_Target")), method: convert(fieldOf(call, "m_MethodName")) };
    return argument ? { ...listener, argument: convert(argument) } : listener;
  }
  return convert(whole);
}

function scalarOf(property: TypedProperty | undefined): unknown {
  const text = property?.value;
  if (typeof text !== "string") return null;
  if (property?.form === "text")
    return text.length > longestText ? `${text.slice(0, longestText).replace(/[\ud800-\udbff]$/, "")}…` : text;
  if (property?.form === "flag") return text === "1";
  if (property?.form === "layerMask") return Number(text) | 0;
  // JSON has no infinity, and would round an integer of 64 bits.
  const largest = property?.form === "float" ? Number.MAX_VALUE : Number.MAX_SAFE_INTEGER;
  return property?.label ?? (Math.abs(Number(text)) <= largest ? Number(text) : text);
}

export function fieldOf<One extends { name: string; children?: One[] }>(
  parent: One | undefined,
  ...path: string[]
): One | undefined {
  return path.reduce<One | undefined>((holder, name) => holder?.children?.find((child) => child.name === name), parent);
}
