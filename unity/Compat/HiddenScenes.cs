#nullable enable
using System;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace Sceneward.Compat
{
    internal static class HiddenScenes
    {
        // Internal (EditorSceneManager.bindings.cs, 2022.3 to 6000.7). The public way is to put an object there.
        static readonly Func<Scene>? getDontDestroyOnLoad = Internals.Bind<Func<Scene>>(
            typeof(EditorSceneManager),
            "GetDontDestroyOnLoadScene"
        );

        /// <summary>Not valid if there is none.</summary>
        public static Scene DontDestroyOnLoad => getDontDestroyOnLoad?.Invoke() ?? default;
    }
}
