import type { PropertyPath } from "../../../../scene/property-path.ts";
import type { Override } from "../../../../scene/scene-edit.ts";
import type { Address, OverrideList } from "../../../scene-backend.ts";
import { outerFileId } from "../instances.ts";
import type { EditSession } from "../session.ts";
import { EditSite } from "../site.ts";
import { partHolder } from "../values/open-holder.ts";
import { readValue } from "../values/read-value.ts";
import { type Difference, findDifferences } from "./differences.ts";

export async function listOverrides(
  session: EditSession,
  { scene, target }: Address,
  property: PropertyPath,
  limit: number,
): Promise<OverrideList> {
  const site = new EditSite(session, scene);
  const { view, prefab, found, types } = await findDifferences(site, target, property);
  function withValues({ listed, part }: Difference): Override {
    if (!listed.property) return listed;
    const value = readValue(session, partHolder(session, view, part, types), listed.property) ?? null;
    const prefabView = part.source && session.view(prefab);
    const source = part.source && prefabView?.find(outerFileId(part.source));
    const inPrefab = source && prefabView && partHolder(session, prefabView, source, types);
    return { ...listed, value, prefabValue: readValue(session, inPrefab, listed.property) ?? null };
  }
  const warnings = site.warnings.size > 0 ? [...site.warnings] : undefined;
  return { prefab, total: found.length, overrides: found.slice(0, limit).map(withValues), warnings };
}
