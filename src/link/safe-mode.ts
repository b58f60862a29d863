const entered = "Safe Mode: Only loading a subset of assemblies";
/** Unity leaves Safe Mode once the scripts compile, or when a person tells it to. It then opens a scene. */
const left = /^(?:\*\*\* Tundra build success|Loaded scene |Opening scene )|Exiting safe mode/im;

/**
 * Whether an Editor's log says that it is in Safe Mode. Compile errors alone don't, since a person can ignore them at
 * the start, and any Editor can get some later. Such an Editor has scenes open, which may have unsaved changes.
 */
export function endsInSafeMode(log: Buffer): boolean {
  const at = log.lastIndexOf(entered);
  return at >= 0 && !left.test(log.toString("utf8", at));
}
