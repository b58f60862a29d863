import type { GameObject } from "../../../../project/scene/parts.ts";
import { parseFields } from "../../../../scene/given-value.ts";
import { topRef } from "../../../../scene/object-ref.ts";
import { needsUnity } from "../../../../scene/refusals.ts";
import type { EditFacts, ParsedEdit } from "../../../../scene/scene-edit.ts";
import { assign } from "../set-properties.ts";
import type { EditSite } from "../site.ts";
import { dialectOf } from "./dialect.ts";
import { copiesOf, destinationOf, documentsOf, isInherited, withContents } from "./documents.ts";
import { placedFacts } from "./pose.ts";
import { firstDocumentOf } from "./render-pipeline.ts";
import { childrenOf, handleOf, objectAt, placeAt, refusePrefabRoot } from "./siblings.ts";

export async function duplicateObject({ given, targets }: ParsedEdit<"duplicate">, site: EditSite): Promise<EditFacts> {
  const original = await site.gameObject(targets[0] ?? topRef);
  refusePrefabRoot(site, original);
  dialectOf(site);
  if (isInherited(original)) {
    throw needsUnity(`${original.path} is inside a prefab instance, and a copy of it would have to be unpacked.`);
  }
  const name = given.name || nameOfCopy(site, original);
  const originals = documentsOf(site, withContents(original));
  const { documents, newIds } = copiesOf(originals, destinationOf(site), (fileId) => fileId);
  for (const document of documents) site.file.addDocument(document);
  const handle = newIds.get(handleOf(original)) ?? "0";
  placeAt(site, handle);
  await assign(site, objectAt(site, handle), parseFields({ name }));
  return placedFacts(site, handle, { target: original.path });
}

function nameOfCopy(site: EditSite, original: GameObject): string {
  const settings = firstDocumentOf(site.session, "ProjectSettings/EditorSettings.asset");
  const scheme = settings?.text("m_GameObjectNamingScheme") ?? "0";
  if (scheme !== "0") throw needsUnity("This project has its own scheme for the names of copies. Give a name.");
  const digits = Number(settings?.text("m_GameObjectNamingDigits") ?? 1);
  const taken = new Set(childrenOf(site.view, original.parent).map(({ name }) => name));
  const [, stem = original.name, last = "0"] = /^(.*) \((\d{1,9})\)$/s.exec(original.name) ?? [];
  for (let number = Number(last) + 1; ; number++) {
    const name = `${stem} (${`${number}`.padStart(digits, "0")})`;
    if (!taken.has(name)) return name;
  }
}
