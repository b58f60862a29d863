const space = 32;
const dash = 45;

interface Level {
  indent: number;
  /** Where its key starts, or -1 for a list. */
  key: number;
  index: number;
}

/**
 * Gives the property path of the value at a byte of one YAML document. It goes by indentation alone, so it costs a
 * small part of a parse, and works on a file that a parser would refuse. Calls in rising order walk each line once.
 */
export class FieldWalker {
  #levels: Level[] = [];
  #next: number;
  #last = 0;

  /** `start` is the offset of the document's first field. */
  constructor(
    readonly bytes: Buffer,
    readonly start: number,
  ) {
    this.#next = start;
  }

  pathAt(offset: number): string {
    if (offset < this.#last) {
      this.#levels = [];
      this.#next = this.start;
    }
    this.#last = offset;
    const { bytes } = this;
    // A reference can break after a comma, which leaves its key on the line before.
    let end = offset - " guid: ".length;
    while ((bytes[end] ?? dash) <= space) end--;
    if (bytes[end] !== 44) end = offset;
    while (this.#next <= end) {
      this.#walk(this.#next);
      this.#next = bytes.indexOf(10, this.#next) + 1 || Number.POSITIVE_INFINITY;
    }
    let path = "";
    for (const { key, index } of this.#levels) {
      if (key < 0) path += `.Array.data[${index}]`;
      else {
        const name = /^([^{\n]+?):(?:\s|$)/.exec(bytes.toString("utf8", key, key + 200))?.[1];
        if (name) path += `.${name}`;
      }
    }
    return path.slice(1);
  }

  #walk(start: number): void {
    const { bytes } = this;
    const levels = this.#levels;
    let at = start;
    while (bytes[at] === space) at++;
    const first = bytes[at] ?? 0;
    // A blank line, or what closes a string or marks a conflict in column 0.
    if (first < space || (at === start && "'\"<=>|".includes(String.fromCharCode(first)))) return;
    while (bytes[at] === dash && (bytes[at + 1] ?? 0) <= space) {
      while ((levels.at(-1)?.indent ?? -1) > at - start) levels.pop();
      const top = levels.at(-1);
      if (top && top.key < 0 && top.indent === at - start) top.index++;
      else if (levels.length < 200) levels.push({ indent: at - start, key: -1, index: 0 });
      if (bytes[at + 1] !== space) return;
      at += 2;
    }
    while ((levels.at(-1)?.indent ?? -1) >= at - start) levels.pop();
    if (levels.length < 200) levels.push({ indent: at - start, key: at, index: 0 });
  }
}
