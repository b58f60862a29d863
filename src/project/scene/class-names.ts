import type { UnityDocument } from "../../formats/yaml/index.ts";

/** Unity saves these components under the name of their base class, so only the class id tells them apart. */
const savedAsBehaviour = new Map([
  [92, "GUILayer"],
  [122, "Halo"],
  [124, "FlareLayer"],
]);

/** The name of the Unity class that a document holds. */
export function unityClassName({ classId, typeName }: UnityDocument): string {
  return savedAsBehaviour.get(classId) ?? typeName;
}
