import * as z from "zod";
import { Skipped } from "./check.ts";
import type { Scratch } from "./scratch.ts";

// No probe's C# refreshes, imports or builds. From inside a snippet, that can crash Unity 6.0.

/** Declares `Soon`, which waits until a condition holds. It gives up once both 20 ticks and half a second have passed. */
export const soon = `async Task<bool> Soon(Func<bool> isDone)
{
    var (ticks, end) = (0, EditorApplication.timeSinceStartup + 0.5);
    void Count() => ticks++;
    EditorApplication.update += Count;
    while (!isDone() && (ticks < 20 || EditorApplication.timeSinceStartup < end))
        await Task.Yield();
    EditorApplication.update -= Count;
    return isDone();
}`;

/** Declares `Internal`, which finds one of Unity's static methods by its name, or gives null. */
export const internalMethod = `using System.Reflection;
MethodInfo Internal(Type owner, string name) =>
    owner.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic).FirstOrDefault(one => one.Name == name);`;

/** Declares `Nudge`, which moves an object as the Inspector would, with a record in Undo. */
export const nudge = `void Nudge(GameObject target)
{
    Undo.RecordObject(target.transform, "Nudge");
    target.transform.localPosition += Vector3.up;
    Undo.FlushUndoRecordObjects();
}`;

// The Undo History window lists the steps with this. From Unity 6 it has a third parameter, which is false there.
const listUndoSteps = `${internalMethod}
var method = Internal(typeof(Undo), "GetUndoList");
if (method == null) return null;
var names = new List<string>();
var arguments = new object[] { names, 0, false }.Take(method.GetParameters().Length).ToArray();
method.Invoke(null, arguments);
return names.Take((int)arguments[1] + 1).Reverse().Take(200).ToArray();`;

/** The names of the newest steps that can be undone. */
export async function undoSteps(scratch: Scratch): Promise<string[]> {
  const steps = z.array(z.string()).safeParse(await scratch.code(listUndoSteps)).data;
  if (steps === undefined) throw new Skipped("This Editor's Undo steps can't be listed.");
  return steps;
}

/** Makes an edit, whatever else fails, and returns the steps that it added to Undo. */
export async function newUndoSteps(scratch: Scratch, edit: () => Promise<unknown>): Promise<string[]> {
  const before = await undoSteps(scratch).finally(edit);
  const made = (await undoSteps(scratch)).filter((name) => !before.includes(name));
  if (made.length === 0) throw new Skipped("The edit left no step in Undo to look for.");
  return made;
}
