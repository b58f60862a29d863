import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  behaviour,
  doc,
  gameObject,
  guid,
  instance,
  lfsPointer,
  meta,
  ref,
  withMetas,
  yaml,
} from "../assets/fixtures.ts";
import { clip, event, open, project, script } from "../check/fixtures.ts";
import { int, pointer, serializedFile, struct } from "../formats/builders.ts";
import { copyExample, writeFiles } from "../support/project.ts";

const read = ({ root }, path) => readFileSync(join(root, path), "utf8");
const migrate = (game, script, from, to) => game.result("migrate_member", { script, from, to });
const reasons = ({ left }) => left.map(({ path, why }) => `${path}: ${why}`);
const none = { values: 0, overrides: 0, curves: 0, listeners: 0, animationEvents: 0 };
const door = "Assets/Door.cs";
const gate = "Assets/Gate.prefab";
const yard = "Assets/Yard.unity";
const holding = (path, ...lines) => yaml(gameObject(1, "Gate", { components: [3] }), behaviour(3, 1, path, ...lines));
const call = (index, key) => `opened.m_PersistentCalls.m_Calls.Array.data[${index}].${key}`;

/** Each curve is [script, attribute, the attribute's hash]. */
function curves(...all) {
  const scriptOf = (path) => `script: ${ref(path, 11500000, 3)}`;
  const listed = all.flatMap(([path, name]) => [
    `- attribute: ${name}`,
    "  path: ",
    "  classID: 114",
    `  ${scriptOf(path)}`,
  ]);
  const bindings = all.flatMap(([path, , hash]) => ["  - path: 0", `    attribute: ${hash}`, `    ${scriptOf(path)}`]);
  const constant = ["m_ClipBindingConstant:", "  genericBindings:", ...bindings];
  return yaml(
    doc(74, 7400000, "AnimationClip", "m_FloatCurves:", ...listed, ...constant, "m_EditorCurves:", ...listed),
  );
}

test("the example's field and method are previewed, carried over and reverted", async () => {
  const game = open(copyExample());
  const gem = "Assets/Gem.cs";
  writeFiles(
    game.root,
    withMetas({
      [gem]: script("Gem", "", "Pickup"),
      "Assets/Gem.prefab": holding(gem, "points: 50"),
      "Assets/Glow.anim": curves([gem, "points", 1]),
      "Assets/Cheer.anim": clip("AddLife"),
    }),
  );
  const scene = "Assets/Scenes/Main.unity";
  const prefabs = ["Big Coin", "Chest", "Coin"].map((name) => `Assets/Prefabs/${name}.prefab`);
  const paths = ["Assets/Cheer.anim", "Assets/Gem.prefab", "Assets/Glow.anim", ...prefabs, scene];
  const texts = () => paths.map((path) => read(game, path));
  const before = texts();
  const findings = await game.findings();
  game.replace("Assets/Scripts/Pickup.cs", "points", "score");
  game.replace("Assets/Scripts/PlayerController.cs", "AddLife", "GainLife");
  expect(Object.keys((await game.check()).byKind)).toEqual(
    expect.arrayContaining(["orphanedValue", "deadListener", "deadAnimationEvent"]),
  );

  const args = { script: "Assets/Scripts/Pickup.cs", from: "points", to: "score" };
  const summary = "Pickup.points to score: 2 values, 3 overrides, 1 animation curve in 6 files";
  expect((await game.call("migrate_member", { ...args, dryRun: true })).text).toContain(`Rename ${summary}`);
  expect(texts()).toEqual(before);

  const field = await game.call("migrate_member", args);
  expect(field.text).toContain(`Renamed ${summary}`);
  expect(field.result).toMatchObject({ complete: true, files: paths.slice(1), left: [] });
  const method = await game.call("migrate_member", { script: "PlayerController", from: "AddLife", to: "GainLife" });
  expect(method.result).toMatchObject({ complete: true, renamed: { ...none, listeners: 1, animationEvents: 1 } });
  expect(texts()).toEqual(before.map((text) => text.replaceAll("points", "score").replaceAll("AddLife", "GainLife")));
  expect(await game.findings()).toEqual(findings);
  expect((await game.call("migrate_member", args)).text).toContain("No file has a saved use of Pickup.points.");

  for (const { operation } of [method, field]) {
    expect(await game.result("revert", { operation })).toMatchObject({ complete: true });
  }
  expect(texts()).toEqual(before);
});

