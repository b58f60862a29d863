import type { FileDeclarations, TypeDeclaration } from "../../formats/csharp/declarations.ts";

/** One declaration of a type. A partial class has several, and so may a class that an `#if` gives two forms. */
export interface TypePart {
  readonly path: string;
  readonly declaration: TypeDeclaration;
  readonly outer: TypePart | undefined;
  readonly fullName: string;
  /** Its file has a syntax error. */
  readonly isDamaged: boolean;
}

/** The declarations of all scripts, filed for look-up. A changed script costs only its own entries. */
export class DeclarationTable {
  readonly #byPath = new Map<string, TypePart[]>();
  readonly #byName = new Map<string, Set<TypePart>>();
  readonly #byBaseName = new Map<string, Set<TypePart>>();

  inFile(path: string): readonly TypePart[] {
    return this.#byPath.get(path) ?? [];
  }

  named(name: string): Iterable<TypePart> {
    return this.#byName.get(name) ?? [];
  }

  /** The declarations that list a base with this short name. Whether they mean the same type is for the caller to find. */
  withBaseNamed(name: string): Iterable<TypePart> {
    return this.#byBaseName.get(name) ?? [];
  }

  set(path: string, file: FileDeclarations | undefined): void {
    for (const part of this.inFile(path)) for (const shelf of this.#shelvesOf(part)) shelf.delete(part);
    this.#byPath.delete(path);
    if (!file) return;
    const parts: TypePart[] = [];
    for (const declaration of file.types) {
      const outer = declaration.outer === undefined ? undefined : parts[declaration.outer];
      const fullName = qualified(outer?.fullName ?? declaration.scopes[0]?.name ?? "", declaration.name);
      const part = { path, declaration, outer, fullName, isDamaged: file.errorLine !== undefined };
      parts.push(part);
      for (const shelf of this.#shelvesOf(part)) shelf.add(part);
    }
    this.#byPath.set(path, parts);
  }

  #shelvesOf({ declaration }: TypePart): Set<TypePart>[] {
    const aliases = new Map(declaration.scopes.flatMap((scope) => scope.aliases));
    const baseNames = declaration.bases.map((base) => shortName(aliases.get(base) ?? base));
    return [shelf(this.#byName, declaration.name), ...baseNames.map((name) => shelf(this.#byBaseName, name))];
  }
}

function shelf(shelves: Map<string, Set<TypePart>>, name: string): Set<TypePart> {
  const parts = shelves.get(name) ?? new Set();
  shelves.set(name, parts);
  return parts;
}

export function qualified(container: string, name: string): string {
  return container ? `${container}.${name}` : name;
}

/** `Pool` for `Game.Pool<Game.Item>`. */
export function shortName(written: string): string {
  const open = written.indexOf("<");
  const bare = open < 0 ? written : written.slice(0, open) + written.slice(written.lastIndexOf(">") + 1);
  return bare.slice(Math.max(bare.lastIndexOf("."), bare.lastIndexOf(":")) + 1);
}
