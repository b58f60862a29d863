/* A small model of a scene, which writes the text that the merge is given. It shares no code with the merge. */

export const head = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
export const guid = (letter) => letter.repeat(32);
const classIds = { MonoBehaviour: 114, Rigidbody: 54, Rigidbody2D: 50, BoxCollider: 65 };

/** An object with the id N has the transform N + 1. A prefab instance N has the placeholder N + 1 for its root. */
export class SceneModel {
  objects = new Map();
  roots = [];

  /** `isOld`: as before Unity 2022.2, with m_RootOrder and no SceneRoots. */
  constructor({ isOld = false, isPrefab = false } = {}) {
    Object.assign(this, { isOld, isPrefab });
  }

  copy() {
    return Object.assign(new SceneModel(), structuredClone({ ...this }));
  }

  get(id) {
    return this.objects.get(id);
  }

  siblings(parent) {
    return parent ? this.get(parent).children : this.roots;
  }

  add(id, name, parent = 0, more = {}) {
    this.objects.set(id, { id, name, parent, layer: 0, x: 0, children: [], components: [], ...more });
    this.siblings(parent).push(id);
    return this;
  }

  addInstance(id, name, parent = 0, overrides = {}) {
    return this.add(id, name, parent, { overrides: { "7 m_LocalRotation.w": 1, ...overrides }, removed: [] });
  }

  addComponent(owner, id, type, fields = {}) {
    this.get(owner).components.push({ id, type, fields });
    return this;
  }

  component(id) {
    return [...this.objects.values()].flatMap(({ components }) => components).find((one) => one.id === id);
  }

  move(id, parent, index = Number.POSITIVE_INFINITY) {
    const old = this.siblings(this.get(id).parent);
    old.splice(old.indexOf(id), 1);
    this.get(id).parent = parent;
    this.siblings(parent).splice(index, 0, id);
    return this;
  }

  remove(id) {
    for (const child of [...this.get(id).children]) this.remove(child);
    const siblings = this.siblings(this.get(id).parent);
    siblings.splice(siblings.indexOf(id), 1);
    this.objects.delete(id);
    return this;
  }

  isBelow(id, ancestor) {
    return id !== 0 && (id === ancestor || this.isBelow(this.get(id).parent, ancestor));
  }

  text() {
    const documents = [...this.objects.values()].flatMap((one) =>
      one.overrides ? this.#instance(one) : this.#object(one),
    );
    documents.sort((a, b) => a.id - b.id);
    const roots = this.roots.map((id) => `{fileID: ${this.get(id).overrides ? id : id + 1}}`);
    const settings = this.isPrefab ? "" : "--- !u!29 &1\nOcclusionCullingSettings:\n  m_ObjectHideFlags: 0\n";
    const list =
      this.isOld || this.isPrefab
        ? ""
        : `--- !u!1660057539 &9223372036854775807\nSceneRoots:\n  m_Roots:${items(roots)}\n`;
    return `${head}${settings}${documents.map(({ text }) => text).join("")}${list}`;
  }