test.each([
  ["Door", "old", "missing", /has no serialized field and no method missing/],
  ["Door", "old", "unsaved", /has no serialized field and no method unsaved/],
  ["Door", "speed", "pace", /still has a serialized field speed/],
  ["Door", "former", "pace", /still has a serialized field former/],
  ["Door", "m_Name", "pace", /still has a serialized field m_Name/],
  ["Door", "Open", "Shut", /still has a method Open/],
  ["Door", "pace", "pace", /the same name/],
  ["Door", "a: b", "pace", /not the name of a field/],
  ["Window", "old", "pace", /No script on disk declares Window/],
])("%s, %s to %s, is refused", async (name, from, to, message) => {
  const body =
    '[FormerlySerializedAs("former")] public int speed; public int pace; int unsaved; void Open() {} void Shut() {}';
  const game = project({ [door]: script("Door", body) });
  expect((await game.call("migrate_member", { script: name, from, to })).error).toMatchObject({
    code: "INVALID_ARGUMENT",
    message: expect.stringMatching(message),
  });
});

test("only the name's bytes change, and other classes' fields of that name stay", async () => {
  const other = "Assets/Other.cs";
  const content = (key) =>
    `\ufeff${yaml(
      behaviour(3, 0, door, `${key}: 'a  long`, "  text: speed'", "part:", "  speed: 2"),
      behaviour(4, 0, other, "speed: 4"),
    ).replaceAll("\n", "\r\n")}`;
  const preset = (key) =>
    yaml(
      doc(
        181963792,
        1,
        "Preset",
        "m_TargetType:",
        `  m_ManagedTypePPtr: ${ref(door, 11500000, 3)}`,
        "m_Properties:",
        `- propertyPath: ${key}`,
      ),
    );
  const game = project({
    [door]: script(
      "Door",
      "[field: SerializeField] public string Pace { get; set; } public Part part;",
      "ScriptableObject",
    ),
    "Assets/Part.cs": "[System.Serializable] public class Part { public int speed; }",
    [other]: script("Other", "public int speed;", "ScriptableObject"),
    "Assets/Door.asset": content("speed"),
    "Assets/Door.preset": preset("speed"),
  });
  expect(await migrate(game, door, "speed", "Pace")).toMatchObject({ complete: true, renamed: { ...none, values: 2 } });
  expect(read(game, "Assets/Door.asset")).toBe(content("<Pace>k__BackingField"));
  expect(read(game, "Assets/Door.preset")).toBe(preset("<Pace>k__BackingField"));
});

test("a name that is not ASCII is read and written with Unity's escapes", async () => {
  const files = (key) => ({ [gate]: holding(door, `${key}: 1`), [yard]: yaml(instance(9, gate, [[3, key, 2]])) });
  const game = project({ [door]: script("Door", "public int 幅;"), ...files('"\\u901F\\u3055"') });
  await migrate(game, door, "速さ", "幅");
  for (const [path, text] of Object.entries(files('"\\u5E45"'))) expect(read(game, path)).toBe(text);
});

test("a curve's binding gets the hash that Unity gives the new name", async () => {
  // Both hashes are from clips that Unity saved.
  const other = ["Assets/Other.cs", "outlineWidth", 746459906];
  const game = project({
    [door]: script("Door", "public float _emissionIntensity;"),
    [other[0]]: script("Other", "public float outlineWidth;"),
    "Assets/Glow.anim": curves([door, "outlineWidth", 746459906], other),
  });
  await migrate(game, door, "outlineWidth", "_emissionIntensity");
  expect(read(game, "Assets/Glow.anim")).toBe(curves([door, "_emissionIntensity", 600164706], other));
});

test("a field of a serializable class is renamed in lists, overrides and managed references", async () => {
  const registry = [
    "references:",
    "  version: 2",
    "  RefIds:",
    "  - rid: 1",
    "    type: {class: Door/Slot, ns: , asm: A}",
  ];
  const files = (key) => ({
    [gate]: holding(
      door,
      "size: 7",
      "slots:",
      `- ${key}: 1`,
      `- ${key}: 2`,
      ...registry,
      "    data:",
      `      ${key}: 3`,
    ),
    [yard]: yaml(
      instance(9, gate, [
        [3, "size", 8],
        [3, "slots.Array.size", 3],
        [3, `slots.Array.data[2].${key}`, 4],
        [3, "managedReferences[1].size", 5],
      ]),
    ),
  });
  const body = "[System.Serializable] public class Slot { public int count; } public int size; public Slot[] slots;";
  const game = project({ [door]: script("Door", body), ...files("size") });
  const result = await migrate(game, "Door.Slot", "size", "count");
  expect(reasons(result)).toEqual([`${yard}: the class that holds size is not known`]);
  for (const [path, text] of Object.entries(files("count"))) expect(read(game, path)).toBe(text);
});

test("values that can't be told or reached are left, each with its reason", async () => {
  const kept = {
    "Assets/Both.anim": curves([door, "speed", 1], [door, "pace", 2]),
    "Assets/Both.prefab": holding(door, "speed: 1", "pace: 2"),
    "Assets/Conflict.prefab": `${holding(door, "speed: 1")}<<<<<<< ours\n=======\n>>>>>>> theirs\n`,
    "Assets/Missing.prefab": holding("Assets/Gone.cs", "speed: 1"),
    "Assets/Own.prefab": holding("Assets/Hatch.cs", "speed: 1"),
    "Assets/Pointer.prefab": lfsPointer,
    [yard]: yaml(
      instance(8, "Assets/Gone.prefab", [[3, "speed", 1]]),
      instance(9, "Assets/Both.prefab", [
        [3, "pace", 1],
        [3, "speed", 2],
      ]),
    ),
  };
  const game = project({
    [door]: script("Door", "public int pace;"),
    "Assets/Hatch.cs": script("Hatch", "public int speed;", "Door"),
    ...kept,
  });
  const { result, text } = await game.call("migrate_member", { script: door, from: "speed", to: "pace" });
  expect(reasons(result)).toEqual([
    "Assets/Both.anim: the clip animates pace too",
    "Assets/Both.prefab: the object has both speed and pace",
    "Assets/Conflict.prefab: the file has a merge-conflict marker",
    "Assets/Missing.prefab: the class that holds speed is not known",
    "Assets/Own.prefab: Hatch has a field speed of its own",
    `${yard}: the class that holds speed is not known`,
    `${yard}: pace is set there too`,
  ]);
  expect(result).toMatchObject({ complete: false, totalFiles: 0, unread: { total: 1 } });
  expect(text).toMatch(/^Nothing was renamed\.\nLeft as it was, 7 uses:.*Assets\/Both.prefab:\d+: .*Pointer.prefab/s);
  for (const [path, content] of Object.entries(kept)) expect(read(game, path)).toBe(content);
});

test("a listener is judged by its real targets, also those that instances give it", async () => {
  const files = (name) => ({
    [gate]: yaml(
      gameObject(1, "Gate", { components: [3, 4, 5] }),
      behaviour(
        3,
        1,
        door,
        ...event(
          "opened",
          ["{fileID: 3}", name],
          ["{fileID: 0}", name],
          ["{fileID: 4}", "Open", 1, "Door, Assembly-CSharp"],
          ["{fileID: 3}", "Open"],
          ["{fileID: 0}", "Open"],
          ["{fileID: 5}", "Open"],
          ["{fileID: 3}", "Open", 5],
          ["{fileID: 3}", "Shut"],
        ),
      ),
      behaviour(4, 1, "Assets/Box.cs"),
      behaviour(5, 1, "Assets/Gone.cs"),
    ),
    "Assets/Variant.prefab": yaml(instance(64, gate, [[3, call(7, "m_MethodName"), name]])),
    [yard]: yaml(
      behaviour(20, 0, "Assets/Hatch.cs"),
      behaviour(21, 0, "Assets/Box.cs"),
      instance(9, gate, [
        [3, call(1, "m_Target"), "", "{fileID: 20}"],
        [3, call(3, "m_Target"), "", "{fileID: 21}"],
      ]),
    ),
  });
  const game = project({
    [door]: script("Door", "public UnityEvent opened; public void Unlock() {} public void Shut() {}"),
    "Assets/Hatch.cs": script("Hatch", "", "Door"),
    "Assets/Box.cs": script("Box", "public void Open() {}"),
    "Assets/Swing.anim": clip("Open"),
    ...files("Open"),
  });
  expect(reasons(await migrate(game, door, "Open", "Unlock"))).toEqual([
    `${gate}: instances of the prefab give the listener targets of different classes`,
    `${gate}: the listener has no target`,
    `${gate}: the class of the listener's target is not known`,
    `${gate}: once renamed, the listener calls Door.Unlock with a string, but it takes ()`,
    "Assets/Swing.anim: another script has a method Open, so the event's receiver can't be told",
  ]);
  for (const [path, text] of Object.entries(files("Unlock"))) expect(read(game, path)).toBe(text);
  expect(read(game, "Assets/Swing.anim")).toBe(clip("Open"));
});

