import { randomBytes } from "../../../common/hashes.ts";
import { check, Skipped } from "../check.ts";
import type { Probe } from "../probe.ts";
import type { Scratch } from "../scratch.ts";
import { soon } from "../snippets.ts";

function skipIfRemote({ app }: Scratch): void {
  if (app.settings.unityProjectRoot !== undefined)
    throw new Skipped("Snippets need the Editor's files, and this Editor is outside the container.");
}

export const codeProbes: Probe[] = [
  {
    name: "snippet",
    belief: "A snippet compiles, awaits, and gives its value and its logs.",
    tools: ["execute_code", "query"],
    async run(scratch) {
      skipIfRemote(scratch);
      const code = `Debug.Log("Self-test"); await Task.Delay(5);
        new { up = Vector3.up, squares = await Task.Run(() => new[] { 1, 2 }.Select(n => n * n).ToList()) }`;
      check("Its answer", await scratch.call("execute_code", { code }), {
        value: { up: { x: 0, y: 1, z: 0 }, squares: [1, 4] },
        logs: [{ type: "log", message: "Self-test" }],
      });
    },
  },
  {
    name: "snippet-exception",
    belief: "A snippet's exception has its line, and takes its edits back.",
    tools: ["execute_code"],
    async run(scratch) {
      await scratch.code("0");
      const code = `Undo.RegisterCreatedObjectUndo(new GameObject("Half made"), "Make");
        await Task.Yield();
        throw new InvalidOperationException("On purpose.");`;
      const error = await scratch.failure("execute_code", { code });
      check("Its error", `${error?.code} ${error?.message.split(":")[0]}`, "CODE_FAILED line 3");
      check("Its object is left", (await scratch.outline()).includes("Half made"), false);
    },
  },
  {
    name: "query",
    belief: "A query reads a value with no compile.",
    tools: ["query"],
    async run(scratch) {
      await scratch.make("Queried", { position: [1, 2, 3] });
      const expression = 'GameObject.Find("Queried").transform.position';
      // A dry run makes a read, and stops before a snippet.
      check("Its answer", await scratch.call("query", { expression, dryRun: true }), {
        steps: [{ result: { value: { x: 1, y: 2, z: 3 } } }],
      });
    },
  },
  {
    name: "console",
    belief: "The Console's entries can be read, with their types.",
    tools: ["get_console_logs", "compile"],
    async run(scratch) {
      const text = `Self-test ${randomBytes(4).toString("hex")}`;
      await scratch.code(`Debug.LogWarning("${text}")`);
      check("The entries", await scratch.call("get_console_logs", { text, waitSeconds: 5 }), {
        source: "editor",
        entries: [{ type: "warning", count: 1 }],
      });
    },
  },
  {
    name: "delay-call",
    belief: "EditorApplication.delayCall fires while Unity is in the background.",
    tools: ["execute_code", "execute_menu_item"],
    async run(scratch) {
      const fired = await scratch.code(`${soon}
        var fired = false;
        EditorApplication.delayCall += () => fired = true;
        return await Soon(() => fired);`);
      check("It fired", fired, true);
    },
  },
];
