import type { Property } from "../../scene/inspection.ts";
import { argumentFields, fieldOf } from "../../scene/property-json.ts";

/** By `m_CallState`. The usual one, 2, is only at run time. */
const states: Record<string, string> = { 0: "off", 1: "also in edit mode" };

function shortCall(call: Property): Property {
  const [target, method, mode, state] = ["m_Target", "m_MethodName", "m_Mode", "m_CallState"].map((name) =>
    fieldOf(call, name),
  );
  const field = argumentFields[Number(mode?.value)];
  const argument = field ? fieldOf(call, "m_Arguments", field) : undefined;
  if (!target || !method || !state || (field !== "" && !argument)) return call;
  const children = [
    { ...target, name: "target" },
    { ...method, name: "method" },
  ];
  if (argument) {
    const value = field === "m_BoolArgument" ? String(argument.value !== "0") : argument.value;
    children.push({ ...argument, name: "argument", value });
  }
  const unusual = states[state.value ?? ""];
  if (unusual) children.push({ name: "state", value: unusual });
  return { ...call, children, childCount: children.length };
}

/** A UnityEvent as the list that set_properties takes. Any other property, or one that was cut short, stays as it is. */
export function withShortListeners(property: Property): Property {
  const calls = property.childCount === 1 ? fieldOf(property, "m_PersistentCalls", "m_Calls") : undefined;
  if (!calls?.children?.length || calls.children.length !== calls.childCount) return property;
  const children = calls.children.map(shortCall);
  if (children.some((call, index) => call === calls.children?.[index])) return property;
  return { ...property, isArray: true, children, childCount: children.length };
}
