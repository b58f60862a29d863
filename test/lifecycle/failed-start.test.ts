import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { linkedProject, packageFolder } from "../link/support/project.ts";
import { until, untilState } from "../link/support/waiting.ts";
import { startRest } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

const root = linkedProject();
let editor;
let server;

const has = (fault) => `System.IO.File.Exists("Temp/fault-${fault}")`;
const throwing = (fault, type) => `if (${has(fault)}) throw new System.${type}("${fault} is gone");`;

/** No machine here lacks these members and libraries, so the project's copy of the package loses them on demand. */
const faults = [
  ["Commands/Scenes/SceneFiles.cs", /void Watch\(\)\s+\{/, `$& ${throwing("part", "MissingMethodException")}`],
  ["Compat/SecondUnityContext.cs", '"Exec"', `${has("member")} ? "Gone" : $&`],
  ["Link/Platform.cs", /inheritFlag = 1;\s+try\s+\{/, `$& ${throwing("ioctl", "EntryPointNotFoundException")}`],
  ["Link/Platform.cs", /CreateOwnerOnly\(string path\)\s+\{/, `$& ${throwing("libc", "DllNotFoundException")}`],
  ["Link/Listener.cs", /Action<Socket> accepted\)\s+\{/, `$& ${throwing("socket", "PlatformNotSupportedException")}`],
];

/** Another package, whose handlers come after ours. At the very end of a domain it lists what is left of ours. */
const neighbour = `using System;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;

static class Neighbour
{
    [InitializeOnLoadMethod]
    static void Install()
    {
        AssemblyReloadEvents.beforeAssemblyReload += () => File.WriteAllText("Temp/before-reload", Ours());
        AppDomain.CurrentDomain.DomainUnload += (_, _) => File.WriteAllText("Temp/at-unload", Ours());
    }

    static string Ours() => string.Join("\\n",
        from type in new[] { typeof(EditorApplication), typeof(UnityEngine.Application) }.SelectMany(one => one.Assembly.GetTypes())
        where !type.ContainsGenericParameters
        from field in type.GetFields(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic)
        where typeof(Delegate).IsAssignableFrom(field.FieldType)
        from handler in (field.GetValue(null) as Delegate)?.GetInvocationList() ?? new Delegate[0]
        where handler.Method.Module.Name.StartsWith("Sceneward")
        select type.Name + "." + field.Name);
}
`;

beforeAll(async () => {
  for (const [path, place, replacement] of faults) {
    const file = join(packageFolder(root), path);
    const text = readFileSync(file, "utf8");
    expect(text).toMatch(place);
    writeFileSync(file, text.replace(place, replacement));
  }
  writeFiles(root, { "Assets/Editor/Neighbour.cs": neighbour });
  editor = await startStandin(root, { flags: ["--tick", "10"] });
  server = await startRest(root, { flags: ["--allow", "execute_code"] });
});
afterAll(async () => {
  await server?.close();
  await editor?.kill();
});

const read = (path) => readFileSync(join(root, path), "utf8");

/** Reloads with these faults. Returns a function that gives what has since been logged about Sceneward or an exception. */
async function reloadWith(...names) {
  for (const name of names) {
    writeFiles(root, { [`Temp/fault-${name}`]: "" });
    onTestFinished(() => rmSync(join(root, `Temp/fault-${name}`)));
  }
  const start = read("Logs/Editor.log").length;
  await editor.send("reload 0");
  return () =>
    read("Logs/Editor.log")
      .slice(start)
      .match(/^(Sceneward[ :,]|\w*Exception).*/gm) ?? [];
}

test("none of the package's handlers is left on any of Unity's events when its code goes", async () => {
  await server.result("execute_code", { code: "await System.Threading.Tasks.Task.Yield();" });
  const logged = await reloadWith();
  expect(read("Temp/before-reload")).toContain("EditorApplication.update");
  expect(read("Temp/at-unload")).toBe("");
  expect(logged()).toEqual([]);
});

test("a part that can't start costs one Console line, and the commands that need it", async () => {
  const logged = await reloadWith("part");
  const why = "Sceneward could not start following scene files (MissingMethodException: part is gone).";
  expect((await server.call("create_game_object", { name: "New" })).error).toMatchObject({
    code: "UNSUPPORTED",
    message: expect.stringContaining(why),
  });
  expect(await server.result("get_hierarchy")).toMatchObject({ source: "editor" });
  expect(logged()).toEqual([`${why} These are off: changes.`]);
});

test("a member that Unity lacks costs one Console line and one feature, and the link does without ioctl", async () => {
  const logged = await reloadWith("member", "ioctl");
  for (const code of ["await System.Threading.Tasks.Task.Yield();", "await System.Threading.Tasks.Task.Delay(1);"]) {
    expect((await server.call("execute_code", { code })).error).toMatchObject({ code: "UNSUPPORTED" });
  }
  expect((await server.result("execute_code", { code: "return 1 + 1;" })).value).toBe(2);
  expect(logged()).toEqual([expect.stringMatching(/^Sceneward: This version of Unity has no .*code that awaits/)]);
});

test.each([
  ["libc", "could not write endpoint.json, so no agent can connect (DllNotFoundException: libc is gone)"],
  ["socket", "could not start its link to agents (PlatformNotSupportedException: socket is gone)"],
])("without %s, the Console and the server say why there is no link, and the project goes on", async (fault, why) => {
  const logged = await reloadWith(fault);
  const hasReason = ({ message }) => message?.includes(why);
  expect(await until(() => server.result("ping"), hasReason)).toMatchObject({ state: "refused" });
  await editor.send("logs 3 The game logs");
  expect(logged()).toEqual([`Sceneward ${why}.`]);
  expect(await server.result("get_hierarchy")).toMatchObject({ source: "files" });
  rmSync(join(root, "Temp/before-reload"));
  await editor.send("reload 0");
  expect(existsSync(join(root, "Temp/before-reload"))).toBe(true);
});

test("the link is back at the first reload after the fault has gone", async () => {
  await reloadWith();
  expect(await untilState(server, "ready")).toMatchObject({ state: "ready" });
});
