import { expect, test } from "vitest";
import { mergeChoosing, mergeTexts, randomFrom } from "./merge-texts.ts";
import { faultsIn, guid, SceneModel } from "./scene-model.ts";

const seeds = Array.from({ length: Number(process.env.SCENEWARD_MERGE_SEEDS ?? 150) }, (_, seed) => seed);
const script = (letter) => `{fileID: 11500000, guid: ${guid(letter)}, type: 3}`;
const plain = (scene) => [...scene.objects.values()].filter(({ overrides }) => !overrides);

function randomScene(random, count = 14) {
  const scene = new SceneModel({ isOld: random(2) === 0 });
  for (let id = 100; id <= 100 * count; id += 100) {
    const parent = id <= 300 ? 0 : plain(scene)[random(plain(scene).length)].id;
    if (id > 300 && random(4) === 0) scene.addInstance(id, `Instance ${id}`, random(3) ? parent : 0);
    else
      scene
        .add(id, `Object ${id}`, parent)
        .addComponent(id, id + 2, "MonoBehaviour", { m_Script: script("b"), ours: 0, theirs: 0, target: 0 });
  }
  return scene;
}

/** An edit, as a function that can be applied to any version. It may restructure only the objects of `own`. */
function randomEdit(scene, random, { own, shared, field, newId }) {
  const pick = (ids) => ids[random(ids.length)];
  const present = (ids) => ids.filter((id) => scene.get(id));
  const plainIds = new Set(plain(scene).map(({ id }) => id));
  const isPlain = (id) => plainIds.has(id);
  const [mine, any] = [pick(present(own)), pick(present([...own, ...shared]))];
  const host = pick(present([...own, ...shared]).filter(isPlain));
  const [value, index] = [1 + random(99), random(3)];
  if (!mine || !host) return () => {};
  return pick([
    (to) => to.add(newId, `New ${newId}`, index ? host : 0),
    (to) => to.addInstance(newId, `New ${newId}`, index ? host : 0),
    (to) => to.addComponent(host, newId, "BoxCollider", { size: value }),
    (to) => Object.assign(to.get(mine), { name: `Renamed ${value}`, x: value }),
    (to) => to.remove(mine),
    (to) => to.isBelow(host, mine) || (to.get(mine).parent !== host && to.move(mine, host)),
    (to) =>
      Object.assign(to.get(any).overrides ?? to.component(any + 2).fields, {
        [isPlain(any) ? field : `8 ${field}`]: value,
      }),
    (to) => isPlain(mine) && Object.assign(to.component(mine + 2).fields, { target: host }),
    ...(shared.length > 0
      ? []
      : [
          (to) => to.move(mine, 0, index),
          (to) => to.move(mine, to.get(mine).parent, index),
          (to) =>
            to.get(host).components.some(({ type }) => type === "Rigidbody") ||
            to.addComponent(host, newId, "Rigidbody"),
        ]),
  ]);
}

function edited(base, random, firstId, rights) {
  const scene = base.copy();
  const edits = Array.from({ length: 1 + random(8) }, (_, index) => {
    const edit = randomEdit(scene, random, { ...rights, newId: firstId + 10 * index });
    edit(scene);
    return edit;
  });
  return { text: scene.text(), edits };
}

/** Two sides that add to one list leave its order open. */
function withoutOrder(text) {
  return text
    .replace(/(m_RootOrder(?::|\n +value:)) \d+/g, "$1")
    .replace(/(?: {2}- (?:component: )?\{fileID: \d+\}\n)+/g, (list) => list.split("\n").sort().join("\n"));
}

test("independent edits merge to both sides' changes, and to the same bytes in either order", () => {
  for (const seed of seeds) {
    const random = randomFrom(seed);
    const base = randomScene(random);
    const all = [...base.objects.keys()];
    const below = (root) => all.filter((id) => base.isBelow(id, root));
    const shared = all.filter((id) => !below(100).includes(id) && !below(200).includes(id));
    const ours = edited(base, random, 2000, { own: below(100), shared, field: "ours" });
    const theirs = edited(base, random, 3000, { own: below(200), shared, field: "theirs" });
    const both = base.copy();
    for (const edit of [...ours.edits, ...theirs.edits]) edit(both);

    const merged = mergeTexts(base.text(), ours.text, theirs.text);
    expect([merged.conflicts, merged.unsound, faultsIn(merged.text)], `seed ${seed}`).toEqual([[], undefined, []]);
    expect(withoutOrder(merged.text), `seed ${seed}`).toBe(withoutOrder(both.text()));
    expect(mergeTexts(base.text(), theirs.text, ours.text).text, `seed ${seed}`).toBe(merged.text);
  }
});

test("a file merged with itself is unchanged, also when its line ends differ", () => {
  for (const seed of seeds.slice(0, 50)) {
    const random = randomFrom(seed);
    const base = randomScene(random);
    const { text } = edited(base, random, 2000, { own: [...base.objects.keys()], shared: [], field: "ours" });
    const windows = text.replaceAll("\n", "\r\n");
    expect(mergeTexts(text, text, text).text).toBe(text);
    expect(mergeTexts(base.text(), text, text).text).toBe(text);
    expect(mergeTexts(base.text(), text, windows)).toMatchObject({ text: windows, conflicts: [] });
  }
});

test("edits that clash give a sound file for either side, and a mixed choice gives one or a refusal", () => {
  const kinds = new Set();
  for (const seed of seeds) {
    const random = randomFrom(1000 + seed);
    const base = randomScene(random, 4 + random(4));
    const rights = { own: [...base.objects.keys()], shared: [], field: "ours" };
    const texts = [base.text(), edited(base, random, 2000, rights).text, edited(base, random, 3000, rights).text];
    for (const side of ["ours", "theirs"]) {
      const { text, unsound, conflicts } = mergeChoosing(...texts, side);
      expect.soft([unsound, faultsIn(text)], `seed ${seed}, ${side}`).toEqual([undefined, []]);
      for (const { kind } of conflicts) kinds.add(kind);
    }
    const mixed = mergeChoosing(...texts, () => (random(2) ? "ours" : "theirs"));
    expect.soft(faultsIn(mixed.text), `seed ${seed}, mixed`).toEqual([]);
  }
  expect([...kinds]).toEqual(expect.arrayContaining(["value", "deleted", "parent", "duplicate"]));
});
