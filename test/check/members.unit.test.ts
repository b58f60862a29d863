import { expect, test } from "vitest";
import { behaviour, doc, gameObject, guid, instance, meta, ref, userOf, yaml } from "../assets/fixtures.ts";
import { copyExample } from "../support/project.ts";
import { copyCase, hasCases } from "../support/shared-data.ts";
import { absentPackage, clip, event, open, project, script } from "./fixtures.ts";

const door = "Assets/Door.cs";
const prefab = "Assets/Door.prefab";
const self = "{fileID: 3}";
const doorWith = (...lines) => yaml(gameObject(1, "Gate", { components: [3] }), behaviour(3, 1, door, ...lines));
const call = (index, part) => `opened.m_PersistentCalls.m_Calls.Array.data[${index}].${part}`;
const size = "opened.m_PersistentCalls.m_Calls.Array.size";

test("the example has no findings, until a method and a field are renamed", async () => {
  const example = open(copyExample());
  expect(await example.findings()).toEqual([]);
  example.replace("Assets/Scripts/Pickup.cs", "int points", "int score");
  expect(await example.check()).toMatchObject({
    passed: true,
    errors: 0,
    byKind: { orphanedValue: expect.any(Number) },
  });
  expect(await example.findings()).toContainEqual(
    expect.stringMatching(/Big Coin.* points is overridden, but Pickup has no field points/),
  );
  expect((await example.check({ strict: true })).passed).toBe(false);
  example.replace("Assets/Scripts/PlayerController.cs", "void AddLife", "void GainLife");
  expect((await example.check()).passed).toBe(false);
  expect((await example.findings())[0]).toMatch(
    /^error deadListener .* calls PlayerController.AddLife, which does not exist/,
  );
});

test("a listener is dead without its method, with another signature, or with no target", async () => {
  const listeners = [
    [self, "Open"],
    [self, "Inherited"],
    [self, "set_Speed", 4],
    [self, "Push", 3],
    [self, "SendMessage", 5],
    ["{fileID: 1}", "SetActive", 6],
    [self, "Off", 1, "", 0],
    ["{fileID: 0}", "Quit", 1, "Door, Assembly-CSharp"],
    ["{fileID: 0}", ""],
    [self, "Gone"],
    [self, "Push", 5],
    ["{fileID: 0}", "Open"],
  ];
  const members =
    "public float Speed { get; set; } public void Open() {} void Push(float force) {} static void Quit() {}";
  const { findings } = project({
    "Assets/Part.cs": script("Part", "public UnityEvent opened; public void Inherited() {}"),
    [door]: script("Door", members, "Part"),
    [prefab]: doorWith(...event("opened", ...listeners)),
  });
  expect(await findings()).toEqual([
    `error deadListener ${prefab}: Gate Door opened[9] calls Door.Gone, which does not exist.`,
    `error deadListener ${prefab}: Gate Door opened[10] calls Door.Push with a string, but it takes (float).`,
    `warning deadListener ${prefab}: Gate Door opened[11] has no target, so it never calls Open.`,
  ]);
});

test("an instance's listener is judged with what its prefabs give it", async () => {
  const variant = "Assets/Variant.prefab";
  const inVariant = 3 ^ 64;
  const stripped = doc(
    114,
    "9 stripped",
    "MonoBehaviour",
    `m_CorrespondingSourceObject: ${ref(variant, inVariant, 3)}`,
  );
  const { findings } = project({
    [door]: script("Door", "public UnityEvent opened; public void Open() {}"),
    [prefab]: doorWith(...event("opened", [self, "Open"], ["{fileID: 0}", "Open"])),
    [variant]: yaml(instance(64, prefab)),
    "Assets/Yard.unity": yaml(
      instance(5, variant, [
        [inVariant, call(0, "m_MethodName"), "Renamed"],
        [inVariant, call(1, "m_Target"), "", "{fileID: 9}"],
        [inVariant, call(2, "m_MethodName"), "PastTheEnd"],
        [inVariant, call(2, "m_Target"), "", "{fileID: 9}"],
      ]),
      instance(128, prefab, [
        [3, size, 3],
        [3, call(2, "m_MethodName"), "Added"],
        [3, call(2, "m_Target"), "", "{fileID: 9}"],
      ]),
      stripped,
    ),
  });
  expect(await findings()).toEqual([
    "error deadListener Assets/Yard.unity: Gate Door opened[0] calls Door.Renamed, which does not exist.",
    "error deadListener Assets/Yard.unity: Gate Door opened[2] calls Door.Added, which does not exist.",
  ]);
});

