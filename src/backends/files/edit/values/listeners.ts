/* A UnityEvent's persistent calls, as a list of {target, method, argument}. */
import { readScriptLayout } from "../../../../compiler/assembly-definitions.ts";
import type { AssetCatalog } from "../../../../project/asset-catalog.ts";
import { type GivenValue, givenKinds, parseFields } from "../../../../scene/given-value.ts";
import { argumentFields } from "../../../../scene/property-json.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import type { NamedType, TypeCatalog } from "../../../../scene/type-catalog.ts";
import { isA, schemaOf, whichOf } from "../find-object.ts";
import { misfit, type Slot } from "./find-field.ts";
import type { Referent } from "./references.ts";
import { unityMethods } from "./unity-classes.ts";

/** PersistentListenerMode. */
const modes = { event: 0, void: 1, object: 2, int: 3, float: 4, string: 5, bool: 6 } as const;
type Mode = keyof typeof modes;

/** UnityEventCallState.RuntimeOnly, which the Inspector gives a new listener. */
const runtimeOnly = 2;

interface Method {
  name: string;
  parameters: readonly NamedType[];
  /** The class that declares it, with its assembly. */
  owner(): string;
}

export interface GivenListener {
  target: GivenValue;
  method: string;
  argument?: GivenValue;
}

export function parseListener(event: Slot, { fields = [] }: GivenValue): GivenListener {
  const { target, method, argument, ...others } = Object.fromEntries(fields.map(({ key, value }) => [key, value]));
  if (!target?.reference || !method || Object.keys(others).length > 0) throw misfit(event, "NEEDS_LISTENERS");
  return { target, method: method.text ?? "", argument };
}

export interface BoundListener {
  target: Referent;
  /** The call's other fields, as values to write. */
  values: ReturnType<typeof parseFields>;
  /** Where its argument goes, and the type of one that is an object. */
  argument?: { field: string; type: string };
}

/** Finds the one of `targets` that has the method. A GameObject stands for its components too, unless it has it itself. */
export function bindListener(
  event: Slot,
  { target: given, method: name, argument }: GivenListener,
  targets: readonly Referent[],
  { types, catalog }: { types: TypeCatalog | undefined; catalog: AssetCatalog },
): BoundListener {
  const passes = event.shape.kind === "struct" ? event.shape.passes : undefined;
  const bound = targets.flatMap((target) => {
    const methods = methodsOf(target, types, catalog).filter((one) => one.name === name || one.name === `set_${name}`);
    const [found] = modesFor(argument).flatMap((mode) => {
      const method = methods.find((one) => takes(one, mode, passes));
      return method ? { target, method, mode } : [];
    });
    return found ?? [];
  });
  const [first] = bound;
  const fields = { holder: targets[0]?.part?.owner?.name ?? given.text ?? "", method: name };
  if (!first) {
    const isUnlisted = (target: Referent): boolean => !schemaOf(target, types)?.isComplete;
    // On a GameObject with scripts, a name that none of them has is far more often a slip than a method of Unity's.
    const suspects = targets.length > 1 ? targets.filter(({ scriptGuid }) => scriptGuid) : targets;
    const unlisted = suspects.find((target) => target.type !== "GameObject" && isUnlisted(target));
    const candidates = targets.flatMap((target) => methodsOf(target, types, catalog).map((one) => one.name));
    if (unlisted && !candidates.includes(name))
      throw needsUnity(`Files don't show whether ${unlisted.type} has a method ${name}.`);
    throw new Refusal("INVALID_ARGUMENT", "NO_SUCH_METHOD", { ...fields, property: event.path }, { candidates });
  }
  if (bound.length > 1 && first.target.type !== "GameObject") {
    throw new Refusal("AMBIGUOUS", "SEVERAL_METHODS", fields, {
      candidates: bound.map(({ target }) => whichOf(target, targets)),
    });
  }
  const { target, method, mode } = first;
  const parameter = mode === "object" ? method.parameters[0] : undefined;
  const values = parseFields({
    m_TargetAssemblyTypeName: method.owner(),
    m_MethodName: method.name,
    m_Mode: modes[mode],
    "m_Arguments.m_ObjectArgumentAssemblyTypeName": qualifiedName(
      parameter ?? { name: "Object", schema: undefined },
      catalog,
    ),
    m_CallState: runtimeOnly,
  });
  const field = argumentFields[modes[mode]];
  return { target, values, argument: field ? { field, type: parameter?.name ?? "" } : undefined };
}

function modesFor(argument: GivenValue | undefined): Mode[] {
  if (!argument) return ["event", "void"];
  if (argument.kind === givenKinds.flag) return ["bool"];
  if (argument.kind === givenKinds.number) return argument.whole ? ["int", "float"] : ["float"];
  return argument.kind === givenKinds.text ? ["string", "object"] : ["object"];
}

function takes({ parameters }: Method, mode: Mode, passes: readonly NamedType[] = []): boolean {
  const names = parameters.map(({ name }) => name).join();
  if (mode === "event") return passes.length > 0 && names === passes.map(({ name }) => name).join();
  if (mode !== "object") return names === (mode === "void" ? "" : mode);
  const schema = parameters.length === 1 ? parameters[0]?.schema : undefined;
  return schema !== undefined && [schema, ...schema.bases].some(({ fullName }) => fullName === "UnityEngine.Object");
}

function methodsOf(target: Referent, types: TypeCatalog | undefined, catalog: AssetCatalog): Method[] {
  const schema = schemaOf(target, types);
  const declared = (schema?.methods ?? [])
    .filter(({ visibility, isStatic, returns }) => visibility === "public" && !isStatic && returns === "void")
    .map(({ name, parameters, declaredBy }) => {
      const owner = [schema, ...(schema?.bases ?? [])].find((one) => one?.fullName === declaredBy);
      return { name, parameters, owner: () => qualifiedName({ name: declaredBy, schema: owner }, catalog) };
    });
  const unitys = Object.entries(unityMethods)
    .filter(([owner]) => isA(target, owner.split(",")[0] ?? "", types))
    .flatMap(([owner, list]) =>
      list.split(" ").map((signature) => {
        const [name = "", type] = signature.split(/[()]/);
        return {
          name,
          parameters: type ? [{ name: type, schema: types?.ofUnityClass(type) }] : [],
          owner: () => owner,
        };
      }),
    );
  return [...declared, ...unitys];
}

/** As Unity records a type: `Game.Outer+Inner, Assembly`. */
function qualifiedName({ name, schema }: NamedType, catalog: AssetCatalog): string {
  const file = schema?.origin === "script" ? catalog.fileOf(schema.paths[0] ?? "") : undefined;
  if (!schema || !file) {
    const fullName = schema?.fullName ?? `UnityEngine.${name}`;
    return `${fullName}, ${/^UnityEngine\.(UI|EventSystems)\./.test(fullName) ? "UnityEngine.UI" : fullName.startsWith("TMPro.") ? "Unity.TextMeshPro" : "UnityEngine"}`;
  }
  const prefix = schema.namespace && `${schema.namespace}.`;
  const assembly = [...readScriptLayout(catalog).sources].find(([, files]) => files.includes(file))?.[0];
  return `${prefix}${schema.fullName.slice(prefix.length).replaceAll(".", "+")}, ${assembly ?? "Assembly-CSharp"}`;
}
