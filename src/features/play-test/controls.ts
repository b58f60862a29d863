import { nearestNames } from "../../common/nearest-name.ts";
import { clip } from "../../common/text-budget.ts";

export interface Control {
  device: "keyboard" | "mouse" | "gamepad";
  /** As the Input System spells it within the device. */
  path: string;
}

const words = (text: string): string[] => text.trim().split(/\s+/);
const numbered = (prefix: string, from: number, to: number): string[] =>
  Array.from({ length: to - from + 1 }, (_, index) => `${prefix}${from + index}`);
const directions = (parent: string): string[] => words("up down left right").map((one) => `${parent}/${one}`);

const sticks = ["leftStick", "rightStick"];

function controlsByName(): Map<string, Control> {
  const paths = {
    keyboard: [
      ..."abcdefghijklmnopqrstuvwxyz0123456789",
      ...numbered("f", 1, 24),
      ...numbered("numpad", 0, 9),
      ...words(`space enter escape tab backspace delete insert home end pageUp pageDown upArrow downArrow leftArrow
        rightArrow leftShift rightShift leftCtrl rightCtrl leftAlt rightAlt leftMeta rightMeta contextMenu capsLock numLock
        scrollLock printScreen pause backquote quote semicolon comma period slash backslash leftBracket rightBracket minus
        equals numpadEnter numpadDivide numpadMultiply numpadPlus numpadMinus numpadPeriod numpadEquals`),
    ],
    mouse: words("leftButton rightButton middleButton forwardButton backButton"),
    gamepad: [
      ...words(`buttonSouth buttonNorth buttonEast buttonWest leftShoulder rightShoulder leftTrigger rightTrigger
        leftStickPress rightStickPress start select`),
      ...sticks,
      ...[...sticks, "dpad"].flatMap(directions),
    ],
  };
  const devices = ["keyboard", "mouse", "gamepad"] as const;
  return new Map(devices.flatMap((device) => paths[device].map((path) => [`${device}/${path}`, { device, path }])));
}

const aliases = new Map(
  Object.entries({
    ...{ shift: "leftShift", ctrl: "leftCtrl", alt: "leftAlt", meta: "leftMeta", esc: "escape", return: "enter" },
    ...{ up: "upArrow", down: "downArrow", left: "leftArrow", right: "rightArrow" },
    ...{ "mouse/left": "mouse/leftButton", "mouse/right": "mouse/rightButton", "mouse/middle": "mouse/middleButton" },
  }),
);

let known: Map<string, Control> | undefined;

/** Takes "space", "mouse/left" or a binding's path such as "<Gamepad>/buttonSouth". A string says what is wrong. */
export function findControl(typed: string): Control | string {
  known ??= controlsByName();
  const plain = typed
    .trim()
    .toLowerCase()
    .replace(/[<>]/g, "")
    .replace(/^keyboard\//, "");
  const name = (aliases.get(plain) ?? plain).toLowerCase();
  const full = name.includes("/") ? name : `keyboard/${name}`;
  const [, control] = [...known].find(([key]) => key.toLowerCase() === full) ?? [];
  if (control !== undefined) return control;
  const [nearest] = nearestNames(typed, [...known.values()].map(nameOf));
  const hint = nearest ? `the nearest is ${nearest}` : "names are like space, mouse/left or gamepad/start";
  return `there is no key or control "${clip(typed, 60)}"; ${hint}`;
}

export function nameOf({ device, path }: Control): string {
  return device === "keyboard" ? path : `${device}/${path}`;
}

export function isStick({ device, path }: Control): boolean {
  return device === "gamepad" && sticks.includes(path);
}
