import { asGuid } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { showName } from "../../common/show-name.ts";
import { inheritedMethods } from "../../project/check/check-listeners.ts";
import { unityKeys } from "../../project/check/check-values.ts";
import type { AssetIndex } from "../../project/index/asset-index.ts";
import { classNamed } from "../../project/references/field-uses.ts";
import { fieldOfKey, type TypeCatalog, type TypeSchema } from "../../scene/type-catalog.ts";
import type { MigrateArgs } from "./results.ts";

/** A rename that the code confirms. A serialized property with a setter is both a field and a method. */
export interface Rename {
  types: TypeCatalog;
  owner: TypeSchema;
  from: string;
  to: string;
  field?: FieldRename;
  method?: MethodRename;
  warnings: string[];
}

export interface FieldRename {
  /** The old member may have been a field or a property, and each has its own key. */
  oldKeys: string[];
  newKey: string;
}

/** The names as they are saved, so a setter's start with `set_`. */
export interface MethodRename {
  oldName: string;
  newName: string;
}

const memberName = /^(?:[\p{L}_][\p{L}\p{M}\p{N}_]*|<[\p{L}\p{M}\p{N}_]+>k__BackingField)$/u;

export function resolveRename(index: AssetIndex, types: TypeCatalog, { script, from, to }: MigrateArgs): Rename {
  const malformed = [from, to].find((name) => !memberName.test(name));
  if (malformed !== undefined) {
    throw new ScenewardError("INVALID_ARGUMENT", `${showName(malformed)} is not the name of a field or a method.`, {
      next: "Give the bare name. For a field of a [Serializable] class or struct, give that type as script.",
    });
  }
  if (from === to) throw new ScenewardError("INVALID_ARGUMENT", "from and to are the same name.");
  const owner = classOf(index, types, script);
  const field = owner.fields.find((it) => it.name === to || it.memberName === to);
  const method = owner.methods.find(({ name }) => name === to || name === `set_${to}`);
  const declared = field ?? method;
  if (!declared) {
    const names = [...owner.fields.map((it) => it.memberName), ...owner.methods.map(({ name }) => name)];
    throw new ScenewardError("INVALID_ARGUMENT", `${owner.name} has no serialized field and no method ${to}.`, {
      next: "Rename it in the script first. For a member of another class in that file, give the class as script.",
      candidates: [...new Set(names)].slice(0, 20),
    });
  }
  const rename: Rename = { types, owner, from, to, warnings: [] };
  if (field) {
    const oldKeys = [from, `<${from}>k__BackingField`].filter((key) => key !== field.name);
    // The new field may list the old name in [FormerlySerializedAs], which the migration makes needless.
    const isTaken = (key: string): boolean => unityKeys.has(key) || (fieldOfKey(owner, key) ?? field) !== field;
    if (from === field.name || oldKeys.some(isTaken)) throw stillThere(owner, `a serialized field ${from}`);
    rename.field = { oldKeys, newKey: field.name };
  }
  if (method) {
    const oldName = method.name === to ? from : `set_${from}`;
    const isTaken = inheritedMethods.has(oldName) || owner.methods.some(({ name }) => name === oldName);
    if (!isTaken) rename.method = { oldName, newName: method.name };
    else if (!field) throw stillThere(owner, `a method ${oldName}`);
  }
  if (declared.declaredBy !== owner.fullName) {
    rename.warnings.push(
      `${to} is declared by ${declared.declaredBy}. Give that class as script to reach its other subclasses too.`,
    );
  }
  if (!owner.isComplete) {
    rename.warnings.push(`Not all of ${owner.name}'s source could be read, so it may still have a member ${from}.`);
  }
  return rename;
}

/** Whether `type` is the renamed class or derives from it. Undefined when its bases are not all known. */
export function isOwner({ owner }: Rename, type: TypeSchema): boolean | undefined {
  // A generic class has a schema for each set of type arguments, and two assemblies may each have a class of one name.
  const isSame = ({ fullName, isGeneric, paths }: TypeSchema): boolean =>
    fullName === owner.fullName && isGeneric === owner.isGeneric && paths[0] === owner.paths[0];
  if ([type, ...type.bases, ...type.interfaces].some(isSame)) return true;
  return type.unknownBase === undefined ? false : undefined;
}

function classOf(index: AssetIndex, types: TypeCatalog, script: string): TypeSchema {
  const guid = asGuid(script);
  if (!guid && !/\.cs$|[/\\]/i.test(script)) {
    if (types.findAll(script).length > 0) return classNamed(script, types);
    throw new ScenewardError("INVALID_ARGUMENT", `No script on disk declares ${showName(script)}.`, {
      next: "Give the script's path, or the class's name as the code has it now.",
    });
  }
  const path = (guid && index.pathOf(guid)) || index.resolve(script, [".cs"]);
  const declared = types.declaredIn(path);
  const found = types.ofScript(index.guidOf(path) ?? "") ?? (declared.length === 1 ? declared[0] : undefined);
  if (found) return found;
  if (declared.length === 0) throw new ScenewardError("INVALID_ARGUMENT", `No class could be read from ${path}.`);
  throw new ScenewardError("AMBIGUOUS", `${path} declares several types.`, {
    candidates: declared.map(({ fullName }) => fullName),
  });
}

function stillThere(owner: TypeSchema, what: string): ScenewardError {
  return new ScenewardError("INVALID_ARGUMENT", `${owner.name} still has ${what}, so the saved data may be its own.`, {
    next: "Rename it in the script first. To swap two names, go through a third.",
  });
}
