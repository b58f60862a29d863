import type { FindingKind } from "../../project/asset-results.ts";

const restore =
  "for an asset that a commit deleted, run `git restore --source=COMMIT^ -- PATH PATH.meta` in the project; " +
  "for one that is in HEAD, use `--source=HEAD`. If an absent package has the GUID, write_baseline lists it.";

/** What each kind means, and how to mend it. A test applies every cure and checks again. */
export const kindNotes: Record<FindingKind, { title: string; cure?: string }> = {
  mergeConflict: { title: "A file is unmerged, or has merge-conflict markers" },
  lfsPointer: { title: "A Git LFS pointer stands in place of a file" },
  unreadable: { title: "A file can't be read" },
  duplicateGuid: {
    title: "Two assets have one GUID",
    cure: "give the copy's .meta 32 other hex digits as its guid. References stay with the asset that keeps the old one.",
  },
  missingScript: { title: "A component's script is missing", cure: restore },
  brokenReference: { title: "A reference leads to no asset or object", cure: restore },
  missingMeta: {
    title: "An asset has no .meta",
    cure: "if Git has the .meta, `git restore -- PATH.meta` keeps the references to it; else Unity writes one when it next opens the project, or at import_assets.",
  },
  orphanedMeta: {
    title: "A .meta has no asset",
    cure: "if its asset is spelled otherwise, rename the asset with move_asset, which keeps the GUID. If the asset was lost, get it back, as with `git restore -- PATH`. Only if it is gone for good, remove the .meta with delete_assets.",
  },
  deadListener: {
    title: "A UnityEvent's listener calls nothing",
    cure: "if the method was renamed, migrate_member carries its calls over. Else give the class that method again, or set the listener's target and method with set_properties.",
  },
  deadAnimationEvent: {
    title: "An animation event has no receiver",
    cure: "if the method was renamed, migrate_member carries its calls over. Else give a script on the animated object that method, or change the event's functionName.",
  },
  undefinedTag: {
    title: "An object has a tag that the project doesn't define",
    cure: "add the tag to `tags` in ProjectSettings/TagManager.asset with set_properties.",
  },
  staleBuildScene: {
    title: "The build settings name a scene by a path that it doesn't have",
    cure: "set that path in ProjectSettings/EditorBuildSettings.asset with set_properties, or remove the entry.",
  },
  orphanedValue: {
    title: "A saved value or an override has no field",
    cure: 'if the field was renamed, run migrate_member or put [FormerlySerializedAs("OLD_NAME")] on it, before Unity saves these files again.',
  },
  orphanedOverride: { title: "A prefab instance overrides an object that its prefab no longer has" },
};
