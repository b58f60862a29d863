import { chooseSource } from "../../backends/choose.ts";
import { defineChange, defineRead } from "../../backends/context.ts";
import { ScenewardError } from "../../common/errors.ts";
import { namesOwnPackage } from "./own-package.ts";
import { type ListedPackage, listPackagesFromFiles } from "./package-list.ts";

const packageFiles = ["Packages/manifest.json", "Packages/packages-lock.json"];

function byName(packages: ListedPackage[]): ListedPackage[] {
  return packages
    .map(({ name, version, source, direct }) => ({ name, version, source, direct }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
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
  async prepare({ add, remove }: { add: string[]; remove: string[] }, { admit, editor, folders }) {
    if ([...add, ...remove].some((id) => namesOwnPackage(id, folders.root))) {
      throw new ScenewardError("DENIED", "No tool may change Sceneward's own package.", {
        next: "Leave that to the user.",
      });
    }
    await admit({ paths: packageFiles });
    return {
      preview: async () => ({
        changes: [...add.map((id) => `Add the package ${id}`), ...remove.map((id) => `Remove the package ${id}`)],
        unchecked: "Whether the Package Manager can resolve them, what they depend on, and what their scripts do.",
      }),
      async apply() {
        const { added, removed, compileError } = await editor.change("changePackages", { add, remove });
        return {
          success: compileError === "",
          added: byName(added),
          removed: byName(removed),
          compileError: compileError || undefined,
        };
      },
    };
  },
  target: ({ add, remove }) => [...add, ...remove].join(", "),
});
