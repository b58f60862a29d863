import {
  asset,
  behaviour,
  component,
  external,
  gameObject,
  guidOf,
  instance,
  local,
  stripped,
  yamlAsset,
} from "../scenes/fixtures.ts";
import { makeProject } from "../support/project.ts";

export const item = "Assets/Item.cs";
export const sword = "Assets/Sword.cs";
export const chest = "Assets/Chest.prefab";
export const main = "Assets/Main.unity";
const twin = "Assets/Other/Sword.cs";
const player = "Assets/Player.cs";

const listener = (target, recorded, method) => [
  "used:",
  "  m_PersistentCalls:",
  "    m_Calls:",
  `    - m_Target: ${local(target)}`,
  `      m_TargetAssemblyTypeName: ${recorded}, Assembly-CSharp`,
  `      m_MethodName: ${method}`,
];

/** Main holds Blade, Replica, Hero, and an instance of Chest with its Lid. */
export function searchProject(more = {}) {
  return makeProject({
    "ProjectSettings/TagManager.asset": `%YAML 1.1\n--- !u!78 &1\nTagManager:\n  tags:\n  - Loot\n  layers:\n  - Default\n  - Ground\n`,
    ...asset(
      item,
      `using UnityEngine; namespace Game { public interface IUsable {} public enum Rarity { Common, Rare }
      public abstract class Item : MonoBehaviour, IUsable {
        [FormerlySerializedAs("weight")] public float mass; public Rarity rarity; public void Use() {} } }`,
    ),
    ...asset(sword, "namespace Game { public class Sword : Item { public void Swing() {} } }"),
    ...asset(twin, "namespace Props { public class Sword : UnityEngine.MonoBehaviour { public float mass; } }"),
    ...asset(
      player,
      `using UnityEngine; using Shop.Item; public class Player : NetworkBehaviour {
        // Chest and Use in a comment are no uses.
        Game.Item held;
        void Start() { Resources.Load<Texture2D>("Icons/Key"); Resources.Load("Maps/" + name); Resources.Load(name); }
        void Hit(Collider other) { if (other.CompareTag("Loot")) SendMessage("Swing"); LayerMask.GetMask("Ground"); }
        string Say() => $"{held.mass}";
      }`,
    ),
    ...asset("Assets/Resources/Icons/Key.png"),
    ...asset("Assets/Resources/Maps/Cave.png"),
    ...asset("Assets/Resources/Spare.png"),
    ...asset(
      "Assets/Hero.fbx",
      "",
      "ModelImporter:\n  clipAnimations:\n  - events:\n    - time: 0\n      functionName: Swing\n",
    ),
    ...yamlAsset(
      "Assets/Lift.anim",
      `--- !u!74 &7400000\nAnimationClip:\n  m_Name: Lift\n  m_FloatCurves:\n  - curve: []\n    attribute: mass\n    path: \n    classID: 114\n    script: ${external(sword, 11500000)}\n`,
    ),
    ...yamlAsset(
      chest,
      gameObject(10, "Chest", { children: [21], components: [12], tag: "Loot" }),
      behaviour(sword, 12, 10, "weight: 9", "rarity: 0", `lid: ${local(21)}`),
      gameObject(20, "Lid", { parent: 11 }),
    ),
    ...yamlAsset(
      main,
      gameObject(10, "Blade", { components: [12, 13], layer: 1 }),
      behaviour(sword, 12, 10, "mass: 2.5", "rarity: 1", ...listener(12, "Game.OldName", "Use")),
      component("BoxCollider", 13, 10, "m_IsTrigger: 1"),
      gameObject(20, "Replica", { components: [22] }),
      behaviour(twin, 22, 20, "mass: 7", ...listener(22, "Game.Item", "Shine")),
      gameObject(30, "Hero", { components: [32] }),
      behaviour(
        player,
        32,
        30,
        `weapon: ${local(12)}`,
        "bag:",
        `- ${local(0)}`,
        `- ${local(51)}`,
        "lootTags:",
        "- Loot",
        "title: Loot",
        "floor:",
        "  m_Bits: 6",
        "anything:",
        "  m_Bits: 4294967295",
      ),
      instance(50, chest, {
        overrides: [
          [12, "mass", "4"],
          [20, "m_Layer", "1"],
          [20, "m_TagString", "Loot"],
        ],
      }),
      stripped("Transform", 51, 50, chest, 21),
    ),
    "Assets/Resources.meta": `fileFormatVersion: 2\nguid: ${guidOf("Assets/Resources")}\nfolderAsset: yes\n`,
    ...more,
  });
}
