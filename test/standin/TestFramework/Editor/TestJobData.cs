using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Standin.Testing;
using UnityEditor.SceneManagement;
using UnityEditor.TestTools.TestRunner.Api;
using UnityEngine;

namespace UnityEditor.TestTools.TestRunner.TestRun
{
    sealed class TestJobDataHolder
    {
        public List<TestJobData> TestRuns = new List<TestJobData>();

        public static TestJobDataHolder instance { get; } = new TestJobDataHolder();
    }

    /// <summary>One run: a stage for each tick, in the real runner's order. SessionState carries it over a reload.</summary>
    sealed class TestJobData
    {
        enum Stage
        {
            None,
            AskToSave,
            SwapScenes,
            EnterPlayMode,
            Run,
            Running,
            ExitPlayMode,
            RestoreScenes,
            RevertUndo,
            Unlock,
        }

        const string ForcedBackground = "Standin.TestRun.ForcedBackground";

#if FRAMEWORK_1_4
        static readonly bool isOld = false;
#else
        static readonly bool isOld = true;
#endif

        public string guid = Recall("guid");
        public bool isRunning = true;
        public EditModeRunner editModeRunner;

        readonly bool playMode = Recall("mode") == nameof(TestMode.PlayMode);
        IEnumerator ticks;

        static Stage Current
        {
            get => (Stage)SessionState.GetInt("TestRun.stage", 0);
            set => SessionState.SetInt("TestRun.stage", (int)value);
        }

        static string Recall(string key) => SessionState.GetString($"TestRun.{key}", "");

        static void Keep(string key, object value) => SessionState.SetString($"TestRun.{key}", value.ToString());

        public static TestJobData Begin(Filter filter)
        {
            if (Current != Stage.None)
                throw new InvalidOperationException("The stand-in runs one set of tests at a time.");
            Keep("guid", Guid.NewGuid());
            Keep("mode", filter.testMode);
            Keep("filter", TestTree.Describe(filter));
            foreach (var key in new[] { "undo", "scenes", "bootstrap" })
                Keep(key, "");
            Current = Stage.AskToSave;
            return Start(listed: true);
        }

        // 1.1.33 loses sight of a PlayMode run in the reload, though the run goes on.
        [InitializeOnLoadMethod]
        static void Resume()
        {
            if (Current != Stage.None)
                Start(listed: !isOld || Recall("mode") != nameof(TestMode.PlayMode));
        }

        static TestJobData Start(bool listed)
        {
            var job = new TestJobData();
            if (listed)
                TestJobDataHolder.instance.TestRuns.Add(job);
            EditorApplication.update += job.Tick;
            if (isOld && job.playMode)
                EditorApplication.playModeStateChanged += job.ReopenActiveScene;
            return job;
        }

        /// <summary>No RunFinished follows, and Undo is left as the tests left it.</summary>
        public bool Cancel()
        {
            Keep("undo", "");
            Current = Current <= Stage.SwapScenes ? Stage.None : (Stage)Math.Max((int)Current, (int)Stage.ExitPlayMode);
            return true;
        }

        void Tick()
        {
            try
            {
                if (Current != Stage.None && Perform(Current))
                    Current = Current == Stage.Unlock ? Stage.None : Current + 1;
            }
            catch (Exception error)
            {
                Debug.LogException(error);
                if (!isOld)
                    Execution.Tell(callbacks => (callbacks as IErrorCallbacks)?.OnError("The run met an error."));
                if (Current > Stage.Running)
                    Current = Current == Stage.Unlock ? Stage.None : Current + 1;
                else
                    Cancel();
            }
            if (Current == Stage.None)
                End();
        }

        void End()
        {
            isRunning = false;
            EditorApplication.update -= Tick;
            EditorApplication.playModeStateChanged -= ReopenActiveScene;
            TestJobDataHolder.instance.TestRuns.Remove(this);
        }

