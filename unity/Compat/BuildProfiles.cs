#nullable enable
using System;
using UnityEditor;
using Object = UnityEngine.Object;

namespace Sceneward.Compat
{
    /// <summary>
    /// From Unity 6 an active build profile supplies a build's scenes and settings (EditorBuildSettings.bindings.cs).
    /// 2022.3 has none. The two methods are public (BuildProfileAPI.cs, 6000.0 to 6000.7).
    /// </summary>
    internal static class BuildProfiles
    {
        static readonly Type? type = typeof(EditorBuildSettings).Assembly.GetType(
            "UnityEditor.Build.Profile.BuildProfile"
        );
        static readonly Func<Object?>? getActive = Internals.Bind<Func<Object?>>(type, "GetActiveBuildProfile");

        /// <summary>The path of the active profile's asset, or empty.</summary>
        public static string Active => getActive?.Invoke() is { } profile ? AssetDatabase.GetAssetPath(profile) : "";

        /// <summary>Unity then compiles scripts, with the profile's defines.</summary>
        public static void Activate(string path)
        {
            var profile = AssetDatabase.LoadMainAssetAtPath(path);
            if (profile != null)
                type?.GetMethod("SetActiveBuildProfile")?.Invoke(null, new object[] { profile });
        }
    }
}
