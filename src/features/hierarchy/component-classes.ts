import { detached } from "../../formats/yaml/nodes.ts";
import { type Component, GameObject } from "../../project/scene/parts.ts";
import { unityTypes } from "../../project/scripts/unity-types.ts";
import { isOfType } from "../../scene/inspection.ts";
import { missingScript, type SceneObject } from "../../scene/scene-listing.ts";
import { derivesFrom, type TypeCatalog, type TypeSchema } from "../../scene/type-catalog.ts";

/** What a search knows of a component's class. */
export interface ComponentClass {
  /** As answers show it. */
  readonly name: string;
  /** The full names of the class, its bases and its interfaces, in lower case. */
  readonly fullNames: readonly string[];
  /** Names among those whose namespace is not known. */
  readonly shortNames: readonly string[];
  /** What files don't tell. */
  readonly unknown?: "name" | "bases";
  readonly schema?: TypeSchema;
}

/** Whether the class is, derives from or implements `wanted`. A namespace counts wherever it is known. */
export function isA({ name, fullNames, shortNames }: ComponentClass, wanted: string): boolean {
  const typed = wanted.trim().toLowerCase().replaceAll("+", ".");
  return (
    name.toLowerCase() === typed ||
    fullNames.some((fullName) => fullName === typed || fullName.endsWith(`.${typed}`)) ||
    shortNames.some((shortName) => isOfType(shortName, typed))
  );
}

/** False for a built-in class from which no script can derive, so that a search for it needs no script index. */
export function mayBeAScript(wanted: string): boolean {
  const type = unityTypes.get(wanted.trim().replace(/^UnityEngine\./, ""));
  const monoBehaviour = "UnityEngine.MonoBehaviour";
  const isAbove = type && unityTypes.get("MonoBehaviour")?.bases.includes(type);
  return (
    !type ||
    isAbove ||
    derivesFrom(type, monoBehaviour) !== false ||
    derivesFrom(type, "UnityEngine.Component") === false
  );
}

/** Tells the classes of an object's components. The Editor's listing has them; for files they come from `types`. */
export class ComponentClasses {
  readonly #known = new Map<unknown, ComponentClass>();

  constructor(readonly types: TypeCatalog | undefined) {}

  of(object: SceneObject): ComponentClass[] {
    if (object instanceof GameObject) return object.originals.map((component) => this.#ofComponent(component));
    return object.components.map((name, at) => {
      const lineage = object.lineages?.[at] ?? [];
      return this.#cached(lineage, () => ({ name, fullNames: lineage.map(lowerCase), shortNames: [] }));
    });
  }

  #ofComponent({ typeName, script, document }: Component): ComponentClass {
    const { types } = this;
    const attached = script?.guid ? types?.ofScript(script.guid) : undefined;
    const recorded = script && !attached ? document?.lineOf("m_EditorClassIdentifier") : undefined;
    return this.#cached(`${typeName} ${script?.guid} ${recorded}`, () => {
      const name = detached(typeName);
      // Unity writes `Assembly::Namespace.Class`, or `Assembly:Namespace:Class` for a class with no file of its own.
      const recordedName = recorded?.replace(/^[^:]*:+/, "").replace(":", ".");
      const declared = attached ?? (recordedName ? types?.find(recordedName) : undefined);
      const builtIn = unityTypes.get(name);
      // A script that only shares its name with one of Unity's classes is not that class.
      const schema = declared ?? (script && !mayBeAScript(name) ? undefined : builtIn);
      if (schema) return classOf(name, schema);
      const bases = unityTypes.get(script ? "MonoBehaviour" : "Component");
      const fullNames = bases && name !== missingScript ? classOf(name, bases).fullNames : [];
      if (name === missingScript) return { name, fullNames, shortNames: [] };
      if (name.startsWith("script:")) return { name, fullNames, shortNames: [], unknown: "name" };
      const unknown = script ? "bases" : undefined;
      return recordedName?.endsWith(name)
        ? { name, fullNames: [lowerCase(recordedName), ...fullNames], shortNames: [], unknown }
        : { name, fullNames, shortNames: [name], unknown };
    });
  }

  #cached(key: unknown, make: () => ComponentClass): ComponentClass {
    const known = this.#known.get(key) ?? make();
    this.#known.set(key, known);
    return known;
  }
}

function classOf(name: string, schema: TypeSchema): ComponentClass {
  const { unknownBase, bases, interfaces } = schema;
  // Whatever its unknown base is, a script on an object is a MonoBehaviour.
  const monoBehaviour = unknownBase === undefined ? undefined : unityTypes.get("MonoBehaviour");
  const lineage = [schema, ...bases, ...interfaces, ...(monoBehaviour ? [monoBehaviour, ...monoBehaviour.bases] : [])];
  const fullNames = lineage.map(({ fullName }) => lowerCase(fullName));
  return unknownBase === undefined
    ? { name, schema, fullNames, shortNames: [] }
    : { name, schema, fullNames, shortNames: [unknownBase], unknown: "bases" };
}

function lowerCase(text: string): string {
  return text.toLowerCase();
}
