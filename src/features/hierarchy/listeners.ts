import { quote, showName } from "../../common/show-name.ts";
import type { Property } from "../../scene/inspection.ts";
import { argumentFields, fieldOf } from "../../scene/property-json.ts";

/** By `m_CallState`. The usual one, 2, is only at run time. */
const states: Record<string, string> = { 0: " (off)", 1: " (also in edit mode)" };

/** Such as `SetActive(false) of Door #id`. Undefined when the listener was cut short. */
function callText(call: Property, textOf: (property: Property) => string): string | undefined {
  const [target, method, mode, state] = ["m_Target", "m_MethodName", "m_Mode", "m_CallState"].map((name) =>
    fieldOf(call, name),
  );
  const field = argumentFields[Number(mode?.value)];
  const argument = field ? fieldOf(call, "m_Arguments", field) : undefined;
  if (!target || !method || !state || (field !== "" && !argument)) return undefined;
  let passed = mode?.value === "0" ? "the event's arguments" : "";
  if (field === "m_BoolArgument") passed = String(argument?.value !== "0");
  else if (field === "m_StringArgument" && !argument?.length) passed = quote(argument?.value ?? "");
  else if (argument) passed = textOf(argument);
  const called = method.value ? `${showName(method.value)}(${passed})` : "no method";
  return `${called} of ${target.value === null ? "no target" : textOf(target)}${states[state.value ?? ""] ?? ""}`;
}

/** A UnityEvent as a list of the calls that it makes. Any other property, or one that was cut short, stays as it is. */
export function withShortListeners(property: Property, textOf: (property: Property) => string): Property {
  const calls = fieldOf(property, "m_PersistentCalls", "m_Calls");
  // Before Unity 2019.2 an event also saved the name of its own class.
  const isEvent = property.childCount === (fieldOf(property, "m_TypeName") ? 2 : 1);
  if (!isEvent || !calls?.children || calls.children.length !== calls.childCount) return property;
  if (calls.childCount === 0)
    return { name: property.name, overridden: property.overridden, display: "(no listeners)" };
  // The event's own mark says enough when an instance overrides it.
  const children = calls.children.map((call) => ({ name: call.name, display: callText(call, textOf) }));
  if (children.some(({ display }) => display === undefined)) return property;
  return { ...property, isArray: true, children, childCount: children.length };
}
