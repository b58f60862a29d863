/* Random edits of real prefabs, held to check_project, to an independent judge, and to an exact revert. */
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { corpusProject, hasCorpus } from "../support/corpus.ts";
import { temporaryFolder } from "../support/project.ts";
import { hasHistory, historyFolder } from "../support/shared-data.ts";
import { openProject } from "../writer/support.ts";

const prefabCount = Number(process.env.SCENEWARD_PREFABS ?? 4);
const editsInOne = 8;

/** The archives leave some files empty. */
const isSmall = ({ size }) => size > 0 && size < 100_000;

/** For each pair of texts, the structural faults that only the second has. */
function newFaults(pairs) {
  const program = `import json, sys
sys.path.insert(0, sys.argv[1])
from judge import structural_faults as faults
print(json.dumps([sorted(faults(after) - faults(before)) for before, after in json.load(sys.stdin)]))`;
  const input = JSON.stringify(pairs);
  return JSON.parse(execFileSync("python3", ["-B", "-c", program, historyFolder], { input, encoding: "utf8" })).flat();
}

test.skipIf(!hasCorpus || !hasHistory).each(["cryptic-cabinet", "mrtk3"])(
  "random edits of the prefabs of %s break nothing, and revert exactly",
  { timeout: 900_000 },
  async (name) => {
    const original = corpusProject(name);
    const folder = temporaryFolder();
    cpSync(original.folder, folder, { recursive: true, filter: (path) => !/[\\/](Library|UserSettings)$/.test(path) });
    const root = original.root.replace(original.folder, folder);
    const { call, result, read } = openProject(root);
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed: 11, numRuns: 100 * prefabCount });
    const pick = (items) => items[numbers.pop() % items.length];
    const prefabs = readdirSync(join(root, "Assets"), { recursive: true })
      .map((path) => `Assets/${path.replaceAll("\\", "/")}`)
      .filter((path) => path.endsWith(".prefab") && isSmall(statSync(join(root, path))))
      .sort();
    const findings = async (path) => (await result("check_project", { path, limit: 200 })).findings;
    const pairs = [];
    const counts = { made: 0, refused: 0 };

    for (let round = 0; round < prefabCount; round++) {
      const scene = pick(prefabs);
      const [bytes, text] = [readFileSync(join(root, scene)), read(scene)];
      // A copy repeats the faults of its original, under another fingerprint.
      const kindOf = ({ kind, message }) => `${kind} ${message.match(/[0-9a-f]{32}/) ?? ""}`;
      const before = await findings(scene);
      const operations = [];
      for (let count = 0; count < editsInOne; count++) {
        const { nodes } = await result("get_hierarchy", { scene, maxDepth: 20, limit: 500 });
        const [{ id: target, components }, { id: parent }] = [pick(nodes), pick(nodes)];
        const [tool, args] = pick([
          ["create_game_object", { parent, primitive: pick([undefined, "Cube"]) }],
          ["create_game_object", { parent, prefab: pick(prefabs) }],
          ["add_component", { target, type: pick(["AudioSource", "BoxCollider", "Light"]) }],
          ["move_object", { target, parent, index: pick([undefined, 0]), keepLocal: pick([true, false]) }],
          ["duplicate_object", { target }],
          ["delete_objects", { targets: [target] }],
          ["delete_objects", { targets: [`${target}::${components.at(-1)}`] }],
          ["set_properties", { targets: [target, parent], properties: { "scale.x": count, name: `Named ${count}` } }],
          ["set_properties", { target, properties: { active: false, layer: 4 } }],
          ["revert_overrides", { target }],
          ["create_prefab", { target, path: `Assets/Made ${round} ${count}.prefab` }],
        ]);
        const { error, operation } = await call(tool, { scene, ...args });
        const story = `${tool} ${JSON.stringify(args)} in ${scene}: ${error?.message}`;
        expect(["UNSUPPORTED", "INVALID_ARGUMENT", "AMBIGUOUS", "OBJECT_NOT_FOUND", undefined], story).toContain(
          error?.code,
        );
        counts[error ? "refused" : "made"]++;
        if (error) continue;
        operations.push({ tool, operation });
        pairs.push([text, read(scene)], ...(args.path ? [["", read(args.path)]] : []));
      }
      const known = new Set(before.flatMap((one) => [one.fingerprint, kindOf(one)]));
      const fresh = (await findings(scene)).filter((one) => !known.has(one.fingerprint) && !known.has(kindOf(one)));
      expect.soft(fresh, `${scene} after ${operations.map(({ tool }) => tool)}`).toEqual([]);
      for (const { operation } of operations.toReversed()) {
        expect(await result("revert", { operation })).toMatchObject({ complete: true });
      }
      expect(readFileSync(join(root, scene)).equals(bytes)).toBe(true);
    }
    console.info(name, counts);
    expect(newFaults(pairs)).toEqual([]);
    expect(counts.made).toBeGreaterThan(prefabCount * 2);
    expect(readdirSync(join(root, "Assets")).filter((file) => file.startsWith("Made "))).toEqual([]);
  },
);
