import fc from "fast-check";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, expect, test } from "vitest";
import { send } from "../http/requests.ts";
import { cli, connectMcp, startRest } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";

const project = makeProject();
const server = await startRest(project);
afterAll(() => server.close());

const numbers = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
const get = async (path) => (await send(server, "GET", path)).body;

test("overwrite, append, list and delete", async () => {
  expect((await send(server, "GET", "/logs/build")).status).toBe(404);
  await send(server, "PATCH", "/logs/build", { step: 1 });
  await send(server, "PATCH", "/logs/build", ["two", [3], null]);
  await send(server, "PATCH", "/logs/build", '"[4]"');
  expect((await get("/logs/build")).entries).toEqual([{ step: 1 }, "two", [3], null, "[4]"]);
  expect((await send(server, "POST", "/logs/build", [])).body).toEqual({ name: "build", totalEntries: 0 });
  expect((await get("/logs/build")).entries).toEqual([]);
  await send(server, "POST", "/logs/build", 7);
  expect((await get("/logs")).logs).toMatchObject([{ name: "build", totalEntries: 1, bytes: 1 }]);
  expect((await get("/logs/biuld")).error.message).toContain("Did you mean build?");
  expect(JSON.stringify((await send(server, "DELETE", "/logs/build?dryRun=true")).body)).toContain("its 1 entry");
  expect((await send(server, "DELETE", "/logs/build")).body).toEqual({ name: "build", deletedEntries: 1 });
  for (const method of ["GET", "DELETE"]) expect((await send(server, method, "/logs/build")).status).toBe(404);
});

test("any JSON under any name reads back as it was sent", async () => {
  const name = fc.string({ unit: "grapheme", minLength: 1 }).filter((text) => !/^\.\.?$/.test(text));
  const entries = fc.array(fc.jsonValue({ stringUnit: "binary", maxDepth: 4 }));
  const examples = [["a/b %2F'; DROP TABLE logs; --", ["\0", "\ud800", "a\\u0000", JSON.parse('{"__proto__": 1}')]]];
  const property = fc.asyncProperty(name, entries, async (name, entries) => {
    const path = `/logs/${encodeURIComponent(name)}`;
    await send(server, "POST", path, entries);
    const page = await get(path);
    expect(JSON.stringify([page.name, page.entries])).toBe(JSON.stringify([name, entries]));
  });
  await fc.assert(property, { seed: 6, numRuns: 40, examples });
});

test("an entry that could not be stored as it is gets refused, with those beside it", async () => {
  for (const body of ["[1, 1e999]", `[1, ${"[".repeat(100_000)}${"]".repeat(100_000)}]`])
    expect((await send(server, "PATCH", "/logs/refused", body)).status).toBe(400);
  expect((await send(server, "GET", "/logs/refused")).status).toBe(404);
});

test("pages go both ways, and a cursor outlives an overwrite", async () => {
  await send(server, "POST", "/logs/paged", numbers(0, 130));
  await send(server, "PATCH", "/logs/other", "between");
  await send(server, "PATCH", "/logs/paged", numbers(130, 250));
  expect((await get("/logs/paged")).entries).toEqual(numbers(0, 250));

  const pages = [await get("/logs/paged?limit=100")];
  while (pages.at(-1).hasNewer) pages.push(await get(`/logs/paged?limit=100&cursor=${pages.at(-1).newerCursor}`));
  expect(pages.map(({ entries }) => entries)).toEqual([numbers(0, 100), numbers(100, 200), numbers(200, 250)]);
  const back = [await get("/logs/paged?limit=125&from=end")];
  while (back.at(-1).olderCursor) back.push(await get(`/logs/paged?limit=125&cursor=${back.at(-1).olderCursor}`));
  expect(back.map(({ entries }) => entries)).toEqual([numbers(125, 250), numbers(0, 125)]);

  const cursor = back[0].newerCursor;
  expect(await get(`/logs/paged?cursor=${cursor}`)).toMatchObject({
    entries: [],
    newerCursor: cursor,
    hasNewer: false,
  });
  await send(server, "POST", "/logs/paged", ["fresh"]);
  expect((await get(`/logs/paged?cursor=${cursor}`)).entries).toEqual(["fresh"]);
  expect((await send(server, "GET", "/logs/paged?cursor=12")).status).toBe(400);
});

test("an append that is repeated with its requestId happens once", async () => {
  for (let round = 0; round < 2; round++) await send(server, "PATCH", "/logs/once?requestId=r1", ["only"]);
  const { stdout } = await cli(["get-log-by-name", "--name", "once", "--json", "--project", project]);
  expect(JSON.parse(stdout).entries).toEqual(["only"]);
});

test("an agent gets the newest entries within the budget, and the way to the rest", async () => {
  await send(
    server,
    "POST",
    "/logs/long",
    numbers(0, 200).map((index) => `${index}\n${"ログ ".repeat(300)}`),
  );
  const { call, close } = await connectMcp(project);
  const indices = (text) => [...text.matchAll(/^"(\d+)/gm)].map(([, index]) => Number(index));
  const { text } = await call("get_log_by_name", { name: "long" });
  expect(encode(text).length).toBeLessThan(4000);
  expect(indices(text).at(-1)).toBe(199);
  const older = await call("get_log_by_name", { name: "long", cursor: /Older ones: cursor (\w+)/.exec(text)[1] });
  expect(indices(older.text).at(-1)).toBe(indices(text)[0] - 1);
  expect((await call("get_log_by_name", { name: "long", limit: 0 })).text).toContain("more: they don't fit");
  await close();
});
