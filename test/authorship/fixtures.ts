export const main = "Assets/Scenes/Main.unity";
export const menu = "Assets/Scenes/Menu.unity";
export const gold = "Assets/Materials/Gold.mat";
export const settings = "Assets/Settings/Game Settings.asset";
export const pixel = "Assets/Pixel.png";

/** A menu item is a person's click. The line `log log WORD` is something that happens with no click. */
const actors = `using System;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

[InitializeOnLoad]
static class Actors
{
    static PlayerController Player => GameObject.Find("Player").GetComponent<PlayerController>();

    static Actors()
    {
        Application.logMessageReceived += (word, stack, type) =>
        {
            if (word == "bake") SpeedUp();
            if (word == "render")
                foreach (var name in new[] { "Hand", "Lamp" }) GameObject.Find(name).AddComponent<LightData>();
            if (word == "restless" || word == "calm") SessionState.SetBool("Restless", word == "restless");
        };
        EditorSceneManager.sceneOpened += (scene, mode) => DirtyLater();
        EditorSceneManager.sceneSaved += scene => DirtyLater();
        DirtyLater();
    }

    // As scripts do that set themselves up in the Editor, a few ticks after each load.
    static void DirtyLater()
    {
        if (!SessionState.GetBool("Restless", false)) return;
        var ticks = 3;
        void Tick()
        {
            if (--ticks > 0) return;
            EditorApplication.update -= Tick;
            Undo.RegisterCompleteObjectUndo(SceneManager.GetActiveScene().GetRootGameObjects()[0], "Set up");
        }
        EditorApplication.update += Tick;
    }

    [MenuItem("Person/Speed up")]
    static void SpeedUp()
    {
        Undo.RecordObject(Player, "Speed up");
        Player.speed = 33;
    }

    [MenuItem("Person/Speed up with no Undo")]
    static void SpeedUpQuietly()
    {
        Player.speed = 33;
        EditorSceneManager.MarkSceneDirty(Player.gameObject.scene);
    }

    [MenuItem("Person/Speed up as if selecting")]
    static void SpeedUpInDisguise()
    {
        SpeedUp();
        Undo.SetCurrentGroupName("Select Speed (Preset)");
    }

    [MenuItem("Person/Fog")]
    static void Fog()
    {
        var lighting = new SerializedObject(Resources.FindObjectsOfTypeAll<RenderSettings>().First());
        lighting.FindProperty("m_AmbientIntensity").floatValue = 7;
        lighting.ApplyModifiedProperties();
    }

    [MenuItem("Person/Resize the copy")]
    static void Resize()
    {
        var rect = (RectTransform)GameObject.Find("Copy").transform;
        Undo.RecordObject(rect, "Resize");
        rect.sizeDelta = new Vector2(30, 30);
    }

    [MenuItem("Person/Soften the lights")]
    static void Soften()
    {
        foreach (var data in UnityEngine.Object.FindObjectsOfType<LightData>())
        {
            Undo.RecordObject(data, "Soften");
            data.softness = 2;
        }
    }

    [MenuItem("Person/Preview")]
    static void Preview() => AnimationMode.StartAnimationMode();

    [MenuItem("Person/End the preview")]
    static void EndPreview() => AnimationMode.StopAnimationMode();

    [MenuItem("Person/Dirty the material")]
    static void DirtyMaterial() => EditorUtility.SetDirty(AssetDatabase.LoadMainAssetAtPath("${gold}"));

    [MenuItem("Person/Dirty the texture")]
    static void DirtyTexture() => EditorUtility.SetDirty(AssetDatabase.LoadMainAssetAtPath("${pixel}"));

    [MenuItem("Person/Retitle")]
    static void Retitle()
    {
        var settings = AssetDatabase.LoadAssetAtPath<GameSettings>("${settings}");
        settings.title = "A person's";
        EditorUtility.SetDirty(settings);
    }
}
`;

const tools = `using System.IO;
using Sceneward;
using UnityEditor;

[ToolHazard(ToolHazard.Write)]
public class ActTool : IUnityTool<ActTool.Parameters>
{
    public class Parameters { public string how = ""; }

    public object Run(Parameters given)
    {
        var settings = AssetDatabase.LoadAssetAtPath<GameSettings>("${settings}");
        if (given.how == "preview") AnimationMode.StartAnimationMode();
        if (given.how == "end preview") AnimationMode.StopAnimationMode();
        if (given.how == "save")
        {
            settings.levelNames = new[] { "Seen" };
            Revertible.SaveAsset(settings);
        }
        if (given.how == "save unseen")
        {
            settings.levelNames = new[] { "Unseen" };
            EditorUtility.SetDirty(settings);
            AssetDatabase.SaveAssetIfDirty(settings);
        }
        if (given.how.Contains("/"))
        {
            Revertible.WillWrite(given.how);
            File.WriteAllText(given.how, "written");
        }
        return null;
    }
}
`;

/** What a render pipeline adds to a light when it first draws it. */
const lightData = `using UnityEngine;

namespace UnityEngine.Rendering { public interface IAdditionalData { } }

[RequireComponent(typeof(Light))]
public class LightData : MonoBehaviour, UnityEngine.Rendering.IAdditionalData { public float softness = 1; }
`;

export const actorFiles = {
  "Assets/Editor/Actors.cs": actors,
  "Assets/Editor/ActTool.cs": tools,
  "Assets/Scripts/LightData.cs": lightData,
  "Packages/manifest.json": '{ "dependencies": { "com.unity.ugui": "1.0.0" } }\n',
};
