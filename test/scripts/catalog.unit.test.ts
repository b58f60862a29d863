import { describe, expect, test } from "vitest";
import { derivesFrom, fieldOfKey } from "../../src/scene/type-catalog.ts";
import { catalogOf, guidOf } from "./support.ts";

const usings = "using System; using System.Collections.Generic; using UnityEngine; using UnityEngine.Events;\n";
const names = (items) => items.map(({ name }) => name);
const fullNames = (items) => items.map(({ fullName }) => fullName);
const kinds = (type) => Object.fromEntries(type.fields.map((field) => [field.name, field.type.kind]));
const values = (type) => Object.fromEntries(type.fields.map((field) => [field.name, field.initializer?.value]));

describe("serialized fields", () => {
  test("follow Unity's rules, with those of the base first", async () => {
    const types = await catalogOf({
      Item: `${usings}public abstract class Item : MonoBehaviour { [SerializeField] float mass; int secret; }`,
      Sword: `${usings}public class Sword : Item {
        public int a, b;
        [UnityEngine.SerializeFieldAttribute, FormerlySerializedAs("old"), HideInInspector] private string label;
        [field: SerializeField] public float Speed { get; private set; }
        [field: SerializeField] public float Fixed { get; }
        public float Plain { get; set; }
        public static int shared; public const int Limit = 3; public readonly int frozen;
        [NonSerialized] public int skipped;
        public Vector3 place; public Kind kind; public Rigidbody body; public Item other;
        public List<Stats> list; public int[] array; public UnityEvent<int> changed; public Hit hit;
        [SerializeReference] IEffect effect;
        public int[,] grid; public List<int[]> rows; public Dictionary<int, int> map; public int? maybe;
        public Action callback; public Told told; public IEffect plainInterface; public Loose loose; public event Action Fired;
        public Vendor.Thing thing; [SyncVar] int synced;
        public enum Kind { A } public delegate void Told(); public class Loose {} public interface IEffect {}
        [Serializable] public struct Stats { public int level; public List<Stats> more; }
        [Serializable] public class Hit : UnityEvent<Sword, float> {}
      }`,
    });
    const sword = types.find("Sword");
    expect(Object.entries(kinds(sword))).toEqual(
      Object.entries({
        mass: "primitive",
        a: "primitive",
        b: "primitive",
        label: "primitive",
        "<Speed>k__BackingField": "primitive",
        place: "builtIn",
        kind: "enum",
        body: "reference",
        other: "reference",
        list: "list",
        array: "list",
        changed: "event",
        hit: "event",
        effect: "managed",
        thing: "unknown",
        synced: "primitive",
      }),
    );
    expect(names(sword.fields.filter(({ isCertain }) => !isCertain))).toEqual(["thing", "synced"]);
    expect(fieldOfKey(sword, "old")).toMatchObject({ name: "label", isHidden: true, declaredBy: "Sword", line: 4 });
    expect(names(fieldOfKey(sword, "list").type.element.schema.fields)).toEqual(["level", "more"]);
    expect(names(fieldOfKey(sword, "hit").type.parameters)).toEqual(["Sword", "float"]);
    expect(sword.isComplete).toBe(true);
  });

  test("fill in type arguments, and join the parts of a partial class", async () => {
    const types = await catalogOf({
      Pool: `${usings}public class Pool<T> : MonoBehaviour {
        public T first; public List<Entry> entries; [Serializable] public class Entry { public T value; } }`,
      Lights: `${usings}public partial class Lights : Pool<Light> { public Pair<int> pair; }`,
      "Lights.More": `${usings}partial class Lights { public bool more; } [Serializable] struct Pair<T> { public T a; }`,
    });
    const lights = types.ofScript(guidOf("Assets/Lights.cs"));
    expect(kinds(lights)).toEqual({ first: "reference", entries: "list", more: "primitive", pair: "nested" });
    expect(fieldOfKey(lights, "entries").type.element.schema.fields[0].type.name).toBe("Light");
    expect(fieldOfKey(lights, "pair").type.schema.fields[0].type.name).toBe("int");
    expect(lights.isComplete).toBe(true);
    expect(lights.bases[0]).toBe(types.find("Pool"));
  });

  test("give the values that syntax shows", async () => {
    const types = await catalogOf({
      Door: `${usings}public class Door : MonoBehaviour {
        const float Base = 1.5f; [Flags] public enum Side { None, Left = 1 << 2, Right, Both = Left | Right, Top = 1 << 31 }
        public float speed = -Base * 2; public int mask = 0xFF; public bool open = true; public char key = '\\n';
        public string say = "a \\"b\\" // c", path = @"x\\y"; public Side side = Side.Both;
        public List<int> empty = new List<int>(), full = new List<int> { 1 }; public Vector3 size = Vector3.one; public int plain;
      }`,
    });
    const door = types.find("Door");
    expect(values(door)).toEqual({
      speed: -3,
      mask: 255,
      open: true,
      key: "\n",
      say: 'a "b" // c',
      path: "x\\y",
      side: 5,
      empty: null,
    });
    expect(fieldOfKey(door, "size").initializer.text).toBe("Vector3.one");
    const side = types.find("Door+Side");
    expect(side.enumMembers.map(({ value }) => value)).toEqual([0, 4, 5, 5, -(2 ** 31)]);
    expect(side.isFlags).toBe(true);
  });

  test("are certain, doubtful or absent as their #if is", async () => {
    const types = await catalogOf({
      Fan: `${usings}public class Fan :
        #if UNITY_2021_2_OR_NEWER
          MonoBehaviour
        #else
          OldBase
        #endif
        {
        #if UNITY_EDITOR
          public int inEditor;
        #else
          public int inPlayer; void OnlyInPlayer() {}
        #endif
        #if UNITY_6000_0_OR_NEWER
          public int later;
        #elif STEAM && !UNITY_IOS
          public int steam;
        #endif
          void Spin() {
        #if A
            if (a) {
        #else
            if (b) {
        #endif
            } var text = $"{(a ? "}" : "//")}"; var brace = '{';
          }
        #if false
          this isn't code
        #endif
          public int last;
        }`,
    });
    const fan = types.find("Fan");
    expect(fan.fields.map(({ name, isCertain }) => [name, isCertain]).sort()).toEqual([
      ["inEditor", true],
      ["last", true],
      ["steam", false],
    ]);
    expect(names(fan.methods).sort()).toEqual(["OnlyInPlayer", "Spin"]);
    expect([fan.bases[0].name, fan.isComplete]).toEqual(["MonoBehaviour", true]);
  });
});

