import type { ProjectContext } from "../../backends/context.ts";
import type { Sourced } from "../../backends/editor/editor-access.ts";
import { listInEditor, readInScope, type Scope, scopeOf } from "../../backends/scope.ts";
import { ScenewardError } from "../../common/errors.ts";
import { Pacer } from "../../project/index/pacer.ts";
import type { ExpandedFile } from "../../project/scene/expanded-file.ts";
import { isSceneOrPrefab, loadExpanded } from "../../project/scene/loader.ts";
import { layerNames } from "../../project/scene/settings.ts";
import type { SceneListing } from "../../scene/scene-listing.ts";
import { type ObjectFilter, ObjectSearch, type SearchResult } from "./object-search.ts";

export interface FindArgs extends ObjectFilter {
  scene?: string;
  everywhere?: boolean;
  offset: number;
  count: number;
}

export async function find(context: ProjectContext, args: FindArgs): Promise<Sourced<SearchResult>> {
  if (args.everywhere) return { source: "files", ...(await findEverywhere(context, args)) };
  const search = (scenes: SceneListing[], layers: string[]): SearchResult => {
    const searching = new ObjectSearch(args, args, layers);
    for (const scene of scenes) searching.add(scene);
    return searching.finish(scenes.flatMap(({ warnings }) => warnings));
  };
  const editor = async (scope: Scope): Promise<SearchResult> => {
    const { scenes, layers } = await listInEditor(context, scope);
    return search(scenes, layers);
  };
  const scope = await scopeOf(context, args.scene);
  // Files know no selection, and must not answer that nothing is selected.
  if (args.selected) return { source: "editor", ...(await editor(scope)) };
  return readInScope(context, scope, { editor, files: (files, catalog) => search(files, layerNames(catalog)) });
}

async function findEverywhere(context: ProjectContext, args: FindArgs): Promise<SearchResult> {
  const catalog = await context.assets();
  const search = new ObjectSearch(args, args, layerNames(catalog));
  const pacer = new Pacer(context.signal);
  const faults: string[] = [];
  for (const path of catalog.paths().filter(isSceneOrPrefab)) {
    if (pacer.due) await pacer.rest();
    let file: ExpandedFile;
    try {
      file = loadExpanded(catalog, path, { inPassing: true });
    } catch (error) {
      if (!(error instanceof ScenewardError)) throw error;
      faults.push(`Not searched: ${error.message.includes(path) ? "" : `${path}: `}${error.message}`);
      continue;
    }
    search.add(file);
  }
  return search.finish(faults);
}
