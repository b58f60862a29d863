#nullable enable
using System;
using System.Linq;
using UnityEditor.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>
    /// The scenes that were open before a run, as text that can outlive a reload. The runner opens only the active one
    /// again after PlayMode tests in 1.1.33, none after some errors, and never the prefab of Prefab Mode.
    /// </summary>
    internal static class ScenesBefore
    {
        public static string Capture() =>
            string.Join(
                "\n",
                EditorSceneManager
                    .GetSceneManagerSetup()
                    .Where(scene => !string.IsNullOrEmpty(scene.path))
                    .Select(scene =>
                        (
                            scene.isActive ? "A"
                            : scene.isLoaded ? "L"
                            : "U"
                        ) + scene.path
                    )
            );

        public static string Stage() =>
            PrefabStageUtility.GetCurrentPrefabStage() is { } stage && stage != null ? stage.assetPath : "";

        /// <summary>Returns why it could not be done, or "".</summary>
        public static string Restore(string captured, string stage)
        {
            try
            {
                var setup = captured
                    .Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries)
                    .Select(line => new SceneSetup
                    {
                        path = line.Substring(1),
                        isActive = line[0] == 'A',
                        isLoaded = line[0] != 'U',
                    })
                    .ToArray();
                // The active scene may have been the untitled one.
                if (!setup.Any(scene => scene.isActive) && setup.FirstOrDefault(scene => scene.isLoaded) is { } first)
                    first.isActive = true;
                if (Capture() != captured && setup.Any(scene => scene.isActive))
                    EditorSceneManager.RestoreSceneManagerSetup(setup);
                if (stage != "" && Stage() != stage)
                    PrefabStageUtility.OpenPrefab(stage);
                return "";
            }
            catch (Exception error) when (error is ArgumentException or InvalidOperationException)
            {
                return error.Message;
            }
        }
    }
}
