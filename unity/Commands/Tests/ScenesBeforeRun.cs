#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>
    /// Reopens the scenes that were open before a test run. The runner itself reopens only the active one after PlayMode
    /// tests in 1.1.33, none after some errors, and never the prefab of Prefab Mode.
    /// </summary>
    internal static class ScenesBeforeRun
    {
        static string PrefabStagePath =>
            PrefabStageUtility.GetCurrentPrefabStage() is { } stage && stage != null ? stage.assetPath : "";

        public static void Capture(TestRunState state)
        {
            state.Scenes.AddRange(OpenNow());
            state.PrefabStage = PrefabStagePath;
        }

        /// <summary>Returns why it could not be done, or "".</summary>
        public static string Restore(TestRunState state)
        {
            try
            {
                var setup = state
                    .Scenes.Select(scene => new SceneSetup
                    {
                        path = scene.Path,
                        isActive = scene.Active,
                        isLoaded = scene.Loaded,
                    })
                    .ToArray();
                // The active scene may have been the untitled one.
                if (!setup.Any(scene => scene.isActive) && setup.FirstOrDefault(scene => scene.isLoaded) is { } first)
                    first.isActive = true;
                if (!SceneSetups.AreSame(OpenNow(), state.Scenes) && setup.Any(scene => scene.isActive))
                    EditorSceneManager.RestoreSceneManagerSetup(setup);
                if (state.PrefabStage != "" && PrefabStagePath != state.PrefabStage)
                    PrefabStageUtility.OpenPrefab(state.PrefabStage);
                return "";
            }
            catch (Exception error) when (error is ArgumentException or InvalidOperationException)
            {
                return error.Message;
            }
        }

        static IEnumerable<SceneEntry> OpenNow() =>
            EditorSceneManager
                .GetSceneManagerSetup()
                .Where(scene => !string.IsNullOrEmpty(scene.path))
                .Select(scene => new SceneEntry
                {
                    Path = scene.path,
                    Active = scene.isActive,
                    Loaded = scene.isActive || scene.isLoaded,
                });
    }
}