        /// <summary>Returns whether the stage is over.</summary>
        bool Perform(Stage stage)
        {
            switch (stage)
            {
                case Stage.AskToSave:
                    return EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo() || !Cancel();
                case Stage.SwapScenes:
                    SwapScenes();
                    return true;
                case Stage.EnterPlayMode:
                    // The runner forces this setting for the length of a PlayMode run (PlaymodeLauncher.cs).
                    if (playMode && !Application.runInBackground)
                    {
                        SessionState.SetBool(ForcedBackground, true);
                        Application.runInBackground = true;
                    }
                    EditorApplication.isPlaying = playMode;
                    return EditorApplication.isPlaying == playMode;
                case Stage.Run:
                    var execution = new Execution(Recall("filter"));
                    ticks = execution
                        .Run(TestTree.Build(playMode ? TestMode.PlayMode : TestMode.EditMode))
                        .GetEnumerator();
                    if (playMode)
                        return true;
                    editModeRunner = new EditModeRunner(execution);
                    EditorApplication.LockReloadAssemblies();
                    return true;
                case Stage.Running:
                    if (ticks == null || (playMode && !EditorApplication.isPlaying))
                        throw new InvalidOperationException("A reload, or the end of play mode, cut the run.");
                    return !ticks.MoveNext();
                case Stage.ExitPlayMode:
                    if (SessionState.GetBool(ForcedBackground, false))
                        Application.runInBackground = false;
                    SessionState.SetBool(ForcedBackground, false);
                    EditorApplication.isPlaying = false;
                    return !EditorApplication.isPlaying;
                case Stage.RestoreScenes:
                    RestoreScenes(Scenes());
                    return true;
                case Stage.RevertUndo when Recall("undo") != "":
                    Undo.RevertAllDownToGroup(int.Parse(Recall("undo")));
                    return true;
                case Stage.Unlock:
                    EditorApplication.UnlockReloadAssemblies();
                    return true;
                default:
                    return true;
            }
        }

        void SwapScenes()
        {
            Keep("undo", Undo.GetCurrentGroup());
            var setup = EditorSceneManager.GetSceneManagerSetup().Where(scene => scene.path != "");
            Keep("scenes", string.Join("\n", setup.Select(scene => $"{scene.isActive}|{scene.isLoaded}|{scene.path}")));
            var contents = playMode ? NewSceneSetup.EmptyScene : NewSceneSetup.DefaultGameObjects;
            var scene = EditorSceneManager.NewScene(contents, NewSceneMode.Single);
            if (!playMode)
                return;
            Keep("bootstrap", $"Assets/InitTestScene{Guid.NewGuid()}.unity");
            AssetDatabase.SaveAssets();
            EditorSceneManager.SaveScene(scene, Recall("bootstrap"));
        }

        static IEnumerable<SceneSetup> Scenes() =>
            Recall("scenes")
                .Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries)
                .Select(line => line.Split(new[] { '|' }, 3))
                .Select(parts => new SceneSetup
                {
                    isActive = bool.Parse(parts[0]),
                    isLoaded = bool.Parse(parts[1]),
                    path = parts[2],
                });

        static void RestoreScenes(IEnumerable<SceneSetup> scenes)
        {
            if (scenes.Any())
                EditorSceneManager.RestoreSceneManagerSetup(scenes.ToArray());
            else
                EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects, NewSceneMode.Single);
            if (Recall("bootstrap") != "")
                AssetDatabase.DeleteAsset(Recall("bootstrap"));
        }

        // After PlayMode tests 1.1.33 opens only the scene that was active.
        void ReopenActiveScene(PlayModeStateChange change)
        {
            if (change != PlayModeStateChange.EnteredEditMode)
                return;
            RestoreScenes(Scenes().Where(scene => scene.isActive));
            Current = Stage.None;
            End();
        }
    }

    sealed class EditModeRunner
    {
        readonly Execution execution;

        public EditModeRunner(Execution execution) => this.execution = execution;

        public void OnRunCancel() => execution.StopRequested = true;
    }
}
