import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../common/json.ts";

export type Fields = Record<string, string | string[]>;

/** Edits one server in a client's file, by its section and name. The text has no byte-order mark. */
export interface ConfigFormat {
  /** Throws, saying where the text is broken. */
  parse(text: string): unknown;
  add(text: string, section: string, name: string, fields: Fields): string;
  update(text: string, section: string, name: string, fields: Fields): string;
  /** The section goes too, once it is empty. */
  remove(text: string, section: string, name: string): string;
  /** Whether nothing is left, not even a comment. */
  isBlank(text: string): boolean;
  blank: string;
}

/** A client's file. Each edit is read back, and refused unless our entry is all that it changed. */
export class ConfigText {
  readonly servers: Record<string, unknown>;
  readonly #mark: string;
  readonly #body: string;
  readonly #rest: Record<string, unknown>;

  constructor(
    text: string,
    private readonly format: ConfigFormat,
    private readonly section: string,
  ) {
    this.#mark = text.startsWith("\ufeff") ? "\ufeff" : "";
    this.#body = text.slice(this.#mark.length);
    const document = format.parse(this.#body);
    if (!isRecord(document)) throw new Error("it does not hold an object");
    const { [section]: servers = {}, ...rest } = document;
    if (!isRecord(servers)) throw new Error(`its ${section} is not an object`);
    this.servers = servers;
    this.#rest = rest;
  }

  /** Fields of the entry that `fields` doesn't name are kept. */
  withServer(name: string, fields: Fields): string {
    const old = this.servers[name];
    if (old === undefined) {
      return this.#checked(this.format.add(this.#body, this.section, name, fields), {
        ...this.servers,
        [name]: fields,
      });
    }
    if (!isRecord(old)) throw new Error(`its entry ${name} is not an object`);
    const changed = Object.entries(fields).filter(([key, value]) => !isDeepStrictEqual(old[key], value));
    if (changed.length === 0) return this.#mark + this.#body;
    const body = this.format.update(this.#body, this.section, name, Object.fromEntries(changed));
    return this.#checked(body, { ...this.servers, [name]: { ...old, ...fields } });
  }

  /** Undefined when that was all there was. */
  withoutServer(name: string): string | undefined {
    const { [name]: _removed, ...others } = this.servers;
    const body = this.format.remove(this.#body, this.section, name);
    const text = this.#checked(body, others);
    return this.format.isBlank(body) ? undefined : text;
  }

  #checked(body: string, servers: Record<string, unknown>): string {
    const edited = new ConfigText(body, this.format, this.section);
    // The clone gives every object the same prototype, whichever parser made it.
    if (!isDeepStrictEqual(structuredClone([edited.servers, edited.#rest]), structuredClone([servers, this.#rest])))
      throw new Error("it can't be edited safely; does it hold a key twice?");
    return this.#mark + body;
  }
}
