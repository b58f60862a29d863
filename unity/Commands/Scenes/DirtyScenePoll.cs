#nullable enable
using System;
using System.Collections.Generic;
using Sceneward.Compat;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>
    /// Finds the changes that no event tells of: sceneDirtied fires only for a clean scene, and changesPublished only for
    /// what Undo has recorded. It runs at each tick, so it allocates nothing.
    /// </summary>
    internal sealed class DirtyScenePoll
    {
        readonly Action<Scene> onNewlyDirty;
        readonly Action<Scene> onChangedAgain;
        Dictionary<Scene, int> dirtyIds = new();
        Dictionary<Scene, int> earlierIds = new();

        /// <param name="onNewlyDirty">Also gets each scene that is dirty after a reload or after play mode.</param>
        public DirtyScenePoll(Action<Scene> onNewlyDirty, Action<Scene> onChangedAgain) =>
            (this.onNewlyDirty, this.onChangedAgain) = (onNewlyDirty, onChangedAgain);

        public void Run()
        {
            (earlierIds, dirtyIds) = (dirtyIds, earlierIds);
            dirtyIds.Clear();
            if (!EditorApplication.isPlaying)
                for (var index = 0; index < SceneManager.sceneCount; index++)
                    Look(SceneManager.GetSceneAt(index));
            if (PrefabStageUtility.GetCurrentPrefabStage() is var stage && stage != null)
                Look(stage.scene);
        }

        void Look(Scene scene)
        {
            if (!scene.isDirty)
                return;
            var id = dirtyIds[scene] = Dirtiness.IdOf(scene);
            if (!earlierIds.TryGetValue(scene, out var earlier))
                onNewlyDirty(scene);
            else if (id != earlier)
                onChangedAgain(scene);
        }
    }
}
