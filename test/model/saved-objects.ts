import { posix } from "node:path";
import { lampPath } from "./fixture.ts";

/* Reads the objects in the fixture's scene and prefab files, with none of Sceneward's code. */

const field = (text, name) => new RegExp(`^ +${name}: (.*)$`, "m").exec(text)?.[1];
const idsIn = (text = "") => [...text.matchAll(/fileID: (-?\d+)/g)].map(([, id]) => id);
const idIn = (text, name) => idsIn(field(text, name))[0];
const listIn = (text, name) => new RegExp(`^( +)${name}:\\n((?:\\1[- ] .*\\n)*)`, "m").exec(text)?.[2] ?? "";
const override = /- target: \{fileID: (-?\d+),[^}]*\}\n +propertyPath: (.*)\n +value: (.*)/g;
const overridden = { m_Name: "name", m_Layer: "layer", "m_LocalPosition.x": "x" };

/** The objects of every scene's file and of the lamp, each scene's in the Hierarchy window's order. */
export function savedObjects(files) {
  const paths = [...files.keys()].filter((path) => path.endsWith(".unity") || path === lampPath);
  return paths.flatMap((scene) =>
    objectsIn(scene, files).map(({ name, above, layer, x, instance, components }) => ({
      name,
      scene,
      parent: above?.name ?? "",
      layer,
      x,
      instance,
      components,
    })),
  );
}

function objectsIn(path, files) {
  const documents = files
    .get(path)
    .split(/^(?=--- !u!)/m)
    .slice(1)
    .map((text) => {
      const [, id, stripped, type] = /^--- !u!\d+ &(-?\d+)( stripped)?\n(\w+):/.exec(text);
      return { id, stripped, type, text };
    });
  const ofType = (...types) => documents.filter(({ type, stripped }) => !stripped && types.includes(type));
  const pathOf = (text, name) => {
    const guid = new RegExp(`${name}: \\{[^}]*guid: (\\w+)`).exec(text)[1];
    return [...files.keys()].find((one) => files.get(one).includes(`\nguid: ${guid}`))?.slice(0, -".meta".length);
  };

  const all = [];
  /** By the fileID of a GameObject, its transform or its instance. */
  const byId = new Map();
  for (const { id, text } of ofType("Transform")) {
    const own = documents.find((one) => one.id === idIn(text, "m_GameObject"));
    const object = {
      ids: [id, own.id],
      name: field(own.text, "m_Name"),
      layer: field(own.text, "m_Layer"),
      x: /x: ([^,]*)/.exec(field(text, "m_LocalPosition"))[1],
      instance: false,
      components: [],
      aboveId: idIn(text, "m_Father"),
    };
    all.push(object);
    for (const one of object.ids) byId.set(one, object);
  }
  for (const { id, text } of ofType("PrefabInstance")) {
    const source = pathOf(text, "m_SourcePrefab");
    const parts = files.has(source) ? objectsIn(source, files) : [{ ids: [], name: "Missing", components: [] }];
    const partOf = (sourceId) => parts.find(({ ids }) => ids.includes(sourceId));
    for (const [, target, property, value] of text.matchAll(override))
      if (overridden[property] && partOf(target)) partOf(target)[overridden[property]] = value;
    for (const one of documents.filter((stub) => stub.stripped && idIn(stub.text, "m_PrefabInstance") === id))
      byId.set(one.id, partOf(idIn(one.text, "m_CorrespondingSourceObject")));
    byId.set(id, Object.assign(parts[0], { instance: true, aboveId: idIn(text, "m_TransformParent") }));
    all.push(...parts);
  }
  for (const { type, text } of documents.filter((one) => !one.stripped && one.type !== "Transform")) {
    const name = type === "MonoBehaviour" ? posix.basename(pathOf(text, "m_Script") ?? "Missing", ".cs") : type;
    byId.get(idIn(text, "m_GameObject"))?.components.push(name);
  }

  for (const object of all) object.above ??= byId.get(object.aboveId);
  const lists = ofType("Transform", "SceneRoots").map(({ text }) => listIn(text, "(?:m_Children|m_Roots)"));
  const order = lists.flatMap(idsIn).map((id) => byId.get(id));
  const below = (above) =>
    all
      .filter((one) => one.above === above)
      .sort((a, b) => order.indexOf(a) - order.indexOf(b))
      .flatMap((one) => [one, ...below(one)]);
  return below(undefined);
}
