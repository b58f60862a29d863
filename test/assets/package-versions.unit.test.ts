import { basename } from "node:path";
import { expect, test } from "vitest";
import { listPackagesFromFiles } from "../../src/features/packages/package-list.ts";
import { PackageLayout } from "../../src/project/index/package-layout.ts";
import { makeProject, writeFiles } from "../support/project.ts";

const name = "com.unity.test-framework";

/** The version that is listed, and the folder of the cache that is read. */
function resolved({ asked, locked, cached = ["1.1.33", "1.4.6"], manifest = {}, files = {} }) {
  const root = makeProject();
  const lock = { [name]: { version: locked, depth: 0, source: "registry" } };
  writeFiles(root, {
    "Packages/manifest.json": JSON.stringify({ dependencies: { [name]: asked }, ...manifest }),
    "Packages/packages-lock.json": JSON.stringify({ dependencies: lock }),
    ...files,
  });
  for (const copy of cached) writeFiles(root, { [`Library/PackageCache/${name}@${copy}/package.json`]: "{}" });
  const mount = new PackageLayout(root).mounts.find(({ path }) => path === `Packages/${name}`);
  return [listPackagesFromFiles(root).find((one) => one.name === name).version, basename(mount.folder).split("@")[1]];
}

test.each([
  ["the lock file's, when another package needs it", { asked: "1.1.33", locked: "1.4.6" }, "1.4.6"],
  ["the manifest's, when the lock file is behind", { asked: "1.4.6", locked: "1.1.33" }, "1.4.6"],
  ["the manifest's, when pinned", { asked: "1.1.33", locked: "1.4.6", manifest: { pinnedPackages: [name] } }, "1.1.33"],
  [
    "the manifest's, when the lock file is off",
    { asked: "1.1.33", locked: "1.4.6", manifest: { enableLockFile: false } },
    "1.1.33",
  ],
])("a package's version is %s", (_, project, version) => {
  expect(resolved(project)).toEqual([version, version]);
});

test.each(["0a1b2c3d4e5f", "ffeeddccbbaa"])("of copies named by fingerprint, Unity's own record picks %s", (copy) => {
  const outputs = { [`${name}@1.4.6`]: { name, resolvedPath: `C:\\Game\\Library\\PackageCache\\${name}@${copy}` } };
  const files = { "Library/PackageManager/projectResolution.json": JSON.stringify({ outputs }) };
  const cached = ["0a1b2c3d4e5f", "ffeeddccbbaa"];
  expect(resolved({ asked: "1.4.6", locked: "1.4.6", cached, files })).toEqual(["1.4.6", copy]);
});
