// A plain MCP server for a team's design notes. Three of its tools have been put behind Sceneward's gate and journal by
// wrapping their handlers; `count_notes` is as it was. Run it in any folder.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createEngine, wrapAsMsgTool } from "sceneward";
import { z } from "zod";

mkdirSync("Notes", { recursive: true });
const file = (title) => `Notes/${encodeURIComponent(title)}.txt`;
const say = (text) => ({ content: [{ type: "text", text }] });

const readNote = ({ title }) => say(readFileSync(file(title), "utf8"));
const countNotes = () => say(`${readdirSync("Notes").length} notes`);

function addNote({ title, text }) {
  writeFileSync(file(title), text, { flag: "wx" });
  return say(`Added ${title}`);
}

function deleteNote({ title }) {
  rmSync(file(title));
  return say(`Deleted ${title}`);
}

const engine = createEngine({ clientName: "notes" });
const guarded = {
  readNote: wrapAsMsgTool(engine, { name: "read_note", hazard: "read" }, readNote),
  addNote: wrapAsMsgTool(
    engine,
    {
      name: "add_note",
      hazard: "write",
      preview: ({ title }) => ({ changes: [`Adds ${file(title)}`] }),
      undo: ({ title }) => rmSync(file(title), { force: true }),
    },
    addNote,
  ),
  // No hazard is declared, so a person must approve each call.
  deleteNote: wrapAsMsgTool(engine, { name: "delete_note" }, deleteNote),
};

serveStdio(() => {
  const server = new McpServer({ name: "notes", version: "1.0.0" });
  const titled = z.object({ title: z.string() });
  server.registerTool("read_note", { inputSchema: titled }, guarded.readNote);
  server.registerTool("add_note", { inputSchema: titled.extend({ text: z.string() }) }, guarded.addNote);
  server.registerTool("delete_note", { inputSchema: titled }, guarded.deleteNote);
  server.registerTool("count_notes", {}, countNotes);
  return server;
});
process.stdin.on("end", () => engine.close());
