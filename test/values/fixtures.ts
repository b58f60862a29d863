import { objectFiles } from "../objects/fixtures.ts";
import { guidOf, withMetas } from "../scripts/support.ts";

const scripts = {
  Spell: `using System;
using System.Collections.Generic;
using UnityEngine;

namespace Magic
{
    [Serializable] public abstract class Effect { public float power = 1; }
    [Serializable] public class Burn : Effect { public int ticks = 3; [SerializeReference] public Effect next; }
    [Serializable] public class Freeze : Effect { public GameObject shard; }

    public class Spell : MonoBehaviour
    {
        [Serializable] public class Echo : Effect { }

        public Color32 tint = new Color32(255, 128, 0, 255);
        public Rect area = new Rect(0, 0, 1, 1);
        public AnimationCurve falloff = new AnimationCurve(new Keyframe(0, 1), new Keyframe(1, 0));
        public Gradient trail = new Gradient();
        public Shader look;
        [SerializeReference] public Effect main = new Burn();
        [SerializeReference] public Effect spare;
        [SerializeReference] public List<Effect> extras = new List<Effect> { new Burn { power = 2 }, new Burn { power = 4 } };
        [SerializeReference] public List<Effect> twins = new List<Effect>();

        public Spell() => twins.AddRange(System.Linq.Enumerable.Repeat(new Burn { power = 7 }, 2));
    }
}`,
  // It has the fields of TextMeshPro that bear on its color.
  Label: `using UnityEngine;

[RequireComponent(typeof(RectTransform))]
public class Label : MonoBehaviour
{
    [SerializeField] internal Color m_Color = Color.white;
    [SerializeField] internal Color32 m_fontColor32 = Color.white;
    [SerializeField] internal Color m_fontColor = Color.white;
}`,
  Engine: "public class Engine : UnityEngine.MonoBehaviour { }",
  Wheel: "[UnityEngine.RequireComponent(typeof(Engine))] public class Wheel : UnityEngine.MonoBehaviour { }",
  Hen: "[UnityEngine.RequireComponent(typeof(Egg))] public class Hen : UnityEngine.MonoBehaviour { }",
  Egg: "[UnityEngine.RequireComponent(typeof(Hen))] public class Egg : UnityEngine.MonoBehaviour { }",
  Dial: `public class Dial : UnityEngine.MonoBehaviour
{
    public int turns;
}`,
  Pipeline: "public class Pipeline : UnityEngine.Rendering.RenderPipelineAsset { }",
};

const editorScripts = `using UnityEditor;
using UnityEngine;

/// <summary>As URP's, it copies the main color over the older property.</summary>
public class LitGUI : ShaderGUI
{
    public override void ValidateMaterial(Material material)
    {
        material.SetColor("_Color", material.GetColor("_BaseColor"));
        if (material.GetFloat("_Surface") > 1)
            throw new System.ArgumentException("No such surface.");
        if (material.GetFloat("_Surface") == 1)
            material.EnableKeyword("_TRANSPARENT");
    }
}

public static class Layout
{
    [MenuItem("Test/Stretch")]
    static void Stretch()
    {
        var bar = (RectTransform)new GameObject("Bar", typeof(RectTransform)).transform;
        bar.SetParent(GameObject.Find("Title").transform, false);
        (bar.anchorMin, bar.anchorMax, bar.sizeDelta) = (Vector2.zero, new Vector2(1, 0), new Vector2(-20, 10));
        var corners = new Vector3[4];
        bar.GetWorldCorners(corners);
        bar.name = $"{corners[0]} {corners[2]}";
    }
}
`;

