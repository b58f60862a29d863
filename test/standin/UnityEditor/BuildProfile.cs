#nullable disable
using Standin;
using UnityEngine;

namespace UnityEditor.Build.Profile
{
    /// <summary>
    /// Unity 6's class, which is internal here since scripts for 2022.3 can't name it. Any asset stands for a profile:
    /// the active one is that whose path is in the preference Standin.BuildProfile.
    /// </summary>
    static class BuildProfile
    {
        const string Key = "Standin.BuildProfile";

        public static Object GetActiveBuildProfile() =>
            EditorPrefs.GetString(Key, null) is { } path ? AssetDatabase.LoadMainAssetAtPath(path) : null;

        public static void SetActiveBuildProfile(Object buildProfile)
        {
            Asked.Note($"SetActiveBuildProfile {buildProfile.name}");
            EditorPrefs.SetString(Key, AssetDatabase.GetAssetPath(buildProfile));
            Native.Do(Pipeline.RequestFromScript, false);
        }

        internal static void OnTargetSwitched()
        {
            if (!Native.Get(Quirks.On, "switch-keeps-profile"))
                EditorPrefs.DeleteKey(Key);
        }
    }
}
