import { chooseSource } from "../../backends/choose.ts";
import { needsFiles } from "../../backends/choose-edits.ts";
import { defineChange, defineRead } from "../../backends/context.ts";
import { NotRun } from "../../common/delivery.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import {
  type ChangedPackages,
  hasExplicitVersion,
  lockPath,
  manifestPath,
  type PackageChange,
  prepareManifestEdit,
} from "./edit-manifest.ts";
import { namesOwnPackage } from "./own-package.ts";
import { type ListedPackage, listPackagesFromFiles } from "./package-list.ts";

const needsVersion = "This needs the Editor. With none, give each package as NAME@VERSION.";

function byName(packages: ListedPackage[]): ListedPackage[] {
  return packages
    .map(({ name, version, source, direct }) => ({ name, version, source, direct }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function throwWithHint(error: unknown): never {
  if (!(error instanceof NotRun) || error.code !== "NO_EDITOR") throw error;
  throw new NotRun(new ScenewardError(error.code, error.reason.message, { next: needsVersion }));
}

export const listPackages = defineRead({
  name: "list_packages",
  run: (_: undefined, context) =>
    chooseSource(context, {
      editor: async (editor) => ({ packages: byName((await editor.read("listPackages", {})).packages) }),
      files: async () => ({ packages: byName(listPackagesFromFiles(context.folders.root)) }),
    }),
});

export const changePackages = defineChange({
  name: "change_packages",
  hazard: "danger",
  durability: "ledger",
  async prepare({ add, remove }: PackageChange, context): Promise<PreparedChange<ChangedPackages>> {
    const { admit, editor, folders } = context;
    if ([...add, ...remove].some((id) => namesOwnPackage(id, folders.root))) {
      throw new ScenewardError("DENIED", "No tool may change Sceneward's own package.", {
        next: "Leave that to the user.",
      });
    }
    await admit({ paths: [manifestPath, lockPath] });
    const hasNoEditor = await needsFiles(context);
    if (hasNoEditor && add.every(hasExplicitVersion)) return prepareManifestEdit({ add, remove }, context);
    return {
      async preview() {
        if (hasNoEditor)
          throw new ScenewardError("NO_EDITOR", "Only the Editor can choose a version.", { next: needsVersion });
        return {
          changes: [...add.map((id) => `Add the package ${id}`), ...remove.map((id) => `Remove the package ${id}`)],
          unchecked: "Whether the Package Manager can resolve them, what they depend on, and what their scripts do.",
        };
      },
      async apply() {
        const { added, removed, compileError } = await editor
          .change("changePackages", { add, remove })
          .catch(throwWithHint);
        return {
          success: compileError === "",
          added: byName(added),
          removed: byName(removed),
          compileError: compileError || undefined,
          source: "editor",
        };
      },
    };
  },
  target: ({ add, remove }) => [...add, ...remove].join(", "),
});