const lit = `Shader "Game/Lit"
{
    Properties
    {
        [MainTexture] _BaseMap("Albedo", 2D) = "white" {}
        [MainColor] _BaseColor("Color", Color) = (1, 1, 1, 1)
        _Rim("Rim", Color) = (0.5, 0.25, 0, 1)
        _Surface("Surface", Float) = 0
        [Toggle(_WAVES)] _Wavy("Waves", Float) = 0
        [HideInInspector] _MainTex("Albedo", 2D) = "white" {}
        [HideInInspector] _Color("Color", Color) = (1, 1, 1, 1)
    }
    CustomEditor "LitGUI"
}
`;

const header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

/** It still stores _Glossiness from an earlier shader, and doesn't store _Rim yet. */
export const materialWith = (name, shaderGuid) => `${header}--- !u!21 &2100000
Material:
  serializedVersion: 8
  m_Name: ${name}
  m_Shader: {fileID: 4800000, guid: ${shaderGuid}, type: 3}
  m_Parent: {fileID: 0}
  m_ValidKeywords: []
  m_LightmapFlags: 4
  m_CustomRenderQueue: -1
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs: []
    m_Ints: []
    m_Floats:
    - _Glossiness: 0.5
    - _Surface: 0
    m_Colors:
    - _BaseColor: {r: 1, g: 1, b: 1, a: 1}
    - _Color: {r: 1, g: 1, b: 1, a: 1}
`;

const prefabWith = (rootName, twoScripts) => `${header}--- !u!1 &10
GameObject:
  m_Component:
  - component: {fileID: 11}
  - component: {fileID: 12}
  - component: {fileID: 13}
  m_Layer: 0
  m_Name: ${rootName}
  m_TagString: Untagged
  m_IsActive: 1
--- !u!4 &11
Transform:
  m_GameObject: {fileID: 10}
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_Children: []
  m_Father: {fileID: 0}
${twoScripts
  .map(
    (name, index) => `--- !u!114 &${12 + index}
MonoBehaviour:
  m_GameObject: {fileID: 10}
  m_Enabled: 1
  m_Script: {fileID: 11500000, guid: ${guidOf(`Assets/Scripts/${name}.cs`)}, type: 3}
  m_Name: 
`,
  )
  .join("")}`;

/** The scene refers to the instance's GameObject, whose stripped fileID is not made from the other two numbers. */
const depot = `${header}--- !u!1001 &500
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: 0}
    m_Modifications: []
  m_SourcePrefab: {fileID: 100100000, guid: ${guidOf("Assets/Cart.prefab")}, type: 3}
--- !u!1 &501 stripped
GameObject:
  m_CorrespondingSourceObject: {fileID: 10, guid: ${guidOf("Assets/Cart.prefab")},
    type: 3}
  m_PrefabInstance: {fileID: 500}
  m_PrefabAsset: {fileID: 0}
--- !u!114 &502
MonoBehaviour:
  m_GameObject: {fileID: 501}
  m_Enabled: 1
  m_Script: {fileID: 11500000, guid: ${guidOf("Assets/Scripts/Dial.cs")}, type: 3}
  m_Name: 
  turns: 0
`;

export const valueFiles = withMetas({
  ...Object.fromEntries(Object.entries(scripts).map(([name, text]) => [`Assets/Scripts/${name}.cs`, text])),
  "Assets/Editor/Tools.cs": editorScripts,
  "Assets/Lit.shader": lit,
  "Assets/Lit.mat": materialWith("Lit", guidOf("Assets/Lit.shader")),
  // Wheel requires Engine, and comes before it, as it does once a person has moved it up.
  "Assets/Cart.prefab": prefabWith("Cart", ["Wheel", "Engine"]),
  "Assets/Coop.prefab": prefabWith("Coop", ["Hen", "Egg"]),
  "Assets/Depot.unity": depot,
  "Assets/Pixel.png": objectFiles["Assets/Pixel.png"],
  "Assets/Pixel.png.meta": objectFiles["Assets/Pixel.png.meta"],
  "ProjectSettings/GraphicsSettings.asset": `${header}--- !u!30 &1\nGraphicsSettings:\n  m_CustomRenderPipeline: {fileID: 0}\n`,
});
