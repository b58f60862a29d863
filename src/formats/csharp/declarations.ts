/**
 * What one C# file declares, as its syntax shows it. Types are kept as they are written, without spaces, and no name
 * is resolved. It is plain data, so that it can be cached.
 */
export interface FileDeclarations {
  types: TypeDeclaration[];
  /** The line of the first syntax error. Declarations may be missing then. */
  errorLine?: number;
}

/** One namespace around a type, with the `using` directives that stand in it. */
export interface NamespaceScope {
  /** The full name; empty for the file's top level. */
  name: string;
  usings: string[];
  aliases: [alias: string, target: string][];
}

interface Declared {
  name: string;
  line: number;
  modifiers: string[];
  /** The `#if` expression under which it is compiled. */
  condition?: string;
}

export interface TypeDeclaration extends Declared {
  kind: "class" | "struct" | "interface" | "enum" | "delegate";
  /** Innermost first. */
  scopes: NamespaceScope[];
  /** The index in `types` of the type that holds it. */
  outer?: number;
  typeParameters: string[];
  bases: string[];
  attributes: Attribute[];
  fields: FieldDeclaration[];
  methods: MethodDeclaration[];
  /** Its `const` fields, or an enum's members. */
  constants: ConstantDeclaration[];
}

/** An instance field, or the field behind a property that has a `[field: …]` attribute. */
export interface FieldDeclaration extends Declared {
  type: string;
  attributes: Attribute[];
  isProperty?: true;
  initializer?: { text: string; expression?: Expression };
}

/** A method, or a property's setter as `set_Name`. */
export interface MethodDeclaration extends Declared {
  parameters: string[];
  returns: string;
}

export interface ConstantDeclaration {
  name: string;
  condition?: string;
  /** Null for an enum member that follows from the one before it. Absent when it is no constant expression. */
  expression?: Expression | null;
}

export interface Attribute {
  /** Without namespace or the ending "Attribute". */
  name: string;
  /** Its `typeof` arguments, and the text of its string and `nameof` arguments. */
  values: string[];
  condition?: string;
}

/** A constant expression. */
export type Expression =
  { value: string | number | boolean | null } | { name: string } | { operator: string; operands: Expression[] };