test("what an unknown base class may declare is unverified, and never a finding", async () => {
  const { findings, check } = project({
    ...absentPackage,
    [door]: script("Door", "public UnityEvent opened;", "Kit.Interactable"),
    [prefab]: doorWith(
      "ofBase: 1",
      ...event(
        "opened",
        [self, "OfBase", 1, "Kit.Interactable, Kit"],
        [self, "WasOwn", 1, "Old.Gate, Assembly-CSharp"],
      ),
      "wasOwn: 2",
    ),
  });
  expect(await findings()).toEqual([
    `error deadListener ${prefab}: Gate Door opened[1] calls Door.WasOwn, which does not exist.`,
    `warning orphanedValue ${prefab}: Gate Door wasOwn has a saved value, but Door has no field wasOwn that Unity saves.`,
  ]);
  expect((await check()).unverified).toMatchObject({ members: 2, someMembers: ["Door.ofBase", "Door.OfBase"] });
});

test("orphaned values are found in nested classes and lists, with their lines", async () => {
  const fields = `[System.Serializable] public class Slot { public int count; }
    public Slot[] slots; public Vector3 at; [FormerlySerializedAs("old")] public int renamed;
    [SyncVar] int synced; [field: SerializeField] public int Speed { get; set; }`;
  const { check, findings } = project({
    [door]: script("Door", fields),
    [prefab]: doorWith(
      "slots:",
      "- count: 1",
      "  weight: 2",
      "at: {x: 0, y: 0, z: 0}",
      "old: 1",
      "synced: 1",
      "<Speed>k__BackingField: 1",
    ),
    "Assets/Yard.unity": yaml(
      instance(5, prefab, [
        [3, "slots.Array.size", 4],
        [3, "slots.Array.data[3].count", 1],
        [3, "slots.Array.data[3].colour", 1],
        [3, "at.x", 1],
        [3, "m_Enabled", 0],
        [77, "m_Mass", 2],
      ]),
    ),
  });
  expect(await findings()).toEqual([
    `warning orphanedValue ${prefab}: Gate Door slots[*].weight has a saved value, but Slot has no field weight that Unity saves.`,
    "warning orphanedValue Assets/Yard.unity: Gate Door slots[*].colour is overridden, but Slot has no field colour that Unity saves.",
    `warning orphanedOverride Assets/Yard.unity: Gate PrefabInstance overrides 1 object that ${prefab} no longer has, such as m_Mass of fileID 77.`,
  ]);
  expect((await check()).findings.map(({ line }) => line)).toEqual([22, 16, 28]);
});

test("an animation event with no receiver is an error in a clip that is used", async () => {
  const modelClips =
    "ModelImporter:\n  clipAnimations:\n  - name: Run\n    events:\n    - time: 0\n      functionName: Stomp\n";
  const { findings } = project({
    [door]: script("Door", "void Creak() {}"),
    "Assets/Helper.cs": "public class Helper { public void Slam() {} }",
    "Assets/Creak.anim": clip("Creak"),
    "Assets/Optional.anim": clip("Nobody", 1),
    "Assets/Slam.anim": clip("Slam"),
    "Assets/User.mat": userOf("Assets/Slam.anim").replace("4800000", "7400000"),
    "Assets/Hero.blend": "",
    "Assets/Hero.blend.meta": meta(guid("hero"), modelClips),
  });
  expect(await findings()).toEqual([
    expect.stringMatching(/^error deadAnimationEvent Assets\/Slam.anim: an animation event calls Slam,/),
    expect.stringMatching(/^warning deadAnimationEvent Assets\/Hero.blend.meta: an animation event calls Stomp,/),
  ]);
});

test("a reference to a sprite that its sheet no longer has is broken", async () => {
  const sheet =
    "TextureImporter:\n  textureType: 8\n  spriteMode: 2\n  spriteSheet:\n    sprites:\n    - name: Run\n      internalID: 111\n";
  const { findings } = project({
    [door]: script("Door", "public Sprite a, b; public Texture2D c;"),
    "Assets/Sheet.png": "",
    "Assets/Sheet.png.meta": meta(guid("sheet"), sheet),
    [prefab]: doorWith(`a: ${ref("sheet", 111, 3)}`, `b: ${ref("sheet", 222, 3)}`, `c: ${ref("sheet", 2800000, 3)}`),
  });
  expect(await findings()).toEqual([
    `error brokenReference ${prefab}: Gate Door b points at fileID 222, which is not in Assets/Sheet.png.`,
  ]);
});

test.skipIf(!hasCases)("the cases give their right results", async () => {
  expect(await open(copyCase("deleted-sprite-slice")).findings()).toEqual([
    expect.stringMatching(/^error brokenReference .* gone points at fileID 222/),
  ]);
  for (const name of ["class-identifier-called-missing", "meta-with-comment-line"]) {
    expect(await open(copyCase(name)).findings(), name).toEqual([]);
  }
  const clone = open(copyCase("deleted-asset-fresh-clone"));
  expect((await clone.call("check_project")).text).toMatch(/^Not an all-clear/);
  expect([(await clone.check()).passed, (await clone.check({ strict: true })).passed]).toEqual([true, false]);
});
