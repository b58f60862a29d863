import fc from "fast-check";
import { expect, onTestFinished } from "vitest";
import { ProjectFolders } from "../../src/common/folders.ts";
import { UnreadableFile } from "../../src/formats/yaml/index.ts";
import { createEngine } from "../../src/library/index.ts";
import { AssetIndex } from "../../src/project/index/asset-index.ts";

/** The tools on a project, until the test ends. `text` and `result` throw when the call fails. */
export function toolsOn(project) {
  const engine = createEngine({ project });
  onTestFinished(() => engine.close());
  async function answer(tool, args) {
    const given = await engine.call(tool, args);
    if (given.error) throw new Error(given.text);
    return given;
  }
  return {
    text: async (tool, args) => (await answer(tool, args)).text.replace(/ #[a-z]{11}/g, ""),
    result: async (tool, args) => (await answer(tool, args)).result,
    error: async (tool, args) => (await engine.call(tool, args)).error,
  };
}

export async function indexOf(root) {
  const index = await AssetIndex.open(new ProjectFolders(root));
  onTestFinished(() => index.close());
  return index;
}

/** However these bytes are cut or overwritten, `read` returns or throws an `UnreadableFile`. Some copies must be refused. */
export function survivesDamage(bytes, read, numRuns = 400) {
  const place = fc.nat({ max: bytes.length - 1 });
  const changes = fc.array(fc.tuple(place, fc.constantFrom(0, 1, 0x7f, 0x80, 0xff), fc.constantFrom(1, 4)), {
    maxLength: 6,
  });
  let refused = 0;
  const property = fc.property(changes, fc.option(place, { freq: 2 }), (writes, cut) => {
    const copy = Buffer.from(bytes);
    for (const [at, value, length] of writes) copy.fill(value, at, Math.min(copy.length, at + length));
    try {
      read(copy.subarray(0, cut ?? undefined));
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      refused++;
    }
  });
  fc.assert(property, { seed: 14, numRuns });
  expect(refused).toBeGreaterThan(0);
}
