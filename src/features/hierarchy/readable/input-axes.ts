import { showName } from "../../../common/show-name.ts";
import { oneLine } from "../../../common/text-budget.ts";
import { child, itemsOf, textOf, type UnityFile, type YamlNode } from "../../../formats/yaml/index.ts";

export const inputManagerPath = "ProjectSettings/InputManager.asset";

const [mouseMovement, joystickAxis] = ["1", "2"];
const mouseAxes = ["mouse X", "mouse Y", "mouse wheel"];

/** The old Input Manager's axes, one to a line. Undefined when the file has none. */
export function inputAxisLines(file: UnityFile): string[] | undefined {
  const axes = itemsOf(file.documents[0]?.field("m_Axes"));
  return axes.length > 0 ? axes.map((axis, index) => oneLine(`m_Axes[${index}] ${axisText(axis)}`, 400)) : undefined;
}

function axisText(axis: YamlNode): string {
  const field = (name: string): string => textOf(child(axis, name)) ?? "";
  const controls = [
    movement(field("type"), Number(field("axis")), Number(field("joyNum"))),
    buttons(field("negativeButton"), field("positiveButton")),
    buttons(field("altNegativeButton"), field("altPositiveButton")),
  ].filter(Boolean);
  const tuning = [
    ...["gravity", "dead", "sensitivity"].filter((name) => Number(field(name))).map((name) => `${name} ${field(name)}`),
    ...["snap", "invert"].filter((name) => field(name) === "1"),
  ];
  const notes = tuning.length > 0 ? ` (${tuning.join(", ")})` : "";
  return `${showName(field("m_Name"))}: ${controls.join("; ") || "no bindings"}${notes}`;
}

/** The file counts axes from 0, and Unity's window from 1. Joystick 0 stands for all of them. */
function movement(type: string, axis: number, joystick: number): string {
  if (type === mouseMovement) return mouseAxes[axis] ?? `mouse axis ${axis + 1}`;
  if (type !== joystickAxis) return "";
  return `axis ${axis + 1} of ${joystick ? `joystick ${joystick}` : "any joystick"}`;
}

function buttons(negative: string, positive: string): string {
  if (!negative) return positive;
  return positive ? `negative ${negative}, positive ${positive}` : `negative ${negative}`;
}
