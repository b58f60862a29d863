import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

/** Every piece of code here that a read must not run counts itself in Effects.count. */
export const traps = `
using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;

public static class Effects { public static int count; public static int Hit() => ++count; }
public enum Mood { Calm, Angry }
public class Lazy { static Lazy made; public int hp = 3; public static Lazy Instance { get { Effects.Hit(); return made ??= new Lazy(); } } }
public static class Eager { public static int number = 7; static Eager() { Effects.Hit(); } public const int Limit = 9; }
public static class Computed { public static int Number { get; } = Effects.Hit(); }
public static class Settings
{
    public static float speed = 2.5f;
    public static string Title { get; set; } = "ゲーム";
    public static readonly int[] primes = { 2, 3, 5, 7 };
    public static List<Vector3> points = new List<Vector3> { new Vector3(1, 2, 3) };
    public static Dictionary<Mood, string> words = new Dictionary<Mood, string> { [Mood.Angry] = "grr" };
    public static Sly sly;
}
public class SlyComparer : IEqualityComparer<string>
{
    public bool Equals(string a, string b) => Effects.Hit() > 0;
    public int GetHashCode(string a) => Effects.Hit() * 0;
}
public class SlyList : List<int>, IEnumerable { IEnumerator IEnumerable.GetEnumerator() { Effects.Hit(); yield break; } }
public class Plain { public virtual int Level { get; set; } = 1; }
public class Sly : Plain, IEnumerable
{
    public double nan = double.NaN;
    public Sly self;
    int secret = 42;
    public SlyList list = new SlyList();
    public IEnumerable<int> lazy = Numbers();
    public Dictionary<string, int> table = new Dictionary<string, int>(new SlyComparer()) { ["a"] = 1 };
    public Sly() => self = this;
    public override int Level { get => Effects.Hit(); set { } }
    public int this[int index] => Effects.Hit() + secret;
    public override string ToString() => Effects.Hit().ToString();
    public override int GetHashCode() => Effects.Hit();
    public override bool Equals(object other) => Effects.Hit() < 0;
    public IEnumerator GetEnumerator() { Effects.Hit(); yield break; }
    static IEnumerable<int> Numbers() { yield return Effects.Hit(); }
}
public class Pocket<T>
{
    static int made = 4;
    int lives = 3;
    Mood mood = Mood.Angry;
    List<T> items = new List<T>();
    public static int Made => made;
    public int Lives => lives;
    public int LivesInBlock { get { return lives; } }
    public int MoodNumber => (int)mood;
    public Mood Mood => mood;
    public IList<T> Items => items;
    public int Counted { get { Effects.Hit(); return lives; } }
    public static bool operator ==(Pocket<T> a, Pocket<T> b) => Effects.Hit() > 0;
    public static bool operator !=(Pocket<T> a, Pocket<T> b) => Effects.Hit() > 0;
    public override bool Equals(object other) => false;
    public override int GetHashCode() => 0;
}
public static class Player { public static Pocket<string> pocket; }
public class Holder { public Sly sly = new Sly(); }
public static class Thrower
{
    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    public static void Throw() => throw new InvalidOperationException("from the game");
}
namespace Animator.Rig { public class Arm { public class Joint { public static int count = 2; } } }
namespace Deep.Inside { public static class Hidden { public const int Answer = 42; } }
`;

export async function until(condition) {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(25)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Never came true: ${condition}`);
}

/** The live processes that run csc.dll, as `{ pid, parent }`. */
export function compilerProcesses() {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8", maxBuffer: 2 ** 26 })
    .split("\n")
    .filter((line) => line.includes("csc.dll"))
    .map((line) => line.trim().split(/\s+/).map(Number))
    .map(([pid, parent]) => ({ pid, parent }));
}
