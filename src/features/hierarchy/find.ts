import { scenePathOf } from "../../backends/asset-names.ts";
import type { Sourced } from "../../backends/choose.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { EditorBackend } from "../../backends/editor/editor-backend.ts";
import type { SceneBackend } from "../../backends/scene-backend.ts";
import { withSceneBackend } from "../../backends/scope.ts";
import { isWithin } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { Pacer } from "../../project/index/pacer.ts";
import { resolveScope } from "../../project/index/path-scope.ts";
import type { ExpandedFile } from "../../project/scene/expanded-file.ts";
import { isSceneOrPrefab, loadExpanded } from "../../project/scene/loader.ts";
import { layerNames } from "../../project/scene/settings.ts";
import type { TypeCatalog } from "../../scene/type-catalog.ts";
import { mayBeAScript } from "./component-classes.ts";
import { type ObjectFilter, ObjectSearch, type SearchResult } from "./object-search.ts";
import { readerOf, readFromFiles } from "./part-readers.ts";
import { mayNameAMember } from "./property-filter.ts";

export interface FindArgs extends ObjectFilter {
  scene?: string;
  everywhere?: boolean;
  folder?: string;
  offset: number;
  count: number;
}

export async function find(args: FindArgs, context: ProjectContext): Promise<Sourced<SearchResult>> {
  if (args.everywhere || args.folder) return { source: "files", ...(await findEverywhere(context, args)) };
  const scene = await scenePathOf(args.scene, context);
  async function search(backend: SceneBackend): Promise<SearchResult> {
    const { scenes, layers } = await backend.list(scene);
    const searching = new ObjectSearch(
      args,
      args,
      layers(),
      backend instanceof EditorBackend ? undefined : await typesFor(args, context),
    );
    const readObject = readerOf(backend, scene);
    for (const listing of scenes) await searching.add(listing, readObject);
    return searching.finish(scenes.flatMap(({ warnings }) => warnings));
  }
  // Files know no selection, and must not answer that nothing is selected.
  if (args.selected) return { source: "editor", ...(await search(new EditorBackend(context))) };
  return withSceneBackend(context, { scene }, search);
}

/** Files need the script index only to tell a script's bases and its enums' members. */
async function typesFor(
  { components = [], where = [] }: FindArgs,
  context: ProjectContext,
): Promise<TypeCatalog | undefined> {
  return components.some(mayBeAScript) || mayNameAMember(where) ? context.types() : undefined;
}

async function findEverywhere(context: ProjectContext, args: FindArgs): Promise<SearchResult> {
  const catalog = await context.assets();
  const scope = resolveScope(catalog, args.folder);
  const paths = catalog.paths().filter((path) => isSceneOrPrefab(path) && (!scope || isWithin(path, scope)));
  const search = new ObjectSearch(args, args, layerNames(catalog), await typesFor(args, context));
  const pacer = new Pacer(context.signal);
  const faults: string[] = [];
  for (const path of paths) {
    if (pacer.due) await pacer.rest();
    let file: ExpandedFile;
    try {
      file = loadExpanded(catalog, path, { inPassing: true });
    } catch (error) {
      if (!(error instanceof ScenewardError)) throw error;
      faults.push(`Not searched: ${error.message.includes(path) ? "" : `${path}: `}${error.message}`);
      continue;
    }
    await search.add(file, readFromFiles);
  }
  return search.finish(faults);
}