  #object({ id, name, parent, layer, x, children, components }) {
    const listed = [id + 1, ...components.map((one) => one.id)].map((one) => `component: {fileID: ${one}}`);
    return [
      document(1, id, "GameObject", [`m_Component:${items(listed)}`, `m_Layer: ${layer}`, `m_Name: ${name}`]),
      document(4, id + 1, "Transform", [
        `m_GameObject: {fileID: ${id}}`,
        `m_LocalPosition: {x: ${x}, y: 0, z: 0}`,
        `m_Children:${items(children.map((child) => `{fileID: ${child + 1}}`))}`,
        `m_Father: {fileID: ${parent && parent + 1}}`,
        ...(this.isOld ? [`m_RootOrder: ${this.siblings(parent).indexOf(id)}`] : []),
      ]),
      ...components.map((one) =>
        document(classIds[one.type], one.id, one.type, [
          `m_GameObject: {fileID: ${id}}`,
          // Unity clears a reference when its object is deleted.
          ...Object.entries(one.fields).map(([key, value]) =>
            key === "target" ? `target: {fileID: ${this.objects.has(value) ? value : 0}}` : `${key}: ${value}`,
          ),
        ]),
      ),
    ];
  }

  #instance({ id, name, parent, overrides, removed }) {
    const all = { "6 m_Name": name, ...overrides };
    if (this.isOld) all["7 m_RootOrder"] = this.siblings(parent).indexOf(id);
    const source = (fileId) => `{fileID: ${fileId}, guid: ${guid("a")}, type: 3}`;
    const modifications = Object.keys(all)
      .sort((a, b) => a[0] - b[0] || a.length - b.length || (a < b ? -1 : 1))
      .map((key) => {
        const [target, path] = key.split(" ");
        return `target: ${source(target)}\n      propertyPath: ${path}\n      value: ${all[key]}\n      objectReference: {fileID: 0}`;
      });
    const instance = document(1001, id, "PrefabInstance", [
      "m_Modification:",
      `  m_TransformParent: {fileID: ${parent && parent + 1}}`,
      `  m_Modifications:${items(modifications, 4)}`,
      `  m_RemovedComponents:${items(removed.map(source), 4)}`,
      `m_SourcePrefab: ${source(100100000)}`,
    ]);
    const fields = [`m_CorrespondingSourceObject: ${source(7)}`, `m_PrefabInstance: {fileID: ${id}}`];
    return parent ? [instance, document(4, id + 1, "Transform", fields, " stripped")] : [instance];
  }
}

function items(texts, indent = 2) {
  return texts.length === 0 ? " []" : texts.map((text) => `\n${" ".repeat(indent)}- ${text}`).join("");
}

function document(classId, id, type, lines, stripped = "") {
  return { id, text: `--- !u!${classId} &${id}${stripped}\n${type}:\n${lines.map((line) => `  ${line}\n`).join("")}` };
}

/** What is wrong with the structure of such a file. */
export function faultsIn(text) {
  const documents = text.split(/^(?=--- )/m).slice(1);
  const byId = new Map(documents.map((one) => [/&(\d+)/.exec(one)[1], one]));
  const field = (id, name) => new RegExp(`${name}: \\{fileID: (\\d+)\\}`).exec(byId.get(id) ?? "")?.[1];
  const listed = (one, name) => new RegExp(`${name}:\\n((?:  - .*\\n)*)`).exec(one)?.[1].match(/\d+/g) ?? [];
  const parentOf = (id) => field(id, "m_Father") ?? field(id, "m_TransformParent");
  const placed = (id) => field(id, "m_PrefabInstance") ?? id;
  const faults = byId.size < documents.length ? ["a fileID twice"] : [];
  for (const [, id] of text.matchAll(/\{fileID: (\d+)\}/g)) if (id !== "0" && !byId.has(id)) faults.push(`no ${id}`);
  const numberOf = (id) => /m_RootOrder(?::|\n +value:) (\d+)/.exec(byId.get(id))?.[1];
  for (const [id, one] of [...byId, ["0", byId.get("9223372036854775807")]]) {
    const expected = (find) => [...byId.keys()].filter((other) => find(other) === id);
    const children = one
      ? listed(one, id === "0" ? "m_Roots" : "m_Children").map(placed)
      : expected(parentOf).sort((a, b) => numberOf(a) - numberOf(b));
    if (children.toSorted().join() !== expected(parentOf).sort().join()) faults.push(`children of ${id}`);
    if (children.some((child, index) => byId.has(child) && Number(numberOf(child) ?? index) !== index))
      faults.push(`order in ${id}`);
    const components = expected((other) => field(other, "m_GameObject"));
    if (one && listed(one, "m_Component").sort().join() !== components.sort().join())
      faults.push(`components of ${id}`);
    if (components.filter((other) => byId.get(other).includes("Rigidbody")).length > 1) faults.push(`bodies of ${id}`);
    let steps = 0;
    for (let at = id; byId.has(at) && steps <= byId.size; at = parentOf(at)) steps++;
    if (steps > byId.size) faults.push(`loop at ${id}`);
  }
  return faults;
}
