import { describe, expect, test } from "vitest";
import { readClassNames } from "../../src/formats/dotnet/class-names.ts";
import { subAssetsOf } from "../../src/project/scene/sub-assets.ts";
import { asset, component, external, gameObject, yamlAsset } from "../scenes/fixtures.ts";
import { makeProject } from "../support/project.ts";
import { copyCase, hasCases } from "../support/shared-data.ts";
import { assembly } from "./builders.ts";
import { indexOf, survivesDamage, toolsOn } from "./support.ts";

const dll = assembly([
  ["UnityEngine.UI", "Text"],
  ["", "Other"],
]);

test("scripts are named from their DLL, from the engine, and from the class that the file records", async () => {
  const scripts = [
    [external("Assets/Ui.dll", 708705254)],
    [external("Assets/Ui.dll", 5)],
    [external("Assets/Native.dll", 5)],
    ["{fileID: 19102, guid: 0000000000000000e000000000000000, type: 0}"],
    ["{fileID: 1392445389, guid: f70555f144d8491a825f0804e09c671c, type: 3}"],
    ["{fileID: 0}", "m_EditorClassIdentifier: Assembly-CSharp:Look:Grain"],
  ];
  const project = makeProject({
    ...asset("Assets/Ui.dll", dll),
    ...asset("Assets/Native.dll", "\x7fELF"),
    ...yamlAsset(
      "Assets/Main.unity",
      gameObject(1, "All", { components: scripts.map((_, at) => 10 + at) }),
      ...scripts.map(([script, ...rest], at) => component("MonoBehaviour", 10 + at, 1, `m_Script: ${script}`, ...rest)),
    ),
  });
  const { nodes } = await toolsOn(project).result("get_hierarchy", {});
  expect(nodes[0].components).toEqual([
    "Transform",
    "Text",
    "(missing script)",
    "script:Native.dll",
    "UIDocument",
    "Button",
    "Grain",
  ]);
});

test("a damaged DLL is read or refused", () => survivesDamage(dll, (bytes) => readClassNames("A.dll", bytes)));

const sheet = "  textureShape: 1\n  textureType: 8\n  spriteMode: 2\n  spriteSheet:\n    sprites:\n    - name: Run\n";

test.each([
  ["a lone sprite", "  textureShape: 1\n  textureType: 8\n  spriteMode: 1\n", "exact", ["21300000 Hero"]],
  ["a texture that was once a sprite", "  textureShape: 1\n  textureType: 0\n  spriteMode: 1\n", "exact", []],
  ["a sheet", `${sheet}      internalID: -7\n    nameFileIdTable:\n      Gone: 9\n`, "exact", ["-7 Run"]],
  [
    "an older sheet",
    `  fileIDToRecycleName:\n    21300000: Gone\n    21300002: Run\n${sheet}`,
    "exact",
    ["21300002 Run"],
  ],
  ["a sheet with no ids", sheet, "unknown", []],
])("the sprites of %s", async (_, settings, coverage, sprites) => {
  const index = await indexOf(makeProject(asset("Assets/Hero.png", "", `TextureImporter:\n${settings}`)));
  const inside = subAssetsOf(index, "Assets/Hero.png");
  expect(inside.coverage).toBe(coverage);
  expect(inside.list().map(({ fileId, name }) => `${fileId} ${name}`)).toEqual(["2800000 Hero", ...sprites]);
});

describe.skipIf(!hasCases)("projects that once showed a fault", () => {
  test.each([
    ["sprite-search", "unity_search", { query: "t:Sprite" }, /Assets\/Key\.png/],
    ["meta-with-comment-line", "inspect", { target: "Dot.png" }, /maxTextureSize: 2048/],
    [
      "deleted-sprite-slice",
      "inspect",
      { target: "Hero.asset" },
      /ok: .*\(Sprite "Run_0"\)\n {2}gone: missing from Sheet.png/,
    ],
    ["class-identifier-called-missing", "inspect", { target: "Look.asset" }, /\nGrain "Soft"/],
    ["unnamed-components", "get_hierarchy", {}, /Menu \[UIDocument\]\nLabel \[Text\]\nCart \[script:d5a57f76\]/],
  ])("%s", async (name, tool, args, expected) => {
    expect(await toolsOn(copyCase(name)).text(tool, args)).toMatch(expected);
  });
});
