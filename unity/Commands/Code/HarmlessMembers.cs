#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Sceneward.Commands
{
    /// <summary>
    /// The getters and methods of Unity and .NET that only read. It is an allowlist, since too many others have side
    /// effects: Renderer.material, MeshFilter.mesh and Collider.material all make a copy, and loading an asset runs
    /// its OnEnable.
    /// </summary>
    internal static class HarmlessMembers
    {
        const string AllGetters = "*";
        const string Components =
            "GetComponent GetComponents GetComponentInChildren GetComponentsInChildren GetComponentInParent "
            + "GetComponentsInParent CompareTag";

        static readonly HashSet<string> maths = Words(
            "Vector2 Vector3 Vector4 Vector2Int Vector3Int Quaternion Color Color32 Rect RectInt Bounds BoundsInt Mathf"
        );

        static readonly HashSet<string> ofCollections = Words("Count Keys Values");

        // The members are keyed by the full name of the type that declares them.
        static readonly Dictionary<string, HashSet<string>> listed = new Dictionary<string, string>
        {
            ["System.Object"] = "GetType",
            ["System.Array"] = "Length Rank",
            ["System.String"] = "Length",
            ["System.RuntimeType"] = "Name FullName Namespace",
            ["System.DateTime"] = AllGetters,
            ["System.TimeSpan"] = AllGetters,
            ["UnityEngine.Object"] =
                "name hideFlags FindObjectOfType FindObjectsOfType FindObjectsByType FindFirstObjectByType "
                + "FindAnyObjectByType",
            ["UnityEngine.GameObject"] =
                "transform gameObject scene layer tag activeSelf activeInHierarchy isStatic Find FindWithTag "
                + "FindGameObjectWithTag FindGameObjectsWithTag "
                + Components,
            ["UnityEngine.Component"] = "transform gameObject tag " + Components,
            ["UnityEngine.Behaviour"] = "enabled isActiveAndEnabled",
            ["UnityEngine.Transform"] =
                "position localPosition rotation localRotation eulerAngles localEulerAngles localScale lossyScale "
                + "forward right up parent root childCount localToWorldMatrix worldToLocalMatrix Find GetChild "
                + "GetSiblingIndex",
            ["UnityEngine.RectTransform"] =
                "rect anchorMin anchorMax anchoredPosition sizeDelta pivot offsetMin offsetMax",
            ["UnityEngine.Camera"] =
                "main allCameras allCamerasCount fieldOfView nearClipPlane farClipPlane orthographic orthographicSize "
                + "depth aspect cullingMask backgroundColor clearFlags pixelWidth pixelHeight rect targetTexture",
            ["UnityEngine.Light"] = "type color intensity range spotAngle shadows",
            ["UnityEngine.Renderer"] =
                "enabled isVisible bounds sharedMaterial sharedMaterials sortingOrder sortingLayerName",
            ["UnityEngine.SpriteRenderer"] = "sprite color flipX flipY",
            ["UnityEngine.SkinnedMeshRenderer"] = "sharedMesh rootBone bones",
            ["UnityEngine.MeshFilter"] = "sharedMesh",
            ["UnityEngine.Mesh"] = "vertexCount subMeshCount bounds isReadable",
            ["UnityEngine.Material"] = "shader color mainTexture renderQueue",
            ["UnityEngine.Texture"] = "width height",
            ["UnityEngine.Collider"] = "enabled isTrigger bounds attachedRigidbody sharedMaterial",
            ["UnityEngine.BoxCollider"] = "center size",
            ["UnityEngine.SphereCollider"] = "center radius",
            ["UnityEngine.CapsuleCollider"] = "center radius height direction",
            ["UnityEngine.Collider2D"] = "isTrigger bounds offset attachedRigidbody sharedMaterial",
            ["UnityEngine.Rigidbody"] =
                "mass position rotation velocity linearVelocity angularVelocity useGravity isKinematic constraints",
            ["UnityEngine.Rigidbody2D"] =
                "mass position rotation velocity linearVelocity angularVelocity gravityScale bodyType",
            ["UnityEngine.AudioSource"] = "clip volume pitch loop mute isPlaying",
            ["UnityEngine.Physics"] = "gravity",
            ["UnityEngine.Physics2D"] = "gravity",
            ["UnityEngine.LayerMask"] = "value LayerToName NameToLayer",
            ["UnityEngine.Time"] = AllGetters,
            ["UnityEngine.Screen"] = "width height dpi",
            ["UnityEngine.Application"] =
                "isPlaying isEditor isBatchMode isFocused unityVersion version platform productName companyName "
                + "dataPath streamingAssetsPath targetFrameRate",
            ["UnityEngine.SceneManagement.Scene"] =
                "name path buildIndex isLoaded isDirty rootCount IsValid GetRootGameObjects",
            ["UnityEngine.SceneManagement.SceneManager"] =
                "sceneCount sceneCountInBuildSettings GetActiveScene GetSceneAt GetSceneByName GetSceneByPath",
            ["UnityEditor.EditorApplication"] =
                "isPlaying isPaused isCompiling isUpdating isPlayingOrWillChangePlaymode timeSinceStartup",
            ["UnityEditor.Selection"] = "activeGameObject activeTransform gameObjects transforms count",
            ["UnityEditor.EditorUserBuildSettings"] = "activeBuildTarget development",
            ["UnityEditor.PlayerSettings"] = "productName companyName bundleVersion colorSpace",
            ["UnityEditor.AssetDatabase"] = "AssetPathToGUID GUIDToAssetPath IsValidFolder",
        }.ToDictionary(pair => pair.Key, pair => Words(pair.Value));

        /// <summary>Unity's vectors and the like, whose members only do arithmetic.</summary>
        public static bool IsMathType(Type type) =>
            type.Namespace == "UnityEngine" && maths.Contains(type.Name) && DomainAssemblies.IsFromUnity(type.Assembly);

        public static bool IsListed(Type type) => IsMathType(type) || MembersOf(type) != null;

        /// <param name="member">As the object's own type declares or inherits it, so that an override is not missed.</param>
        public static bool Allows(MemberInfo member)
        {
            var owner = member.DeclaringType!;
            var isGetter = member is PropertyInfo;
            if (
                isGetter
                && (IsMathType(owner) || (PlainData.IsCollection(owner) && ofCollections.Contains(member.Name)))
            )
                return true;
            return MembersOf(owner) is { } names
                && (names.Contains(member.Name) || (isGetter && names.Contains(AllGetters)));
        }

        // A project may declare a type of the same full name.
        static HashSet<string>? MembersOf(Type type) =>
            listed.TryGetValue(type.FullName ?? "", out var names) && !DomainAssemblies.IsFromProject(type.Assembly)
                ? names
                : null;

        static HashSet<string> Words(string text) => new(text.Split(' '));
    }
}
