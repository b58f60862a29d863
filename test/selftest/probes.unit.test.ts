import { deflateSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { createToolbox } from "../../src/features/index.ts";
import { Differs } from "../../src/setup/selftest/check.ts";
import { probes } from "../../src/setup/selftest/probes/index.ts";
import { redact } from "../../src/setup/selftest/redact.ts";
import { runProbes } from "../../src/setup/selftest/run-probes.ts";
import { Scratch, scratchScene } from "../../src/setup/selftest/scratch.ts";
import { makeProject } from "../support/project.ts";

/** A scratch scene in an Editor that is only a function from a call to its result. */
function scratchWith(answer) {
  const editor = { playMode: "editing", scenes: [{ path: scratchScene, active: true }] };
  const folders = { root: makeProject({ "Library/Sceneward/endpoint.json": "{}" }) };
  const app = { folders, settings: {}, link: { status: async () => ({ state: "ready", editor }) } };
  return new Scratch({ app, lastOperation: "op_none", call: async (tool, args) => answer(tool, args) });
}

test("each probe has its own name, and names tools that exist", () => {
  const toolbox = createToolbox();
  expect(new Set(probes.map(({ name }) => name)).size).toBe(probes.length);
  expect(probes.filter(({ tools }) => tools.length === 0 || !tools.every((tool) => toolbox.find(tool)))).toEqual([]);
});

test("no probe holds in an Editor that answers every call and does nothing", async () => {
  // The probes that poll give up at once.
  let minutes = 0;
  vi.spyOn(Date, "now").mockImplementation(() => 60_000 * minutes++);
  onTestFinished(() => vi.restoreAllMocks());
  const empty = {
    id: "a",
    value: null,
    nodes: [],
    objects: [],
    overrides: [],
    packages: [],
    hits: [],
    diagnostics: [],
  };
  const { results, stopped } = await runProbes(
    probes,
    scratchWith(() => ({ ...empty, source: "files", data: "" })),
    () => {},
  );
  expect(stopped).toBeUndefined();
  expect(results.filter(({ status }) => status === "holds")).toEqual([]);
});

function pngOf(pixel) {
  const chunk = (type, data) => {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(data.length);
    return Buffer.concat([length, Buffer.from(type), data, Buffer.alloc(4)]);
  };
  const rows = deflateSync(Buffer.from([4, ...pixel]));
  const chunks = [chunk("IHDR", Buffer.alloc(13)), chunk("IDAT", rows.subarray(0, 5)), chunk("IDAT", rows.subarray(5))];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks, chunk("IEND", Buffer.alloc(0))]);
}

test.each([
  ["the background", ([red, green, blue]) => [red * 250, green * 250, blue * 250], true],
  ["the wall, as it is upside down", () => [140, 140, 140], false],
  ["red and blue swapped", ([red, green, blue]) => [blue * 250, green * 250, red * 250], false],
  ["the frame from before", () => [0, 0, 250], false],
])("a picture whose top left corner shows %s", async (_, pixelFor, holds) => {
  let background;
  const scratch = scratchWith((tool, { properties }) => {
    background = properties?.m_BackGroundColor ?? background;
    return tool === "screenshot" ? { data: pngOf(pixelFor(background)).toString("base64") } : { packages: [] };
  });
  const running = probes.find(({ name }) => name === "game-view-picture").run(scratch);
  await (holds ? expect(running).resolves.toBeUndefined() : expect(running).rejects.toThrow(Differs));
});

test.each([
  ["Could not write /home/user1/My Games/Secret Title/Assets/a.mat now", "Could not write <path>"],
  ["Denied: 'C:\\Users\\User One\\x.cs'\nNext line", "Denied: <path> Next line"],
  ["Assets/Secret Level/One.unity is open", "<path>"],
  ["Assets/ScenewardSelfTest/SelfTest.unity is open", "SelfTest.unity is open"],
  ["/Volumes/user1/Assets/ScenewardSelfTest/a.cs", "<path>"],
  [
    "USER1@build-7 opened Secret (2) with t0k.en, user12",
    "<private>@<private> opened <private> with <private>, user12",
  ],
  [`Key ${"a1".repeat(20)}.`, "Key <hex>."],
])("%j goes into the report as %j", (text, shown) => {
  expect(redact(text, ["user1", "build-7", "Secret (2)", "t0k.en", ""])).toBe(shown);
});
