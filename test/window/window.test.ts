import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { usings } from "../custom-tools/fixtures.ts";
import { cli, connectMcp } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

const root = copyExample();
const patience = { timeout: 30_000, interval: 100 };
let editor;
let agent;

const script = `${usings}
public class Note : IUnityTool<Note.P>
{
    public class P { public string Text; }
    public object Run(P p) { File.AppendAllText("Temp/notes.txt", p.Text + ";"); return null; }

    [MenuItem("Person/Look")]
    static void Look() => File.WriteAllLines("Temp/seen.txt", Standin.Windows.Look(File.ReadAllText("Temp/click.txt")));
}`;

async function look(click = "") {
  writeFileSync(join(root, "Temp/click.txt"), click);
  await editor.send("menu Person/Look");
  return readFileSync(join(root, "Temp/seen.txt"), "utf8");
}

const shows = (text) => expect.poll(() => look(), patience).toMatch(text);
const notes = () =>
  existsSync(join(root, "Temp/notes.txt")) ? readFileSync(join(root, "Temp/notes.txt"), "utf8") : "";
const note = async (text) => (await agent.call("note", { text })).text;

async function press(button) {
  await shows(`[${button}]`);
  await look(button);
}

beforeAll(async () => {
  writeFiles(root, { "Assets/Editor/Note.cs": script });
  editor = await startStandin(root, { flags: ["--tick", "20"] });
  agent = await connectMcp(root, { name: "<b>agent</b>" });
});

afterAll(() => Promise.all([agent?.close(), editor?.quit()]));

test("a question opens no window; the menu does, and it shows the whole question as plain text", async () => {
  expect(await note('<color=red>"é"</color>\u202e')).toMatch(/APPROVAL_REQUIRED/);
  expect(await look()).toBe("");
  await editor.send("menu Window/Sceneward");
  await shows("Clients\n<b>agent</b>\n");
  const seen = await look();
  expect(seen).toContain("note, from <b>agent</b>\nNeeds approval for: note\nnote needs your approval. It is one of");
  expect(seen).toContain('\n    text: <color=red>"é"</color>\\u202e\n');
  expect(seen).toMatch(/Listening on 127\.0\.0\.1:\d+; ready/);
  expect(seen).not.toContain("(rich)");
  await press("No");
  await shows("Waiting for approval\nNone.");
  expect((await cli(["log", "--changes", "--project", root])).stdout).toMatch(/user {2}note <color.* {2}declined$/m);
  expect(await note('<color=red>"é"</color>\u202e')).toMatch(/^DENIED: The user declined note/);
});

test("a yes lets that very call run, once", async () => {
  expect(await note("a")).toMatch(/APPROVAL_REQUIRED/);
  await press("Allow once");
  expect(notes()).toBe("");
  expect(await note("b")).toMatch(/APPROVAL_REQUIRED/);
  await press("No");
  expect(await note("a")).toMatch(/^note is done.\nOperation op_/);
  expect(await note("a")).toMatch(/APPROVAL_REQUIRED/);
  expect(notes()).toBe("a;");
});

test("a custom tool is a subcommand, with its own help", async () => {
  const run = (...words) => cli(["--project", root, ...words]);
  expect((await run("--help")).stdout).toMatch(/The project's own tools:\n +note/);
  expect((await run("note", "--help")).stdout).toContain("--text <value>");
  expect((await run("note", "--text", "log", "--allow", "note", "--dry-run")).stdout).toContain("own tool note");
});

test("always lasts until it is taken back", async () => {
  await press("Always allow");
  await shows("Always allowed\nnote\n");
  await note("c");
  await note("d");
  await press("Take back");
  expect(await note("e")).toMatch(/APPROVAL_REQUIRED/);
  expect(notes()).toBe("a;c;d;");
});

test("a family that is switched off is denied, also after a reload, and the calls before it are still listed", async () => {
  await look("console");
  expect((await agent.call("compile")).isError).toBe(false);
  await editor.send("reload 0");
  expect((await agent.call("clear_console")).text).toMatch(/DENIED.*The user has switched off the "console" commands/);
  expect((await agent.call("get_hierarchy")).isError).toBe(false);
  await shows(/\[ \] console.*clear_console: DENIED, \d+ ms \(<b>agent<\/b>\).*compile: ok.*note: ok/s);
  await look("console");
  expect((await agent.call("clear_console")).isError).toBe(false);
});

test("the link can be turned off and on", async () => {
  await look("Allow connections");
  await shows(/\[ \] Allow connections\nOff\..*Clients\nNone/s);
  await expect.poll(async () => (await agent.call("clear_console")).text, patience).toMatch(/USER_DISCONNECTED/);
  await look("Allow connections");
  await expect.poll(async () => (await agent.call("clear_console")).isError, patience).toBe(false);
});
