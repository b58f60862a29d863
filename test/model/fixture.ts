import { makeProject } from "../support/project.ts";

export const scenePath = "Assets/Main.unity";
/** What a person adds to a file. It is a comment in C#, and plain text in YAML. */
export const mark = " /*theirs*/";
/** The object that a person creates, and the layer that only a person gives. */
export const theirObject = "Theirs";
export const theirLayer = "31";
/** No plan touches this object, so a person can rename it in the scene's file. */
export const keepsake = "Keepsake";

/** A person's hands and the oracle's eyes. It uses Unity's API alone, and none of Sceneward. */
const menus = `using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

static class ModelMenus
{
    static GameObject Make(string name, GameObject parent, int x)
    {
        var made = new GameObject(name);
        if (parent != null) made.transform.SetParent(parent.transform, false);
        made.transform.localPosition = new Vector3(x, 0, 0);
        return made;
    }

    [MenuItem("Model/Build")]
    static void Build()
    {
        var scene = EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
        foreach (var name in new[] { "Crate", "Lamp" })
        {
            var source = Make(name, null, 0);
            PrefabUtility.SaveAsPrefabAsset(source, "Assets/" + name + ".prefab", out _);
            Object.DestroyImmediate(source);
        }
        var house = Make("House", null, 1);
        Make("Knob", Make("Door", house, 2), 4).AddComponent<Counter>();
        Make("Roof", house, 8);
        Make("${keepsake}", null, 0);
        Make("Tree", Make("Garden", null, 16), 32).AddComponent<Counter>();
        Make("Well", null, 64);
        EditorSceneManager.SaveScene(scene, "${scenePath}");
    }

    static IEnumerable<GameObject> Tree(GameObject top) =>
        top.transform.Cast<Transform>().SelectMany(child => Tree(child.gameObject)).Prepend(top);

    static IEnumerable<GameObject> All() => SceneManager.GetActiveScene().GetRootGameObjects().SelectMany(Tree);

    [MenuItem("Model/Describe")]
    static void Describe()
    {
        var scenes = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).ToList();
        var editor = string.Join("\\t", string.Join(",", scenes.Select(scene => scene.path)),
            scenes.Any(scene => scene.isDirty), typeof(Counter).Assembly.GetType("Made") != null);
        File.WriteAllLines("Temp/described", All().Select(one => string.Join("\\t",
            one.name, one.transform.parent?.name, one.layer, one.transform.localPosition.x,
            PrefabUtility.IsAnyPrefabInstanceRoot(one),
            string.Join(",", one.GetComponents<Component>().Skip(1).Select(part => part?.GetType().Name ?? "Missing"))
        )).Prepend(editor));
    }

    [MenuItem("Model/Edit")]
    static void Edit()
    {
        var words = File.ReadAllText("Temp/wish").Split(' ');
        var target = All().FirstOrDefault(one => one.name == words[1]);
        if (words[0] == "create") Undo.RegisterCreatedObjectUndo(Make("${theirObject}", target, 0), "Create");
        else
        {
            Undo.RecordObject(target, "Layer");
            target.layer = ${theirLayer};
            if (PrefabUtility.IsPartOfPrefabInstance(target))
                PrefabUtility.RecordPrefabInstancePropertyModifications(target);
        }
    }
}
`;

/** Its scene and prefabs are made by the menu item Model/Build. */
export function modelProject() {
  return makeProject({
    "Assets/Editor/ModelMenus.cs": menus,
    "Assets/Scripts/Counter.cs": "public class Counter : UnityEngine.MonoBehaviour { public int count; }\n",
    "Assets/Readme.txt": "readme\n",
    "Assets/Notes/One.txt": "one\n",
    "Assets/Notes/Two.txt": "two\n",
    "Assets/Notes/Old/Three.txt": "three\n",
    "Assets/Lore/Four.txt": "four\n",
    "ProjectSettings/Studio.txt": "studio\n",
  });
}
