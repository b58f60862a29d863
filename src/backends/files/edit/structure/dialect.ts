/* A file keeps the form of the Unity that last saved it, and new objects in it take that form. */
import { prefabInstanceClass } from "../../../../formats/yaml/index.ts";
import { needsUnity } from "../../../../scene/refusals.ts";
import type { UnityVersion } from "../project-settings.ts";
import type { EditSite } from "../site.ts";

export interface Dialect {
  /** Each transform holds its place among its siblings, as until the early releases of 2022.3. */
  hasRootOrder: boolean;
  /** From 2021.2. */
  constrainsScale: boolean;
  /** An instance lists the objects that it adds and removes, as from 2022.2. */
  listsAdditions: boolean;
}

export function dialectOfVersion(version: UnityVersion): Dialect {
  return {
    hasRootOrder: !version.isAtLeast(2022, 3),
    constrainsScale: version.isAtLeast(2021, 2),
    listsAdditions: version.isAtLeast(2022, 2),
  };
}

/** Refuses a file from before nested prefabs, whose objects have other fields throughout. */
export function dialectOf({ file, session, path }: EditSite): Dialect {
  const { documents } = file;
  const transform = documents.find(({ typeName, stripped }) => !stripped && /^(Rect)?Transform$/.test(typeName));
  const instance = documents.find(({ classId }) => classId === prefabInstanceClass);
  if (instance?.typeName === "Prefab" || transform?.field("m_PrefabInternal")) {
    throw needsUnity(`${path} was last saved by a Unity from before 2018.3, so its objects can't be rearranged here.`);
  }
  const usual = dialectOfVersion(session.version);
  const hasSceneRoots = documents.at(-1)?.typeName === "SceneRoots";
  const ordered = transform ? transform.field("m_RootOrder") !== undefined : instance?.body.includes("m_RootOrder");
  return {
    hasRootOrder: !hasSceneRoots && (ordered ?? usual.hasRootOrder),
    constrainsScale: transform ? transform.field("m_ConstrainProportionsScale") !== undefined : usual.constrainsScale,
    listsAdditions: instance ? instance.field("m_AddedGameObjects", 2) !== undefined : usual.listsAdditions,
  };
}
