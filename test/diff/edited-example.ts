import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { component, gameObject } from "../scenes/fixtures.ts";
import { commitAll } from "../support/git.ts";
import { copyExample } from "../support/project.ts";

export const scene = "Assets/Scenes/Main.unity";

/** Each pair is a text or pattern that must be in the file, and what replaces it. */
export function editFile(root, path, ...replacements) {
  let text = readFileSync(join(root, path), "utf8");
  for (const [old, fresh] of replacements) {
    const edited = text.replace(old, fresh);
    if (edited === text) throw new Error(`${path} has no ${old}`);
    text = edited;
  }
  writeFileSync(join(root, path), text);
}

/** The example project, committed and then changed in one way of each kind. The README's picture shows it. */
export function editedExample(root = copyExample(), repository = root) {
  commitAll(repository);
  const torch = [
    gameObject(1900000000, "Torch", { parent: 1877402151, components: [1900000002] }),
    component("Light", 1900000002, 1900000000, "m_Color: {r: 1, g: 0.5, b: 0.1, a: 1}", "m_Range: 6"),
  ];
  editFile(
    root,
    scene,
    ["{r: 1, g: 0.95686275, b: 0.8392157, a: 1}", "{r: 0.4, g: 0.55, b: 1, a: 1}"],
    ["m_Name: Hand", "m_Name: Right Hand"],
    ["speed: 4.5", "speed: 6"],
    [
      "m_Children: []\n  m_Father: {fileID: 1204873311}\n  m_LocalEulerAnglesHint: {x: 0, y: 0, z: 0}\n--- !u!1 &2031587690",
      (found) => found.replace(" []", "\n  - {fileID: 1900000001}"),
    ],
    ["--- !u!1 &2031587690", (found) => torch.join("") + found],
    ["propertyPath: points\n      value: 25", "propertyPath: points\n      value: 100"],
    [/--- !u!1 &1098734280\n.*?(?=--- !u!1 &1204873310)/s, ""],
    ["  - {fileID: 1098734281}\n", ""],
  );
  editFile(root, "Assets/Prefabs/Coin.prefab", ["m_Range: 2", "m_Range: 3.5"]);
  editFile(root, "Assets/Materials/Gold.mat", ["g: 0.78, b: 0.2", "g: 0.62, b: 0.45"]);
  editFile(root, "Assets/Scripts/Pickup.cs", [/^/, "// Worth more at night.\n"]);
  return root;
}
