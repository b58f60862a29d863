/**
 * What is known of a project's types from C# syntax and from a table of Unity's own classes. Nothing is compiled, so
 * some things can't be known: a class in a DLL or in a package that is not on disk, and all that it passes on.
 * A type that the catalog doesn't have is unknown, never missing. A member is missing only where `isComplete` holds.
 */
export interface TypeCatalog {
  /** The one type with this name; a full name wins. Undefined when there is none or several; `findAll` tells which. */
  find(name: string): TypeSchema | undefined;
  /**
   * The types whose full name is `name` or ends in it: `Twin`, `North.Twin`, `Outer.Inner` or `Outer+Inner`. Letter
   * case counts. It also takes the forms that Unity saves: `North.Twin, Assembly` and `Assembly::North.Twin`.
   */
  findAll(name: string): readonly TypeSchema[];
  /** The class that Unity attaches for the script with this GUID, as in `m_Script`. */
  ofScript(guid: string): TypeSchema | undefined;
  /** One of Unity's own classes, by the name that a saved document has, such as `BoxCollider`. */
  ofUnityClass(name: string): TypeSchema | undefined;
  /** Every type that the script at this path declares, in whole or in part. */
  declaredIn(path: string): readonly TypeSchema[];
  /** The types that derive from `type` or implement it, at any depth. */
  subclassesOf(type: TypeSchema): readonly TypeSchema[];
  /** Scripts that could not be read, so their types are unknown. */
  readonly unread: readonly { path: string; cause: string }[];
}

export interface TypeSchema {
  /** Without namespace, outer class or type parameters. */
  readonly name: string;
  /** Such as `Game.Items.Sword` or `Game.Inventory.Slot`, without type parameters. */
  readonly fullName: string;
  /** Empty for the global namespace. */
  readonly namespace: string;
  readonly kind: "class" | "struct" | "interface" | "enum";
  /** Of a `unity` type only the name and the base classes are known, and it lists no members. */
  readonly origin: "script" | "unity";
  /** The scripts that declare it. A partial class has several. */
  readonly paths: readonly string[];
  /** The GUIDs of the scripts for which `ofScript` gives this class. Nearly always there is one, or none. */
  readonly guids: readonly string[];
  /** It is abstract, static or an interface. */
  readonly isAbstract: boolean;
  /** It has type parameters. Unity can't attach such a class. */
  readonly isGeneric: boolean;
  /** The base classes that are known, nearest first. `System.Object` is left out. */
  readonly bases: readonly TypeSchema[];
  /** The interfaces that are known, with those of its bases. */
  readonly interfaces: readonly TypeSchema[];
  /** Where `bases` ends early: the short name of the base that could not be found. */
  readonly unknownBase: string | undefined;
  /**
   * `fields` and `methods` hold all that scripts declare for it. This is false with an unknown base, with a base in a
   * package whose source is not on disk, after a syntax error that may hide a member, and for a `unity` type.
   * The members of MonoBehaviour, ScriptableObject and their bases are never listed, and don't make it false.
   */
  readonly isComplete: boolean;
  /** The fields that Unity saves, in its order: those of the furthest base first. */
  readonly fields: readonly FieldSchema[];
  /** Its own methods, then those of its bases. A property's setter is there as `set_Name`. */
  readonly methods: readonly MethodSchema[];
  /** Empty unless it is an enum. */
  readonly enumMembers: readonly EnumMember[];
  /** It is an enum with `[Flags]`. */
  readonly isFlags: boolean;
  /** What `[RequireComponent]` asks for, on it and on its bases. */
  readonly requiredComponents: readonly NamedType[];
  /** The furthest class, of it and its bases, that has `[DisallowMultipleComponent]`. An object may have one of those. */
  readonly disallowsMultiple: TypeSchema | undefined;
}

/** A type as code names it. */
export interface NamedType {
  /** The short name, or a keyword such as `int`. An array or a generic type is spelled out: `List<Item>`. */
  readonly name: string;
  /** Undefined for a keyword, and for a type that the catalog doesn't have. */
  readonly schema: TypeSchema | undefined;
}

