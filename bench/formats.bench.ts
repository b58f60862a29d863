import { decodeTextOrBinary } from "../src/formats/binary/index.ts";
import { importModel } from "../src/formats/fbx/index.ts";
import { unlessUnreadable } from "../src/formats/yaml/index.ts";
import { fbx, float, pointer, serializedFile, struct, text } from "../test/formats/builders.ts";
import { median, reportRatio } from "./measure.ts";

const range = (count) => Array.from({ length: count }, (_, index) => index + 1);

const kinds = {
  model: {
    make: (count) =>
      fbx(
        "text",
        range(count).map((id) => ["Model", id, `Rock ${id}`, "Mesh"]),
        // Both sizes are equally deep, since a longer path takes longer to hash.
        range(count).map((id) => [id, id <= 100 ? 0 : 1 + (id % 100)]),
      ),
    read: (bytes) => importModel("Rocks.fbx", bytes, undefined),
  },
  "binary scene": {
    make: (count) =>
      serializedFile(
        22,
        range(count).map((id) => [
          114,
          id,
          struct("MonoBehaviour", "Base", pointer("next", id), text("m_Name", "Rock"), float("mass", id / 7)),
        ]),
      ),
    read: (bytes) => decodeTextOrBinary("Rocks.unity", bytes),
  },
};

function cpuMilliseconds(work, repeats) {
  const start = process.cpuUsage();
  for (let run = 0; run < repeats; run++) work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / repeats;
}

for (const [name, { make, read }] of Object.entries(kinds)) {
  const [small, large] = [make(1000), make(10_000)];
  const cut = large.subarray(0, large.length * 0.9);
  if (unlessUnreadable(() => read(cut))) throw new Error(`The cut ${name} was not refused.`);
  // The small file is read ten times a round, so that both sides pay for as much garbage.
  const rounds = range(5).map(() => [
    cpuMilliseconds(() => read(small), 10),
    cpuMilliseconds(() => read(large), 1),
    cpuMilliseconds(() => unlessUnreadable(() => read(cut)), 1),
  ]);
  const [once, tenTimes, refusal] = [0, 1, 2].map((side) => median(rounds.map((round) => round[side])));
  reportRatio(`a ${name} of 10,000`, { ours: tenTimes, baseline: once, against: "one of 1,000", atMost: 12 });
  reportRatio(`refusing a cut ${name}`, { ours: refusal, baseline: tenTimes, against: "reading it", atMost: 0.5 });
}
