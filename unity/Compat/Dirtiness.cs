#nullable enable
using System;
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

        public static void Clear(Scene scene) => clear?.Invoke(scene);
    }
}
