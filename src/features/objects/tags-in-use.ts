/* Unity lets a tag or layer be replaced while objects and code still use it, and says nothing. */
import type { ProjectContext } from "../../backends/context.ts";
import { tagManagerPath } from "../../backends/files/edit/project-settings.ts";
import { EditSession } from "../../backends/files/edit/session.ts";
import { setProperties } from "../../backends/files/edit/set-properties.ts";
import { EditSite } from "../../backends/files/edit/site.ts";
import { foldCase, nameOf } from "../../common/asset-path.ts";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import { someNames } from "../../common/more-lines.ts";
import { ReferenceIndex } from "../../project/references/reference-index.ts";
import { layerUses, tagUses } from "../../project/references/tag-and-layer-uses.ts";
import { type FindInText, searchText } from "../../project/references/text-search.ts";
import { scriptsMentioning } from "../../project/scripts/code-search.ts";
import { ScriptIndex } from "../../project/scripts/script-index.ts";
import type { ParsedEdit } from "../../scene/scene-edit.ts";

/** A tag or a layer's name that an edit takes away. */
interface Lost {
  name: string;
  /** What becomes of it, as the start of a sentence. */
  fate: string;
  find: FindInText;
}

/**
 * Call it before the edits are made. The function that it returns gives each edit's warnings, by what the saved files
 * and the scripts use at that time.
 */
export async function watchTagsAndLayers(
  edits: readonly ParsedEdit[],
  context: ProjectContext,
): Promise<() => Promise<string[][]>> {
  if (!edits.some(setsTagManager)) return async () => [];
  // Either back end saves this file at once, so trying the edits on a copy of it tells what both will do.
  const session = new EditSession(await context.assets(), () => context.types());
  const losses: Lost[][] = [];
  for (const edit of edits) losses.push(setsTagManager(edit) ? await lostBy(edit, session) : []);
  return async () => {
    const warnings: string[][] = [];
    for (const lost of losses) warnings.push((await Promise.all(lost.map((one) => warningFor(one, context)))).flat());
    return warnings;
  };
}

function setsTagManager(edit: ParsedEdit): edit is ParsedEdit<"set"> {
  return edit.given.kind === "set" && foldCase(edit.targets[0]?.asset ?? edit.scene) === foldCase(tagManagerPath);
}

async function lostBy(edit: ParsedEdit<"set">, session: EditSession): Promise<Lost[]> {
  const [oldTags, oldLayers] = [session.tags(), session.layers()];
  try {
    await session.allOrNothing(() => setProperties(edit, new EditSite(session, edit.scene)));
  } catch (error) {
    // The back end gives its own verdict on the edit.
    if (!(error instanceof ScenewardError) || hasCode(error, "CANCELLED")) throw error;
  }
  const [tags, layers] = [session.tags(), session.layers()];
  const lostTags = oldTags
    .filter((name) => name && !tags.includes(name))
    .map((name) => ({ name, fate: `The tag "${name}" is gone`, find: tagUses(name) }));
  const lostLayers = oldLayers.flatMap((name, layer) => {
    const fate = `Layer ${layer}, "${name}", ${layers[layer] ? `is now "${layers[layer]}"` : "has no name now"}`;
    return name && name !== layers[layer] ? { name, fate, find: layerUses(layer) } : [];
  });
  return [...lostTags, ...lostLayers];
}

async function warningFor({ name, fate, find }: Lost, { assets, signal }: ProjectContext): Promise<string[]> {
  const index = await assets();
  const { matches } = await searchText(await ReferenceIndex.of(index).all(signal), find, signal);
  const scripts = scriptsMentioning(await ScriptIndex.of(index, signal), { strings: [name] });
  const users = [...matches.map(({ file }) => file.entry), ...scripts].map(({ path }) => nameOf(path));
  return users.length > 0
    ? [`${fate}, but it is in use in ${someNames(users, 5)}. find_references lists each use.`]
    : [];
}
