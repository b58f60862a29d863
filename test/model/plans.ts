import { createHash } from "node:crypto";
import { keepsake, scenePath } from "./fixture.ts";
import { folder, isWithin } from "./state.ts";

/** In the model, for bytes that Unity chooses: any that the file didn't have before. */
export const rewritten = "(rewritten)";
export const scriptPath = "Assets/Scripts/Made.cs";
const script = "public class Made : UnityEngine.MonoBehaviour { public int size = 3; }\n";
const lamp = "Assets/Lamp.prefab";

export function dice(seed) {
  let rolls = 0;
  const below = (bound) => createHash("sha256").update(`${seed} ${rolls++}`).digest().readUInt32BE() % bound;
  return { below, pick: (items) => items[below(Math.max(1, items.length))] };
}

/**
 * Draws steps that can all succeed, and keeps the project as they would leave it. A step's `edit` says how the answer
 * would name it, and which facts of the scene it changes.
 */
class Model {
  #count = 0;
  #ids = new Map();
  /** The files and folders that the steps touch. */
  paths = [];

  constructor(start, dice, tag) {
    Object.assign(this, { dice, tag, files: new Map(start.files), scene: structuredClone(start.scene) });
  }

  write() {
    const parent = this.dice.pick(["Assets", ...this.#folders()]);
    const inner = this.dice.below(3) === 0 ? `/${this.#name("Folder")}` : "";
    if (inner) this.#put(parent + inner, folder);
    return this.#write(`${parent}${inner}/${this.#name("File")}.txt`);
  }

  overwrite() {
    return this.#write(this.dice.pick([...this.#texts(), "ProjectSettings/Studio.txt"]));
  }

  /** Where an earlier step has made room. */
  refill() {
    const path = this.paths.find(
      (one) => one.endsWith(".txt") && !this.files.has(one) && this.files.has(one.replace(/\/[^/]*$/, "")),
    );
    return path && this.#write(path);
  }

  moveFile() {
    const from = this.dice.pick([...this.#texts(), ...this.#folders()]);
    if (!from) return undefined;
    let parent = this.dice.pick(["Assets", ...this.#folders().filter((one) => !isWithin(one, from))]);
    if (this.dice.below(4) === 0) {
      parent += `/${this.#name("Folder")}`;
      this.#put(parent, folder);
    }
    const to = `${parent}/${this.#name("Moved")}${from.endsWith(".txt") ? ".txt" : ""}`;
    for (const [path, content] of this.#take(from)) this.#put(to + path.slice(from.length), content);
    return { tool: "move_asset", args: { from, to } };
  }

  deleteFile() {
    const path = this.dice.pick([...this.#texts(), ...this.#folders()]);
    return path && this.#take(path) && { tool: "delete_assets", args: { paths: [path] } };
  }

  script() {
    if (this.scene.hasMade) return undefined;
    this.scene.hasMade = true;
    return [this.#write(scriptPath, script), { tool: "compile", args: {} }];
  }

  save() {
    if (!this.scene.dirty) return undefined;
    this.scene.dirty = false;
    this.#put(scenePath, rewritten);
    this.saved = structuredClone(this.scene.objects);
    return { tool: "save_scene", args: {} };
  }

  createPrefab() {
    const source = this.dice.pick(this.#free().filter((one) => this.#tree(one).every(({ instance }) => !instance)));
    if (!source) return undefined;
    const name = this.#name("Prefab");
    const args = { target: this.#path(source), path: `Assets/${name}.prefab` };
    for (const part of this.#tree(source)) part.locked = true;
    source.instance = true;
    this.#put(args.path, rewritten);
    return this.#edit("create_prefab", args, `^Create ${args.path} from`, [`${source.name} instance`]);
  }

  editPrefab() {
    this.#put(lamp, rewritten);
    return { tool: "create_game_object", args: { scene: lamp, name: this.#name("Bulb") } };
  }

  create() {
    const parent = this.dice.pick([undefined, undefined, ...this.#free()]);
    const instance = this.dice.below(4) === 0;
    const name = this.#name("New");
    const args = {
      name,
      parent: parent && this.#reference(parent),
      prefab: instance ? "Assets/Crate.prefab" : undefined,
    };
    this.scene.objects.push({ name, parent: parent?.name ?? "", layer: "0", x: "0", instance, components: [] });
    this.#ids.set(name, name);
    return { id: name, ...this.#edit("create_game_object", args, `^Create (\\S*/)?${name}$`, [name]) };
  }

  add() {
    const target = this.dice.pick(this.#objects());
    const type = this.scene.hasMade ? "Made" : this.dice.pick(["Light", "BoxCollider", "Counter"]);
    if (!target || target.components.includes(type)) return undefined;
    target.components.push(type);
    const args = { target: this.#reference(target), type };
    return this.#edit("add_component", args, `^Add ${type} to (\\S*/)?${target.name}$`, [`${target.name} ${type}`]);
  }

  set() {
    const target = this.dice.pick(this.#objects());
    if (!target) return undefined;
    const fact = this.dice.pick(["layer", "x"]);
    const value = ++this.#count + (fact === "x" ? 1000 : 0);
    if (value > 30 && fact === "layer") return undefined;
    target[fact] = String(value);
    const args = {
      target: this.#reference(target),
      properties: fact === "x" ? { position: [value, 0, 0] } : { layer: value },
    };
    const named = `^Set (\\S*/)?${target.name} ${fact === "x" ? "position" : "layer"}`;
    return this.#edit("set_properties", args, named, [`${target.name} ${fact}`]);
  }

  move() {
    const target = this.dice.pick(this.#free());
    if (!target) return undefined;
    const parent = this.dice.pick([undefined, ...this.#free().filter((one) => !this.#tree(target).includes(one))]);
    if (target.parent === (parent?.name ?? "")) return undefined;
    const keepLocal = this.dice.below(2) === 0;
    const args = { target: this.#reference(target), parent: parent ? this.#reference(parent) : "/", keepLocal };
    if (!keepLocal) target.x = String(this.#worldX(target) - this.#worldX(parent));
    target.parent = parent?.name ?? "";
    const facts = [`${target.name} parent`, `${target.name} x`, "order"];
    return this.#edit("move_object", args, `^Move (\\S*/)?${target.name} to`, facts);
  }

  delete() {
    const target = this.dice.pick(this.#free());
    if (!target) return undefined;
    const args = { targets: [this.#reference(target)] };
    const gone = this.#tree(target);
    this.scene.objects = this.scene.objects.filter((one) => !gone.includes(one));
    const facts = gone.map(({ name }) => name);
    return this.#edit("delete_objects", args, `^Delete (\\S*/)?${target.name}( |$)`, facts);
  }

  #edit(tool, args, named, facts) {
    this.scene.dirty = true;
    if (tool === "create_prefab") this.#ids.clear();
    return { tool, args, edit: { named: new RegExp(named), facts } };
  }

  #name = (kind) => `${kind}${this.tag}n${++this.#count}`;
  #texts = () => [...this.files.keys()].filter((path) => /^Assets\/.*\.txt$/.test(path));
  #folders = () =>
    [...this.files.keys()].filter((path) => this.files.get(path) === folder && !/\/(Editor|Scripts)$/.test(path));
  #objects = () => this.scene.objects.filter(({ name }) => name !== keepsake);
  /** Unity lets no part of a prefab instance be moved. */
  #free = () => this.#objects().filter(({ locked }) => !locked);
  #parent = ({ parent }) => this.scene.objects.find(({ name }) => name === parent);
  #path = (one) => (one.parent ? `${this.#path(this.#parent(one))}/${one.name}` : one.name);
  #worldX = (one) => (one ? Number(one.x) + this.#worldX(this.#parent(one)) : 0);
  #tree = (top) => [top, ...this.scene.objects.filter(({ parent }) => parent === top.name).flatMap(this.#tree)];
  #reference = (one) =>
    this.#ids.has(one.name) && this.dice.below(2) === 0 ? { fromStep: `${one.name}.id` } : this.#path(one);

  #write(path, content = `${this.#name("text")}\n`) {
    this.#put(path, content);
    return { tool: "write_file", args: { path, content } };
  }

  #put(path, content) {
    this.files.set(path, content);
    this.paths.push(path);
  }

  #take(top) {
    const taken = [...this.files].filter(([path]) => isWithin(path, top));
    for (const [path] of taken) this.files.delete(path);
    this.paths.push(...taken.map(([path]) => path));
    return taken;
  }
}

const sceneEdits = ["create", "create", "create", "add", "add", "set", "set", "move", "move", "delete", "editPrefab"];
const others = [
  "write",
  "write",
  "overwrite",
  "overwrite",
  "refill",
  "moveFile",
  "moveFile",
  "deleteFile",
  "deleteFile",
];
const kinds = [
  ...others,
  ...Array(9).fill("edits"),
  "save",
  "save",
  "save",
  "save",
  "createPrefab",
  "createPrefab",
  "script",
];

/** `units` are the runs of steps with no checkpoint inside: a group of scene edits, or one other step. */
export function drawPlan(start, dice, tag) {
  const model = new Model(start, dice, tag);
  const units = [];
  for (const length = 2 + dice.below(5); units.length < length; ) {
    const kind = dice.pick(kinds);
    if (kind !== "edits") units.push(...[model[kind]() ?? []].flat().map((step) => ({ kind, steps: [step] })));
    else if (units.at(-1)?.kind !== kind) {
      const steps = Array.from({ length: 1 + dice.below(4) }, () => model[dice.pick(sceneEdits)]()).filter(Boolean);
      if (steps.length > 0) units.push({ kind, steps });
    }
  }
  const { files, scene, saved, paths } = model;
  return { units, end: { files, scene, saved }, paths: [...new Set(paths)].filter((path) => !path.endsWith(".meta")) };
}
