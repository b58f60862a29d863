import { chmodSync } from "node:fs";
import { join } from "node:path";
import { makeProject } from "../support/project.ts";

/** The scene that is open at the start. */
export const scenePath = "Assets/Main.unity";
export const lampPath = "Assets/Lamp.prefab";
export const assetPath = "Assets/Data/Tuning.asset";
/** A plan that reads this file shows the disk trap how far it has come. */
export const signpostPath = "ProjectSettings/Signpost.txt";
/** What a person adds to a file. It is a comment in C#, and plain text in YAML. */
export const mark = " /*theirs*/";
/** The object that a person creates, and the layer that only a person gives. */
export const theirObject = "Theirs";
export const theirLayer = "31";
/** What a person sets in the asset, and doesn't save. */
export const theirValue = "4321";
/** Each scene has an object whose name begins so. No plan touches it, so a person can rename it in the scene's file. */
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

        scene = EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
        Make("Latch", Make("Gate", null, 128), 256).AddComponent<Counter>();
        Make("${keepsake}Side", null, 0);
        EditorSceneManager.SaveScene(scene, "Assets/Side.unity");

        scene = EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
        Make("Sail", Make("Mill", null, 512), 3);
        Make("${keepsake}Far", null, 0);
        EditorSceneManager.SaveScene(scene, "Assets/Yard/Far.unity");

        AssetDatabase.CreateAsset(ScriptableObject.CreateInstance<Tuning>(), "${assetPath}");
    }

    static IEnumerable<GameObject> Tree(GameObject top) =>
        top.transform.Cast<Transform>().SelectMany(child => Tree(child.gameObject)).Prepend(top);

    static List<Scene> Scenes() => Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).ToList();

    static IEnumerable<GameObject> All() => Scenes().SelectMany(scene => scene.GetRootGameObjects()).SelectMany(Tree);

    static Tuning Asset() => Directory.GetFiles("Assets", "Tuning.asset", SearchOption.AllDirectories)
        .Select(path => AssetDatabase.LoadMainAssetAtPath(path.Replace(Path.DirectorySeparatorChar, '/')))
        .OfType<Tuning>().FirstOrDefault();

    [MenuItem("Model/Describe")]
    static void Describe()
    {
        var editor = string.Join("\\t", string.Join(",", Scenes().Select(scene => scene.path)),
            SceneManager.GetActiveScene().path, Scenes().Any(scene => scene.isDirty),
            typeof(Counter).Assembly.GetType("Made") != null, EditorApplication.isPlaying, Asset()?.theirs);
        File.WriteAllLines("Temp/described", All().Select(one => string.Join("\\t",
            one.name, one.scene.path, one.transform.parent?.name, one.layer, one.transform.localPosition.x,
            PrefabUtility.IsAnyPrefabInstanceRoot(one),
            string.Join(",", one.GetComponents<Component>().Skip(1).Select(part => part?.GetType().Name ?? "Missing"))
        )).Prepend(editor));
    }

    [MenuItem("Model/Tune")]
    static void Tune()
    {
        Asset().theirs = ${theirValue};
        EditorUtility.SetDirty(Asset());
    }

    [MenuItem("Model/Save Assets")]
    static void SaveAssets() => AssetDatabase.SaveAssets();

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

const sceneGuid = "5ce4e0000000000000000000000000a1";
/** With no Editor, a call that names no scene means the first of the build. */
const buildSettings = `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1045 &1
EditorBuildSettings:
  m_ObjectHideFlags: 0
  serializedVersion: 2
  m_Scenes:
  - enabled: 1
    path: ${scenePath}
    guid: ${sceneGuid}
  m_configObjects: {}
`;

/** Its scenes, prefabs and asset are made by the menu item Model/Build. */
export function modelProject() {
  const root = makeProject({
    "Assets/Editor/ModelMenus.cs": menus,
    "Assets/Scripts/Counter.cs": "public class Counter : UnityEngine.MonoBehaviour { public int count; }\n",
    "Assets/Scripts/Tuning.cs":
      "public class Tuning : UnityEngine.ScriptableObject { public int level; public int theirs; }\n",
    "Assets/Readme.txt": "readme\n",
    "Assets/Notes/One.txt": "one\n",
    "Assets/Notes/Two.txt": "two\n",
    "Assets/Notes/Old/Three.txt": "three\n",
    "Assets/Lore/Four.txt": "four\n",
    "ProjectSettings/Studio.txt": "studio\n",
    "Assets/Data/Five.txt": "five\n",
    "Assets/Yard/Six.txt": "six\n",
    "ProjectSettings/EditorBuildSettings.asset": buildSettings,
    [`${scenePath}.meta`]: `fileFormatVersion: 2\nguid: ${sceneGuid}\n`,
    [scenePath]: "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n",
    [signpostPath]: "signpost\n",
  });
  const modes = { "Assets/Notes/Two.txt": 0o755, "Assets/Lore/Four.txt": 0o600, "Assets/Notes/Old": 0o700 };
  for (const [path, mode] of Object.entries(modes)) chmodSync(join(root, path), mode);
  return root;
}
