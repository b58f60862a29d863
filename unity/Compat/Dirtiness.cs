#nullable enable
using System;
using System.Reflection;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace Sceneward.Compat
{
    internal static class Dirtiness
    {
        // Internal (EditorSceneManager.bindings.cs, 2022.3 to 6000.7). Without it the scene merely stays dirty.
        static readonly Action<Scene>? clear = Internals.Bind<Action<Scene>>(
            typeof(EditorSceneManager),
            "ClearSceneDirtiness"
        );

        // Internal; Prefab Mode notices each change by it (PrefabStage.cs, 2022.3 to 6000.7).
        static readonly GetDirtyId? dirtyId = typeof(Scene)
            .GetProperty("dirtyID", Internals.AnyAccess | BindingFlags.Instance)
            ?.GetMethod
            is { } getter
            ? (GetDirtyId?)Delegate.CreateDelegate(typeof(GetDirtyId), getter, throwOnBindFailure: false)
            : null;

        delegate int GetDirtyId(ref Scene scene);

        public static void Clear(Scene scene) => clear?.Invoke(scene);

        /// <summary>A number that differs after each change of a dirty scene. It is always 0 if this Unity has none.</summary>
        public static int IdOf(Scene scene) => dirtyId?.Invoke(ref scene) ?? 0;
    }
}