describe("classes", () => {
  test("are found by namespace, using and alias", async () => {
    const types = await catalogOf({
      "North/Twin": `${usings}namespace North { public class Twin : MonoBehaviour, IUsable {} public interface IUsable {} }`,
      "South/Twin": `${usings}namespace South; public class Twin : ScriptableObject {}`,
      A: "using North; class A : Twin {}",
      B: "using Other = South.Twin; class B : Other {}",
      C: "namespace North.Far { class C : Twin {} class D : global::A {} }",
    });
    expect(types.find("Twin")).toBeUndefined();
    expect(fullNames(types.findAll("Twin"))).toEqual(["North.Twin", "South.Twin"]);
    const north = types.find("Assembly-CSharp::North.Twin");
    expect(types.find("North.Twin, Assembly-CSharp")).toBe(north);
    expect(north.guids).toEqual([guidOf("Assets/North/Twin.cs")]);
    expect(fullNames(types.subclassesOf(north))).toEqual(["A", "North.Far.C", "North.Far.D"]);
    expect(names(types.subclassesOf(types.find("IUsable")))).toEqual(["A", "C", "D", "Twin"]);
    expect(names(types.subclassesOf(types.find("South.Twin")))).toEqual(["B"]);
    expect(names(types.ofUnityClass("BoxCollider").bases)).toEqual(["Collider", "Component", "Object"]);
  });

  test("are incomplete, and not wrong, where something can't be known", async () => {
    const types = await catalogOf({
      Player: "using Net; public class Player : NetworkBehaviour, IDisposable { public int lives; }",
      Fancy: "public class Fancy : UnityEngine.UI.Button {}",
      Broken: `${usings}public class Broken : MonoBehaviour { public int a; public int ; void M() {} }`,
      Typo: `${usings}public class Typo : MonoBehaviour { void M() { int x = ; } }`,
      Circle: "class Circle : Round {} class Round : Circle {}",
    });
    const player = types.find("Player");
    expect([player.unknownBase, player.isComplete, names(player.fields)]).toEqual([
      "NetworkBehaviour",
      false,
      ["lives"],
    ]);
    expect(derivesFrom(player, "UnityEngine.MonoBehaviour")).toBeUndefined();
    expect(derivesFrom(types.find("Fancy"), "UnityEngine.UI.Selectable")).toBe(true);
    expect(["Fancy", "Broken", "Circle", "Typo"].map((name) => types.find(name).isComplete)).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });

  test("have their methods and attributes, with those of their bases", async () => {
    const types = await catalogOf({
      Mover: `${usings}[RequireComponent(typeof(Rigidbody), typeof(Gear)), DisallowMultipleComponent]
        public abstract class Mover : MonoBehaviour { protected virtual void Go(float by, params Int32[] steps) {} }`,
      car: `${usings}public class Car : Mover {
        public bool Fast { get; private set; } public string Label { set => name = value; } public int Wheels => 4;
        public static IEnumerator Honk<T>(GameObject at) where T : class { yield break; } }`,
    });
    const car = types.ofScript(guidOf("Assets/car.cs"));
    expect(car.methods.map((method) => `${method.visibility} ${method.name}(${names(method.parameters)})`)).toEqual([
      "private set_Fast(bool)",
      "public set_Label(string)",
      "public Honk(GameObject)",
      "protected Go(float,int[])",
    ]);
    expect(car.requiredComponents.map(({ name, schema }) => [name, schema?.fullName])).toEqual([
      ["Rigidbody", "UnityEngine.Rigidbody"],
      ["Gear", undefined],
    ]);
    expect([car.disallowsMultiple.name, car.isAbstract, car.bases[0].isAbstract]).toEqual(["Mover", false, true]);
  });
});
