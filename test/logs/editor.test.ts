import { expect, onTestFinished, test } from "vitest";
import { cli } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

const script = `
using System.Threading;
using Sceneward;
using UnityEditor;

[InitializeOnLoad]
static class Chatter
{
    static Chatter()
    {
        var domain = SessionState.GetInt("domain", 0);
        SessionState.SetInt("domain", domain + 1);
        var started = new CountdownEvent(3);
        for (var thread = 0; thread < 3; thread++)
        {
            var name = domain + " " + thread;
            // These never end, so a reload aborts them in the middle of their work.
            new Thread(() =>
            {
                for (var index = 0; ; index++)
                {
                    AILogger.Log("chatter", name + " " + index);
                    if (index == 100) started.Signal();
                    if (index > 100) Thread.Sleep(1);
                }
            }) { IsBackground = true }.Start();
        }
        started.Wait();
    }
}`;

test("a script's threads log across reloads and a crash, with no server running", async () => {
  const project = copyExample();
  writeFiles(project, { "Assets/Editor/Chatter.cs": script });
  const editor = await startStandin(project);
  onTestFinished(() => editor.kill());
  await editor.send("reload 0");
  await editor.send("reload 0");
  await editor.kill();

  const { stdout } = await cli([
    "get-log-by-name",
    "--name",
    "chatter",
    "--limit",
    "0",
    "--json",
    "--project",
    project,
  ]);
  const logged = JSON.parse(stdout).entries.map(({ message }) => message.split(" ").map(Number));
  const next = Array(9).fill(0);
  expect(logged.filter(([domain, thread, index]) => index !== next[domain * 3 + thread]++)).toEqual([]);
  expect(Math.min(...next)).toBeGreaterThan(100);
  const domains = logged.map(([domain]) => domain);
  expect(domains).toEqual(domains.toSorted());
});