test("a property's setter and the events of a model's clips are renamed", async () => {
  const model = "Assets/Hero.blend";
  const settings = (name) =>
    meta(guid(model), `ModelImporter:\n  clipAnimations:\n  - events:\n    - time: 0\n      functionName: ${name}\n`);
  const prefab = (name) => holding(door, ...event("opened", ["{fileID: 3}", name, 4]));
  const game = project({
    [door]: script("Door", "public UnityEvent opened; public float Pace { set {} } void Step() {}"),
    [gate]: prefab("set_Speed"),
    [model]: "",
    [`${model}.meta`]: settings("Stomp"),
  });
  await migrate(game, door, "Speed", "Pace");
  await migrate(game, door, "Stomp", "Step");
  expect(read(game, gate)).toBe(prefab("set_Pace"));
  expect(read(game, `${model}.meta`)).toBe(settings("Step"));
});

test("a binary file with the old name is listed, and not written", async () => {
  const fields = struct("MonoBehaviour", "Base", pointer("m_Script", 11500000, 1), int("speed", 3));
  const bytes = serializedFile(22, [[114, 11400000, fields]], { guids: [guid(door)] });
  const game = project({ [door]: script("Door", "public int pace;", "ScriptableObject"), "Assets/Door.asset": bytes });
  const result = await migrate(game, door, "speed", "pace");
  expect(reasons(result)).toEqual(["Assets/Door.asset: the file has the old name, but is binary"]);
  expect(readFileSync(join(game.root, "Assets/Door.asset"))).toEqual(bytes);
});

test("an embedded package's file is written, whatever its folder is called", async () => {
  const path = "Packages/Kit/Gate.prefab";
  const game = project({
    [door]: script("Door", "public int pace;"),
    "Packages/Kit/package.json": '{ "name": "com.maker.kit", "version": "1.0.0" }',
    [path]: holding(door, "speed: 1"),
    [`${path}.meta`]: meta(guid(path)),
  });
  await migrate(game, door, "speed", "pace");
  expect(read(game, path)).toBe(holding(door, "pace: 1"));
});
