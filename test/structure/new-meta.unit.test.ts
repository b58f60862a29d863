import { expect, test } from "vitest";
import { newMeta } from "../../src/project/files/new-meta.ts";

const ending = "  userData: \n  assetBundleName: \n  assetBundleVariant: \n";

test.each([
  ["Assets/Door.prefab", false, `PrefabImporter:\n  externalObjects: {}\n${ending}`],
  ["Assets/Gold.mat", false, `NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 2100000\n${ending}`],
  ["Assets/Old.prefab", true, `folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n${ending}`],
  ["Assets/Sky.png", false, ""],
])("the .meta of %s has a new GUID and its importer", (path, isFolder, rest) => {
  const { guid, bytes } = newMeta(path, { isFolder });
  expect(guid).toMatch(/^[0-9a-f]{32}$/);
  expect(newMeta(path).guid).not.toBe(guid);
  expect(bytes.toString()).toBe(`fileFormatVersion: 2\nguid: ${guid}\n${rest}`);
});
