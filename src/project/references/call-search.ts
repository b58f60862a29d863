import { extensionOf, stemOf } from "../../common/asset-path.ts";
import type { TypeCatalog, TypeSchema } from "../../scene/type-catalog.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { describeFileObject } from "../scene/describe.ts";
import { scriptName } from "../scene/script-names.ts";
import type { EventCall } from "./file-facts.ts";
import type { ScannedFile } from "./reference-index.ts";

export interface FoundCall {
  file: ScannedFile;
  call: EventCall;
}

export interface CallQuery {
  asset?: string;
  guid?: string;
  method?: string;
  /** Given when the asset is a script. */
  types?: TypeCatalog;
}

export function findCalls(files: readonly ScannedFile[], query: CallQuery): FoundCall[] {
  const method = query.method?.toLowerCase();
  // A property's setter is stored under this name.
  const names = method === undefined ? undefined : [method, `set_${method}`];
  const belongs = callTest(query);
  const found: FoundCall[] = [];
  for (const file of files) {
    for (const call of file.facts.calls) {
      if ((!names || names.includes(call.method.toLowerCase())) && belongs(call)) found.push({ file, call });
    }
  }
  return found;
}

/** A call belongs to the script of the component that it targets, and to the script that declares its method. */
function callTest({ asset, guid, types }: CallQuery): (call: EventCall) => boolean {
  if (!guid) return () => true;
  if (!types || !asset || extensionOf(asset) !== ".cs") return ({ target }) => target === guid;
  const classes = types.declaredIn(asset);
  const classNames = new Set([stemOf(asset), ...classes.map(({ name }) => name)]);
  const declared = new Set(
    classes.flatMap(({ methods }) => methods.flatMap(({ name, path }) => (path === asset ? name : []))),
  );
  const isOneOfThem = (type: TypeSchema): boolean => [type, ...type.bases].some((each) => classes.includes(each));
  return ({ kind, method, target, targetClass }) => {
    if (target === guid) return true;
    if (kind === "animation") return declared.has(method);
    // The class that a listener records stays as it was when the class is renamed or the target is replaced.
    const real = target && classes.length > 0 ? types.ofScript(target) : undefined;
    const isRecorded = classNames.has(targetClass ?? "");
    if (real && isOneOfThem(real)) return isRecorded || declared.has(method);
    return isRecorded && (!real || real.unknownBase !== undefined);
  };
}

/** The class of the object that is called. Only when the files don't show that is it the one that the listener records. */
export function calledClass(index: AssetIndex, call: EventCall, types: TypeCatalog | undefined): string | undefined {
  const { target, targetId, targetClass } = call;
  if (!target) return targetClass;
  const path = index.pathOf(target);
  if (targetId) return (path && describeFileObject(index, path, targetId)?.type) ?? targetClass;
  const name = types?.ofScript(target)?.name ?? scriptName(index, { fileId: "0", guid: target });
  return name.startsWith("script:") || name.startsWith("(") ? (targetClass ?? name) : name;
}
