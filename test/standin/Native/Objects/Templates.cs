using System;
using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>The data of a new object of each built-in class, and the built-in assets.</summary>
    static class Templates
    {
        public const string DefaultResources = "0000000000000000e000000000000000";
        public const string ExtraResources = "0000000000000000f000000000000000";

        const string Common =
            "m_ObjectHideFlags: 0; m_CorrespondingSourceObject: {fileID: 0}; m_PrefabInstance: {fileID: 0}; m_PrefabAsset: {fileID: 0}; ";
        const string Component = Common + "m_GameObject: {fileID: 0}; ";
        const string Behaviour = Component + "m_Enabled: 1; ";
        const string Collider = Component + "m_Material: {fileID: 0}; m_IsTrigger: 0; m_Enabled: 1; ";
        const string Center = "m_Center: {x: 0, y: 0, z: 0}";

        static readonly Dictionary<string, (int ClassId, Map Data)> classes = new (
            int ClassId,
            string Type,
            string Fields
        )[]
        {
            (
                1,
                "GameObject",
                Common
                    + "serializedVersion: 6; m_Component: []; m_Layer: 0; m_Name: ; m_TagString: Untagged; m_Icon: {fileID: 0}; m_NavMeshLayer: 0; m_StaticEditorFlags: 0; m_IsActive: 1"
            ),
            (
                4,
                "Transform",
                Component
                    + "serializedVersion: 2; m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}; m_LocalPosition: {x: 0, y: 0, z: 0}; m_LocalScale: {x: 1, y: 1, z: 1}; m_ConstrainProportionsScale: 0; m_Children: []; m_Father: {fileID: 0}; m_LocalEulerAnglesHint: {x: 0, y: 0, z: 0}"
            ),
            (
                20,
                "Camera",
                Behaviour
                    + "m_ClearFlags: 1; m_BackGroundColor: {r: 0.19215687, g: 0.3019608, b: 0.4745098, a: 0}; near clip plane: 0.3; far clip plane: 1000; field of view: 60; orthographic: 0; m_Depth: 0"
            ),
            (23, "MeshRenderer", Behaviour + "m_CastShadows: 1; m_ReceiveShadows: 1; m_Materials: [{fileID: 0}]"),
            (33, "MeshFilter", Component + "m_Mesh: {fileID: 0}"),
            (
                54,
                "Rigidbody",
                Component
                    + "m_Mass: 1; m_Drag: 0; m_AngularDrag: 0.05; m_UseGravity: 1; m_IsKinematic: 0; m_Constraints: 0"
            ),
            (64, "MeshCollider", Collider + "m_Convex: 0; m_Mesh: {fileID: 0}"),
            (65, "BoxCollider", Collider + "m_Size: {x: 1, y: 1, z: 1}; " + Center),
            (81, "AudioListener", Behaviour),
            (108, "Light", Behaviour + "m_Type: 2; m_Color: {r: 1, g: 1, b: 1, a: 1}; m_Intensity: 1; m_Range: 10"),
            (
                114,
                "MonoBehaviour",
                Behaviour + "m_EditorHideFlags: 0; m_Script: {fileID: 0}; m_Name: ; m_EditorClassIdentifier: "
            ),
            (135, "SphereCollider", Collider + "m_Radius: 0.5; " + Center),
            (136, "CapsuleCollider", Collider + "m_Radius: 0.5; m_Height: 1; m_Direction: 1; " + Center),
            (198, "ParticleSystem", Component + "lengthInSec: 5; looping: 1"),
            (222, "CanvasRenderer", Component + "m_CullTransparentMesh: 1"),
            (
                223,
                "Canvas",
                Behaviour
                    + "serializedVersion: 3; m_RenderMode: 2; m_Camera: {fileID: 0}; m_PlaneDistance: 100; m_PixelPerfect: 0; m_ReceivesEvents: 1; m_OverrideSorting: 0; m_OverridePixelPerfect: 0; m_SortingBucketNormalizedSize: 0; m_VertexColorAlwaysGammaSpace: 0; m_AdditionalShaderChannelsFlag: 0; m_UpdateRectTransformForStandalone: 0; m_SortingLayerID: 0; m_SortingOrder: 0; m_TargetDisplay: 0"
            ),
            (
                225,
                "CanvasGroup",
                Behaviour + "m_Alpha: 1; m_Interactable: 1; m_BlocksRaycasts: 1; m_IgnoreParentGroups: 0"
            ),
        }.ToDictionary(each => each.Type, each => (each.ClassId, YamlReader.ReadMap(each.Fields.Replace("; ", "\n"))));

        public static readonly (string Guid, long FileId, int ClassId, string Type, string Name)[] BuiltIn =
        {
            (DefaultResources, 10202, 43, "Mesh", "Cube"),
            (DefaultResources, 10206, 43, "Mesh", "Cylinder"),
            (DefaultResources, 10207, 43, "Mesh", "Sphere"),
            (DefaultResources, 10208, 43, "Mesh", "Capsule"),
            (DefaultResources, 10209, 43, "Mesh", "Plane"),
            (DefaultResources, 10210, 43, "Mesh", "Quad"),
            (DefaultResources, 10102, 128, "Font", "LegacyRuntime"),
            (ExtraResources, 10901, 213, "Sprite", "Checkmark"),
            (ExtraResources, 10905, 213, "Sprite", "UISprite"),
            (ExtraResources, 10907, 213, "Sprite", "Background"),
            (ExtraResources, 10911, 213, "Sprite", "InputFieldBackground"),
            (ExtraResources, 10913, 213, "Sprite", "Knob"),
            (ExtraResources, 46, 48, "Shader", "Standard"),
            (ExtraResources, 10755, 48, "Shader", "Unlit/Color"),
            (ExtraResources, 10303, 21, "Material", "Default-Material"),
            (ExtraResources, 10304, 21, "Material", "Default-Skybox"),
        };

        public static NativeObject Fill(NativeObject item, string type)
        {
            if (!classes.TryGetValue(type, out var template))
                throw new ArgumentException($"The stand-in Editor can't make a {type}");
            (item.ClassId, item.Data) = template;
            item.Type = string.Intern(type);
            item.Alive = true;
            return item;
        }
    }
}
