import { posix } from "node:path";
import { assetPath } from "./fixture.ts";
import { folder, isWithin } from "./state.ts";

/** In the model, for bytes that Unity chooses: any that the file didn't have before. */
export const rewritten = "(rewritten)";

/** Draws file steps that can all succeed, and keeps the files as they would leave them. */
export class FileModel {
  count = 0;
  /** The files and folders that the steps touch. */
  paths = [];

  constructor(start, dice, tag) {
    Object.assign(this, { dice, tag, files: new Map(start.files), modes: new Map(start.modes) });
    this.asset = start.files.get(assetPath);
  }

  write() {
    return this.writeStep(`${this.#place(3)}/${this.name("File")}.txt`);
  }

  overwrite() {
    return this.writeStep(this.#pickNear([...this.#texts(), "ProjectSettings/Studio.txt"]));
  }

  /** Where an earlier step has made room. A file may take the place of a folder. */
  refill() {
    const isFree = (one) => ![...this.files.keys()].some((path) => isWithin(path.toLowerCase(), one.toLowerCase()));
    const fits = (one) => /\/\w+(\.txt)?$/.test(one) && this.files.get(posix.dirname(one)) === folder;
    const path = this.dice.pick(this.paths.filter((one) => fits(one) && isFree(one)));
    return path && this.writeStep(path);
  }

  createFolder() {
    const path = `${this.#place(3)}/${this.name("Folder")}`;
    this.put(path, folder);
    return { tool: "create_folder", args: { path } };
  }

  writeAsset() {
    const [path, content] = this.#tuned();
    return path && this.writeStep(path, content);
  }

  setAsset() {
    const [path, content] = this.#tuned();
    if (!path) return undefined;
    this.put(path, content);
    return { tool: "set_properties", args: { target: path, properties: { level: this.count } } };
  }

  moveFile() {
    const from = this.#loose();
    if (!from) return undefined;
    const extension = posix.extname(from);
    // An asset holds its own name, so it keeps it.
    const name = extension === ".asset" ? posix.basename(from) : this.name("Moved") + extension;
    const to = `${this.#place(4, from)}/${name}`;
    return to === from ? undefined : this.#move(from, to);
  }

  changeCase() {
    const from = this.#loose();
    if (!from || from.endsWith(".asset")) return undefined;
    const other = (letter) => (letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase());
    const to = from.replace(/(?<=\/)\w(?=[^/]*$)/, other);
    return this.#move(from, to);
  }

  deleteFile() {
    const path = this.#loose();
    if (!path) return undefined;
    this.#take(path);
    this.moved(path, undefined);
    return { tool: "delete_assets", args: { paths: [path] } };
  }

  /** Whether this must stay where it is. */
  isPinned(path) {
    return /^Assets\/(Editor|Scripts)\b|\.(prefab|meta)$/.test(path);
  }

  /** Called after a move, and with no `to` after a deletion. */
  moved(_from, _to) {}

  name(kind) {
    return `${kind}${this.tag}n${++this.count}`;
  }

  writeStep(path, content = `${this.name("text")}\n`) {
    this.put(path, content);
    return { tool: "write_file", args: { path, content } };
  }

  put(path, content) {
    this.files.set(path, content);
    this.paths.push(path);
  }

  #assets = () => [...this.files.keys()].filter((path) => path.startsWith("Assets/") && !this.isPinned(path));
  #texts = () => this.#assets().filter((path) => path.endsWith(".txt"));
  #folders = () => this.#assets().filter((path) => this.files.get(path) === folder);
  #loose = () => this.#pickNear(this.#assets());

  /** Most often one that an earlier step has touched, or a folder above it, so that steps get in each other's way. */
  #pickNear(paths) {
    const near = paths.filter((path) => this.paths.some((touched) => isWithin(touched, path)));
    return this.dice.pick(near.length > 0 && this.dice.below(3) > 0 ? near : paths);
  }

  /** A folder outside `avoided`. One time in `odds` it is a new one. */
  #place(odds, avoided = "") {
    const parent = this.#pickNear(["Assets", ...this.#folders().filter((one) => !isWithin(one, avoided))]);
    if (this.dice.below(odds) > 0) return parent;
    const made = `${parent}/${this.name("Folder")}`;
    this.put(made, folder);
    return made;
  }

  #tuned() {
    const path = [...this.files.keys()].find((one) => one.endsWith("/Tuning.asset"));
    return [path, this.asset.replace(/level: \d+/, `level: ${++this.count}`)];
  }

  #move(from, to) {
    for (const { path, content, mode } of this.#take(from)) {
      this.put(to + path.slice(from.length), content);
      if (mode) this.modes.set(to + path.slice(from.length), mode);
    }
    this.moved(from, to);
    return { tool: "move_asset", args: { from, to } };
  }

  #take(top) {
    const paths = [...this.files.keys()].filter((path) => isWithin(path, top));
    const taken = paths.map((path) => ({ path, content: this.files.get(path), mode: this.modes.get(path) }));
    for (const path of paths) {
      this.files.delete(path);
      this.modes.delete(path);
    }
    this.paths.push(...paths);
    return taken;
  }
}
