import { expect, test } from "vitest";
import { endsInSafeMode } from "../../src/link/safe-mode.ts";

const errors = "Assets/Broken.cs(1,15): error CS1513: } expected\n*** Tundra build failed (0.5 seconds)\n";
const entered = "Safe Mode: Only loading a subset of assemblies\n";

test.each([
  ["was entered", [errors, entered], true],
  ["still has errors after another try", [errors, entered, errors], true],
  ["was never entered", [errors], false],
  ["ended with a good build", [errors, entered, "*** Tundra build success (1 seconds)\n", errors], false],
  ["was left by hand", [errors, entered, "Loaded scene 'Assets/Main.unity'\n", errors], false],
])("a log in which Safe Mode %s", (_name, parts, expected) => {
  expect(endsInSafeMode(Buffer.from(parts.join("")))).toBe(expected);
});
