/* Builds the objects that src/scene/ui-objects.ts describes, and what they need around them. */
import type { GameObject } from "../../../../project/scene/parts.ts";
import { parseFields } from "../../../../scene/given-value.ts";
import type { NewPart, NewUi } from "../../../../scene/scene-edit.ts";
import type { TypeCatalog } from "../../../../scene/type-catalog.ts";
import { candidateOf, isA } from "../find-object.ts";
import { assign } from "../set-properties.ts";
import type { EditSite } from "../site.ts";
import { addGameObject, unityBody } from "./attach.ts";
import { documentOf } from "./documents.ts";
import { fatherIdFor, objectAt, placeAt, transformOf } from "./siblings.ts";

/** The layer "UI", which no project can rename. */
const uiLayer = 5;

export interface MadeUi {
  handle: string;
  /** The Canvas and the EventSystem, if they had to be made. */
  others: string[];
}

export async function createUi(
  site: EditSite,
  ui: NewUi,
  name: string,
  given: GameObject | undefined,
): Promise<MadeUi> {
  const isCanvas = ui.canvas.length === 0;
  const root = site.isPrefab ? site.view.objects[0] : undefined;
  let parent = given ?? (isCanvas ? undefined : site.view.objects.find(isActiveCanvas)) ?? root;
  // Prefab Mode shows a prefab whose root is a RectTransform under a Canvas of its own.
  const needsCanvas = !isCanvas && !hasCanvas(parent) && root?.transform?.typeName !== "RectTransform";
  const others: string[] = [];
  if (needsCanvas) {
    const canvas = await build(site, ui.canvas, parent, uiLayer);
    await zeroIfDriven(site, canvas);
    parent = objectAt(site, canvas);
    others.push(parent.path);
  }
  const handle = await build(site, ui.parts, parent, parent?.layer ?? uiLayer, name);
  if ((isCanvas || needsCanvas) && !site.isPrefab && !hasEventSystem(site, await site.session.types())) {
    others.push(objectAt(site, await build(site, ui.eventSystem, undefined, 0)).path);
  }
  return { handle, others };
}

/** The screen decides the RectTransform of an outermost Canvas that is not in the world, and Unity saves it as zeros. */
export async function zeroIfDriven(site: EditSite, handle: string): Promise<void> {
  const object = objectAt(site, handle);
  const canvas = object.attached.find(isCanvasComponent);
  // In a prefab, a Canvas under a RectTransform is meant to end up inside another.
  const isNested =
    hasCanvas(object.parent) || (site.isPrefab && object.parent?.transform?.typeName === "RectTransform");
  if (!canvas || isNested || documentOf(site, canvas.fileId).text("m_RenderMode") === "2") return;
  const pairs = ["m_AnchorMin", "m_AnchorMax", "m_AnchoredPosition", "m_SizeDelta", "m_Pivot"].map((key) => [
    key,
    [0, 0],
  ]);
  await assign(site, transformOf(object), parseFields({ m_LocalScale: [0, 0, 0], ...Object.fromEntries(pairs) }));
}

function isCanvasComponent({ typeName, script }: GameObject["attached"][number]): boolean {
  return typeName === "Canvas" && !script;
}

function hasCanvas(object: GameObject | undefined): boolean {
  return object !== undefined && (object.attached.some(isCanvasComponent) || hasCanvas(object.parent));
}

function isActiveCanvas(object: GameObject): boolean {
  const isActive = (one: GameObject | undefined): boolean => !one || (one.active && isActive(one.parent));
  return object.attached.some(isCanvasComponent) && isActive(object);
}

function hasEventSystem(site: EditSite, types: TypeCatalog): boolean {
  const { objects } = site.view;
  const has = objects.some(({ attached }) => attached.some((one) => isA(candidateOf(one), "EventSystem", types)));
  const unread = objects.find(({ unreadable }) => unreadable && unreadable !== "model");
  if (!has && unread) site.warnings.add(`The prefab of ${unread.path} can't be read, and may have an EventSystem too.`);
  return has;
}

/** Returns the handle of the first part. Values come last, since they may refer to any part. */
async function build(
  site: EditSite,
  parts: readonly NewPart[],
  parent: GameObject | undefined,
  layer: number,
  name?: string,
): Promise<string> {
  const handles: string[] = [];
  for (const part of parts) {
    const above = handles[part.parent];
    const fatherId = fatherIdFor(site, above ? objectAt(site, above) : parent);
    const isRect = part.components[0]?.type === "UnityEngine.RectTransform";
    const bodies = part.components.slice(isRect ? 1 : 0).map(({ type }) => unityBody(site, type));
    const handle = addGameObject(site, (!above && name) || part.name, fatherId, bodies, { isRect, layer });
    placeAt(site, handle);
    handles.push(handle);
  }
  site.newParts = handles;
  for (const [index, { components }] of parts.entries()) {
    const { attached } = objectAt(site, handles[index] ?? "");
    for (const [at, { values }] of components.entries()) {
      const component = attached.at(at - components.length);
      if (component && values.length > 0) await assign(site, component, values);
    }
  }
  return handles[0] ?? "";
}