export interface FieldSchema {
  /** The key in a saved file. With `[field: SerializeField]` it is `<Speed>k__BackingField`. */
  readonly name: string;
  /** The name in code. It differs from `name` only for a property. */
  readonly memberName: string;
  readonly type: FieldType;
  /** From `[FormerlySerializedAs]`. Unity still reads these keys. */
  readonly formerNames: readonly string[];
  /** False when Unity may not save it: its `#if` can be off in the Editor, its type is unknown, or it is a private SyncVar. */
  readonly isCertain: boolean;
  /** It has `[HideInInspector]`. */
  readonly isHidden: boolean;
  /** Undefined when the declaration has no initialiser. A constructor or `Reset` may still set the field. */
  readonly initializer: Initializer | undefined;
  /** The full name of the class that declares it. */
  readonly declaredBy: string;
  readonly path: string;
  readonly line: number;
}

export interface Initializer {
  /** As it is written, such as `Vector3.one`. A long one is cut. */
  readonly text: string;
  /**
   * The value of a literal, of a constant that is one, or of an enum's member. It is null for `null`, `default`, and a
   * `new` with no arguments or items. It is undefined when only running the code would tell.
   */
  readonly value: string | number | boolean | null | undefined;
}

export const primitiveNames = [
  "bool",
  "byte",
  "sbyte",
  "short",
  "ushort",
  "int",
  "uint",
  "long",
  "ulong",
  "float",
  "double",
  "char",
  "string",
] as const;
export type PrimitiveName = (typeof primitiveNames)[number];

export type FieldType =
  | { readonly kind: "primitive"; readonly name: PrimitiveName }
  | { readonly kind: "enum"; readonly name: string; readonly schema: TypeSchema }
  /** A reference to a `UnityEngine.Object`. */
  | { readonly kind: "reference"; readonly name: string; readonly schema: TypeSchema }
  /** One of Unity's value types, such as `Vector3`, `Color`, `LayerMask` or `AnimationCurve`. */
  | { readonly kind: "builtIn"; readonly name: string }
  /** A `UnityEvent` or a subclass of one, with the types of the arguments that it passes. */
  | { readonly kind: "event"; readonly name: string; readonly parameters: readonly NamedType[] }
  /** A `[Serializable]` class or struct, saved in place. Its type arguments are filled in. It may hold itself. */
  | { readonly kind: "nested"; readonly name: string; readonly schema: TypeSchema }
  /** An array or a `List<T>`. */
  | { readonly kind: "list"; readonly name: string; readonly element: FieldType }
  /** A field with `[SerializeReference]`. Its value's class is named in the file's `references`. */
  | { readonly kind: "managed"; readonly name: string; readonly schema: TypeSchema | undefined }
  /** Not in the catalog, or derived from a class that isn't. `schema` has what is known. */
  | { readonly kind: "unknown"; readonly name: string; readonly schema: TypeSchema | undefined };

export interface MethodSchema {
  readonly name: string;
  readonly parameters: readonly NamedType[];
  /** As it is written, such as `void` or `IEnumerator`. */
  readonly returns: string;
  readonly visibility: "public" | "internal" | "protected" | "private";
  readonly isStatic: boolean;
  /** The full name of the class that declares it. */
  readonly declaredBy: string;
  readonly path: string;
  readonly line: number;
}

export interface EnumMember {
  readonly name: string;
  /** Undefined when the syntax doesn't show it, or when it is too large for a number. */
  readonly value: number | undefined;
}

/** Whether `type` is the class or interface with this full name, or has it as a base. Undefined when nobody can tell. */
export function derivesFrom(type: TypeSchema, fullName: string): boolean | undefined {
  if ([type, ...type.bases, ...type.interfaces].some((known) => known.fullName === fullName)) return true;
  return type.unknownBase === undefined ? false : undefined;
}

/** The field that Unity reads this saved key into, under its present name or a former one. */
export function fieldOfKey(type: TypeSchema, key: string): FieldSchema | undefined {
  return (
    type.fields.find(({ name }) => name === key) ?? type.fields.find(({ formerNames }) => formerNames.includes(key))
  );
}
