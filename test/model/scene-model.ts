import { FileModel, rewritten } from "./file-model.ts";
import { keepsake, lampPath, scenePath } from "./fixture.ts";
import { isWithin } from "./state.ts";

export const scriptPath = "Assets/Scripts/Made.cs";
const script = "public class Made : UnityEngine.MonoBehaviour { public int size = 3; }\n";

/**
 * Also draws steps on scenes and their objects. An edit of a scene that an Editor has open waits there for a save, and
 * any other is in its file at once. A step's `edit` says how the answer would name it, and which facts it changes.
 */
export class SceneModel extends FileModel {
  /** The scenes that the steps have saved from the Editor, or closed. */
  written = new Set();
  #dirty = new Set();
  #ids = new Set();
  #namesScenes = false;

  constructor(start, dice, tag) {
    super(start, dice, tag);
    this.hasEditor = start.memory.objects !== undefined;
    this.memory = structuredClone(start.memory);
    this.objects = structuredClone(start.saved);
    this.saved = structuredClone(start.saved);
  }

  /** The project as the steps so far would leave it. */
  state() {
    const objects = this.hasEditor ? this.objects.filter(({ scene }) => this.#isHeld(scene)) : undefined;
    const memory = { ...this.memory, dirty: this.#dirty.size > 0, objects };
    return structuredClone({ files: this.files, modes: this.modes, saved: this.saved, memory });
  }

  /** A step can take an id only from its own plan, and only while the object is what it was. */
  forgetIds() {
    this.#ids.clear();
  }

  script() {
    if (this.files.has(scriptPath)) return undefined;
    this.memory.hasMade = this.hasEditor;
    return [this.writeStep(scriptPath, script), ...(this.hasEditor ? [{ tool: "compile", args: {} }] : [])];
  }

  save() {
    const scene = this.dice.pick(this.hasEditor ? [...this.#dirty] : this.memory.open);
    if (!scene) return undefined;
    this.#save(scene);
    return { tool: "save_scene", args: this.#sceneOf(scene) };
  }

  openScene() {
    const path = this.dice.pick(this.#scenes().filter((one) => one !== lampPath && !this.memory.open.includes(one)));
    if (!path) return undefined;
    const additive = this.dice.below(3) > 0;
    if (!additive) for (const scene of this.memory.open) this.#close(scene);
    this.memory.open = [...this.memory.open, path];
    if (!additive) this.memory.active = path;
    return { tool: "open_scene", args: { path, additive } };
  }

  newScene() {
    const path = `Assets/${this.name("Scene")}.unity`;
    this.put(path, rewritten);
    Object.assign(this.memory, { open: [...this.memory.open, path], active: path });
    return { tool: "new_scene", args: { path, additive: true, empty: true } };
  }

  closeScene() {
    const scene = this.dice.pick(this.memory.open.filter((one) => one !== this.memory.active));
    if (!scene) return undefined;
    this.#close(scene);
    return { tool: "close_scene", args: { scene } };
  }

  /** Starts the game. Whatever is edited while it runs is gone once it stops. */
  play() {
    const steps = [{ tool: "set_play_mode", args: { mode: "play" } }];
    if (this.dice.below(2) === 0) steps.push(this.overwrite());
    if (this.dice.below(3) === 0) {
      this.memory.playing = true;
      return steps;
    }
    if (this.dice.below(2) === 0) {
      const name = this.name("Fleeting");
      const edit = { named: new RegExp(`^Create ${name}$`), facts: [name] };
      steps.push({ tool: "create_game_object", args: { name }, edit });
    }
    return [...steps, { tool: "set_play_mode", args: { mode: "stop" } }];
  }

  createPrefab() {
    const isPlain = (one) => one.scene !== lampPath && this.#tree(one).every(({ instance }) => !instance);
    const source = this.dice.pick(this.#free().filter(isPlain));
    if (!source) return undefined;
    const args = { target: this.#path(source), path: `Assets/${this.name("Prefab")}.prefab` };
    for (const part of this.#tree(source)) part.locked = true;
    source.instance = true;
    this.put(args.path, rewritten);
    this.forgetIds();
    return this.#edit("create_prefab", source, args, `^Create ${args.path} from`, [`${source.name} instance`]);
  }

  create() {
    const parent = this.dice.pick([undefined, undefined, undefined, ...this.#open(this.#objects(), this.#isFree)]);
    const scene = parent?.scene ?? this.dice.pick([this.memory.active, ...this.#scenes()]);
    const instance = this.dice.below(4) === 0;
    const name = this.name("New");
    const args = {
      name,
      parent: parent && this.#reference(parent),
      prefab: instance ? "Assets/Crate.prefab" : undefined,
    };
    const above = parent?.name ?? (scene === lampPath ? "Lamp" : "");
    const made = { name, scene, parent: above, layer: "0", x: "0", instance, components: [] };
    this.objects.push(made);
    this.#ids.add(name);
    return { id: name, ...this.#edit("create_game_object", made, args, `^Create (\\S*/)?${name}$`, [name]) };
  }

  add() {
    const target = this.dice.pick(this.#open(this.#objects()));
    const type = this.files.has(scriptPath) ? "Made" : this.dice.pick(["Light", "BoxCollider", "Counter"]);
    if (!target || target.components.includes(type)) return undefined;
    target.components.push(type);
    const named = `^Add ${type} to (\\S*/)?${target.name}$`;
    const args = { target: this.#reference(target), type };
    return this.#edit("add_component", target, args, named, [`${target.name} ${type}`]);
  }

  set() {
    const target = this.dice.pick(this.#open(this.#objects()));
    if (!target) return undefined;
    const fact = this.dice.pick(["layer", "x"]);
    const value = ++this.count + (fact === "x" ? 1000 : 0);
    if (value > 30 && fact === "layer") return undefined;
    target[fact] = String(value);
    const args = {
      target: this.#reference(target),
      properties: fact === "x" ? { position: [value, 0, 0] } : { layer: value },
    };
    const named = `^Set (\\S*/)?${target.name} ${fact === "x" ? "position" : "layer"}`;
    return this.#edit("set_properties", target, args, named, [`${target.name} ${fact}`]);
  }

  move() {
    const target = this.dice.pick(this.#open(this.#free()).filter(({ scene }) => scene !== lampPath));
    if (!target) return undefined;
    const others = this.#free().filter((one) => one.scene === target.scene && !this.#tree(target).includes(one));
    const parent = this.dice.pick([undefined, ...others]);
    if (target.parent === (parent?.name ?? "")) return undefined;
    const keepLocal = this.dice.below(2) === 0;
    const args = { target: this.#reference(target), parent: parent ? this.#reference(parent) : "/", keepLocal };
    if (!keepLocal) target.x = String(this.#worldX(target) - this.#worldX(parent));
    target.parent = parent?.name ?? "";
    const facts = [`${target.name} parent`, `${target.name} x`, "order"];
    return this.#edit("move_object", target, args, `^Move (\\S*/)?${target.name} to`, facts);
  }

  /** Both scenes are in the Editor, or both are only files. */
  moveToScene() {
    const target = this.dice.pick(this.#free().filter(({ scene }) => scene !== lampPath));
    const isAlike = (one) => one !== target?.scene && this.#isHeld(one) === this.#isHeld(target?.scene);
    const toScene = this.dice.pick(this.#scenes().filter((one) => one !== lampPath && isAlike(one)));
    if (!target || !toScene) return undefined;
    const from = target.scene;
    const args = { target: this.#path(target), toScene, keepLocal: true };
    const tree = this.#tree(target);
    for (const one of tree) one.scene = toScene;
    target.parent = "";
    this.forgetIds();
    this.#changed(toScene);
    const facts = [...tree.map(({ name }) => name), "order"];
    return this.#edit("move_object", { scene: from }, args, `^Move (\\S*/)?${target.name} to`, facts);
  }

  delete() {
    const target = this.dice.pick(this.#open(this.#free()));
    if (!target) return undefined;
    const args = { targets: [this.#reference(target)] };
    const gone = this.#tree(target);
    this.objects = this.objects.filter((one) => !gone.includes(one));
    const facts = gone.map(({ name }) => name);
    return this.#edit("delete_objects", target, args, `^Delete (\\S*/)?${target.name}( |$)`, facts);
  }

  isPinned(path) {
    return super.isPinned(path) || [scenePath, ...this.memory.open].some((scene) => isWithin(scene, path));
  }

  moved(from, to) {
    const follow = (objects) =>
      objects.flatMap((one) => {
        if (!isWithin(one.scene, from)) return one;
        return to ? Object.assign(one, { scene: to + one.scene.slice(from.length) }) : [];
      });
    [this.objects, this.saved] = [follow(this.objects), follow(this.saved)];
  }

  #edit(tool, { scene }, args, named, facts) {
    this.#changed(scene);
    return { tool, args: { ...args, ...this.#sceneOf(scene) }, edit: { named: new RegExp(named), facts } };
  }

  /** The active scene is sometimes left unnamed. */
  #sceneOf(scene) {
    this.#namesScenes = !this.#namesScenes;
    return scene === this.memory.active && !this.#namesScenes ? {} : { scene };
  }

  #changed(scene) {
    this.#dirty.add(scene);
    if (!this.#isHeld(scene)) this.#save(scene);
  }

  #save(scene) {
    if (!this.#dirty.delete(scene)) return;
    this.written.add(scene);
    this.put(scene, rewritten);
    const own = structuredClone(this.objects.filter((one) => one.scene === scene));
    this.saved = [...this.saved.filter((one) => one.scene !== scene), ...own];
  }

  #close(scene) {
    this.#save(scene);
    this.written.add(scene);
    this.memory.open = this.memory.open.filter((one) => one !== scene);
  }

  #isHeld = (scene) => this.hasEditor && this.memory.open.includes(scene);
  #scenes = () => [...this.files.keys()].filter((path) => path.endsWith(".unity") || path === lampPath);
  #objects = () => this.objects.filter(({ name }) => !name.startsWith(keepsake) && name !== "Lamp");
  /** Unity lets no part of a prefab instance be moved. */
  #isFree = ({ locked }) => !locked;
  #free = () => this.#objects().filter(this.#isFree);
  /** Those in open scenes come twice, so that they are drawn more often. */
  #open = (objects, fits = () => true) =>
    [...objects, ...objects.filter(({ scene }) => this.memory.open.includes(scene))].filter(fits);
  #parent = ({ parent }) => this.objects.find(({ name }) => name === parent);
  #path = (one) => (one.parent ? `${this.#path(this.#parent(one))}/${one.name}` : one.name);
  #worldX = (one) => (one ? Number(one.x) + this.#worldX(this.#parent(one)) : 0);
  #tree = (top) => [top, ...this.objects.filter(({ parent }) => parent === top.name).flatMap(this.#tree)];
  #reference = (one) =>
    this.#ids.has(one.name) && this.dice.below(2) === 0 ? { fromStep: `${one.name}.id` } : this.#path(one);
}
