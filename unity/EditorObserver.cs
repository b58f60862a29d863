#nullable enable
using System;
using System.Linq;
using Sceneward.Commands;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.Compilation;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace Sceneward
{
    /// <summary>Follows the Editor's state by a few flags at each tick, and looks at scenes only after an event.</summary>
    internal sealed class EditorObserver : IEditor
    {
        const int GameStatePause = 1000;

        readonly ScriptBuilds builds;
        Action? changed;
        bool scenesAreUp;
        bool stale = true;
        bool enteringPlayMode;
        bool refreshing;
        long observedAt;
        (Activity Activity, PlayState PlayState) last;

        public EditorObserver(ScriptBuilds builds, bool isFirstDomain)
        {
            this.builds = builds;
            // At start-up, code loads before any scene or stage does.
            scenesAreUp = !isFirstDomain;
        }

        public static bool IsChangingPlayMode =>
            EditorApplication.isPlaying != EditorApplication.isPlayingOrWillChangePlaymode;

        public bool ChangesMayRun =>
            !EditorApplication.isUpdating && !IsChangingPlayMode && (!EditorApplication.isCompiling || Reloads.AreHeld);

        /// <summary>Entering play mode counts as playing: the scenes' files no longer show what is loaded.</summary>
        public PlayState PlayState
        {
            get
            {
                if (EditorApplication.isPlaying)
                    return EditorApplication.isPaused ? PlayState.Paused : PlayState.Playing;
                return enteringPlayMode && EditorApplication.isPlayingOrWillChangePlaymode
                    ? PlayState.Playing
                    : PlayState.Editing;
            }
        }

        Activity Activity
        {
            get
            {
                if (EditorApplication.isCompiling && (builds.IsBuilding || !Reloads.AreHeld))
                    return Activity.Compiling;
                return refreshing || EditorApplication.isUpdating ? Activity.Importing : Activity.Idle;
            }
        }

        /// <param name="notify">Sends the state to clients now, since the next tick may be a long way off.</param>
        public void Watch(Action notify)
        {
            changed = notify;
            enteringPlayMode = IsChangingPlayMode && !EditorApplication.isPlaying;
            if (!scenesAreUp)
                EditorEvents.NextUpdate(FirstTick);
            EditorEvents.CompilationStarted(_ => notify());
            EditorEvents.CompilationFinished(_ => stale = true);
            EditorEvents.PlayModeStateChanged(change =>
            {
                enteringPlayMode = change == PlayModeStateChange.ExitingEditMode;
                notify();
            });
            EditorEvents.HierarchyChanged(() => stale = true);
            EditorEvents.ProjectChanged(() => stale = true);
            EditorEvents.UndoRedoEvent((in UndoRedoInfo _) => stale = true);
            EditorEvents.NewSceneCreated((_, _, _) => stale = true);
            EditorEvents.SceneOpened((_, _) => stale = true);
            EditorEvents.SceneClosed(_ => stale = true);
            EditorEvents.SceneDirtied(_ => stale = true);
            EditorEvents.SceneSaved(_ => stale = true);
            EditorEvents.ActiveSceneChangedInEditMode((_, _) => stale = true);
            EditorEvents.PrefabStageOpened(_ => stale = true);
            EditorEvents.PrefabStageClosing(_ => stale = true);
            EditorEvents.PrefabStageDirtied(_ => stale = true);
            EditorEvents.PrefabSaved(_ => stale = true);
        }

        public void Wake() => EditorLoop.Wake();

        public void Warn(string line) => Parts.Warn(line);

        /// <summary>Refreshes the asset database. That holds the main thread, so clients are told first.</summary>
        public void Refresh()
        {
            refreshing = true;
            try
            {
                changed?.Invoke();
                AssetDatabase.Refresh();
            }
            finally
            {
                refreshing = false;
            }
        }

        public EditorState? Observe(bool thorough)
        {
            var (activity, playState) = (Activity, PlayState);
            stale |= playState == PlayState.Playing && Clock.Now - observedAt >= GameStatePause;
            if (!thorough && !stale && activity == last.Activity && playState == last.PlayState)
                return null;
            last = (activity, playState);
            observedAt = Clock.Now;
            stale = false;
            var state = new EditorState
            {
                Activity = activity,
                PlayState = playState,
                CompileFailed = EditorUtility.scriptCompilationFailed,
                Game = EditorApplication.isPlaying ? BackgroundPlay.Describe() : null,
            };
            if (scenesAreUp)
                state.Scenes.AddRange(SceneScope.Open().Select(Describe));
            return state;
        }

        static OpenScene Describe(SceneScope scope) =>
            new()
            {
                Path = scope.Path,
                Name = scope.Name,
                Dirty = scope.Scene.isDirty,
                Active = scope.Scene == SceneManager.GetActiveScene(),
                PrefabStage = scope.Stage != null,
            };

        void FirstTick()
        {
            scenesAreUp = true;
            stale = true;
        }
    }
}
