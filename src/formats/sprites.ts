import { child, entriesOf, itemsOf, textOf, type YamlNode } from "./yaml/index.ts";
import { listedObjects } from "./yaml/meta.ts";

export interface Sprite {
  name: string;
  /** Undefined when the `.meta` doesn't record it. */
  fileId: string | undefined;
}

const spriteClass = 213;
const loneSpriteFileId = "21300000";
const spriteTextureType = "8";
/** Before Unity 5.5 this type, Advanced, could make sprites too. */
const advancedTextureType = "5";
const spriteMode = { none: "0", multiple: "2" };

/** The sprites that a TextureImporter with these settings makes. A lone sprite has its file's name. */
export function spritesOf(importer: YamlNode | undefined, fileName: string): Sprite[] {
  const type = textOf(child(importer, "textureType"));
  const mode = textOf(child(importer, "spriteMode")) ?? spriteMode.none;
  const isOld = child(importer, "textureShape") === undefined;
  if (mode === spriteMode.none || !(type === spriteTextureType || (isOld && type === advancedTextureType))) return [];
  if (mode !== spriteMode.multiple) return [{ name: fileName, fileId: loneSpriteFileId }];

  const listed = listedObjects(importer).filter(({ classId }) => classId === spriteClass);
  const byName = new Map<string, string | undefined>([
    ...entriesOf(child(importer, "spriteSheet", "nameFileIdTable")).map(
      ({ key, value }) => [key, textOf(value)] as const,
    ),
    ...listed.map(({ name, fileId }) => [name, fileId] as const),
  ]);
  return itemsOf(child(importer, "spriteSheet", "sprites")).map((sprite) => {
    const name = textOf(child(sprite, "name")) ?? "";
    const ids = [textOf(child(sprite, "internalID")), byName.get(name)];
    return { name, fileId: ids.find((id) => id && /^-?[1-9]\d*$/.test(id)) };
  });
}
