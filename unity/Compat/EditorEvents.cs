#nullable enable
using System;
using Sceneward.Link;
using UnityEditor;
using UnityEditor.Compilation;
using UnityEditor.PackageManager;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.SceneManagement;
using PackageEvents = UnityEditor.PackageManager.Events;

namespace Sceneward.Compat
{
    /// <summary>
    /// The only way in which the package subscribes to Unity's events. A subscription ends when it is disposed, or else
    /// when this code is unloaded.
    /// </summary>
    internal static partial class EditorEvents
    {
        /// <summary>
        /// Runs at each tick. An exception is caught and only the first is shown, since it would flood the Console and
        /// make Unity skip the project's own handlers (EditorApplication.cs).
        /// </summary>
        public static IDisposable Update(Action handler)
        {
            var hasFailed = false;
            void Tick()
            {
                try
                {
                    handler();
                }
                catch (Exception error)
                {
                    if (!hasFailed)
                        Parts.Warn($"Sceneward failed in the Editor's update ({Text.Summary(error)}).");
                    hasFailed = true;
                }
            }
            return Subscribe<EditorApplication.CallbackFunction>(
                Tick,
                it => EditorApplication.update += it,
                it => EditorApplication.update -= it
            );
        }

        /// <summary>Runs once. Unlike delayCall, it also runs while the Editor is in the background.</summary>
        public static IDisposable NextUpdate(Action handler)
        {
            IDisposable? subscription = null;
            return subscription = Update(() =>
            {
                subscription!.Dispose();
                handler();
            });
        }

        /// <summary>To save state, use <see cref="Lifetime.BeforeReload"/>, which another handler can't make Unity skip.</summary>
        public static IDisposable BeforeAssemblyReload(AssemblyReloadEvents.AssemblyReloadCallback handler) =>
            Subscribe(
                handler,
                it => AssemblyReloadEvents.beforeAssemblyReload += it,
                it => AssemblyReloadEvents.beforeAssemblyReload -= it
            );

#if !UNITY_6000_5_OR_NEWER
        public static IDisposable DomainUnload(EventHandler handler) =>
            Subscribe(
                handler,
                it => AppDomain.CurrentDomain.DomainUnload += it,
                it => AppDomain.CurrentDomain.DomainUnload -= it
            );
#endif

        public static IDisposable Quitting(Action handler) =>
            Subscribe(handler, it => EditorApplication.quitting += it, it => EditorApplication.quitting -= it);

        public static IDisposable PlayModeStateChanged(Action<PlayModeStateChange> handler) =>
            Subscribe(
                handler,
                it => EditorApplication.playModeStateChanged += it,
                it => EditorApplication.playModeStateChanged -= it
            );

        public static IDisposable HierarchyChanged(Action handler) =>
            Subscribe(
                handler,
                it => EditorApplication.hierarchyChanged += it,
                it => EditorApplication.hierarchyChanged -= it
            );

        public static IDisposable ProjectChanged(Action handler) =>
            Subscribe(
                handler,
                it => EditorApplication.projectChanged += it,
                it => EditorApplication.projectChanged -= it
            );

        public static IDisposable LogMessageReceived(Application.LogCallback handler) =>
            Subscribe(handler, it => Application.logMessageReceived += it, it => Application.logMessageReceived -= it);

        public static IDisposable LogMessageReceivedThreaded(Application.LogCallback handler) =>
            Subscribe(
                handler,
                it => Application.logMessageReceivedThreaded += it,
                it => Application.logMessageReceivedThreaded -= it
            );

        public static IDisposable CompilationStarted(Action<object> handler) =>
            Subscribe(
                handler,
                it => CompilationPipeline.compilationStarted += it,
                it => CompilationPipeline.compilationStarted -= it
            );

        public static IDisposable CompilationFinished(Action<object> handler) =>
            Subscribe(
                handler,
                it => CompilationPipeline.compilationFinished += it,
                it => CompilationPipeline.compilationFinished -= it
            );

        public static IDisposable AssemblyCompilationFinished(Action<string, CompilerMessage[]> handler) =>
            Subscribe(
                handler,
                it => CompilationPipeline.assemblyCompilationFinished += it,
                it => CompilationPipeline.assemblyCompilationFinished -= it
            );

        public static IDisposable UndoRedoEvent(Undo.UndoRedoEventCallback handler) =>
            Subscribe(handler, it => Undo.undoRedoEvent += it, it => Undo.undoRedoEvent -= it);

        public static IDisposable ChangesPublished(ObjectChangeEvents.ObjectChangeEventsHandler handler) =>
            Subscribe(
                handler,
                it => ObjectChangeEvents.changesPublished += it,
                it => ObjectChangeEvents.changesPublished -= it
            );

        public static IDisposable NewSceneCreated(EditorSceneManager.NewSceneCreatedCallback handler) =>
            Subscribe(
                handler,
                it => EditorSceneManager.newSceneCreated += it,
                it => EditorSceneManager.newSceneCreated -= it
            );

        public static IDisposable SceneOpened(EditorSceneManager.SceneOpenedCallback handler) =>
            Subscribe(handler, it => EditorSceneManager.sceneOpened += it, it => EditorSceneManager.sceneOpened -= it);

        public static IDisposable SceneClosed(EditorSceneManager.SceneClosedCallback handler) =>
            Subscribe(handler, it => EditorSceneManager.sceneClosed += it, it => EditorSceneManager.sceneClosed -= it);

        public static IDisposable SceneDirtied(EditorSceneManager.SceneDirtiedCallback handler) =>
            Subscribe(
                handler,
                it => EditorSceneManager.sceneDirtied += it,
                it => EditorSceneManager.sceneDirtied -= it
            );

        public static IDisposable SceneSaving(EditorSceneManager.SceneSavingCallback handler) =>
            Subscribe(handler, it => EditorSceneManager.sceneSaving += it, it => EditorSceneManager.sceneSaving -= it);

        public static IDisposable SceneSaved(EditorSceneManager.SceneSavedCallback handler) =>
            Subscribe(handler, it => EditorSceneManager.sceneSaved += it, it => EditorSceneManager.sceneSaved -= it);

        public static IDisposable ActiveSceneChangedInEditMode(UnityAction<Scene, Scene> handler) =>
            Subscribe(
                handler,
                it => EditorSceneManager.activeSceneChangedInEditMode += it,
                it => EditorSceneManager.activeSceneChangedInEditMode -= it
            );

        public static IDisposable PrefabStageOpened(Action<PrefabStage> handler) =>
            Subscribe(handler, it => PrefabStage.prefabStageOpened += it, it => PrefabStage.prefabStageOpened -= it);

        public static IDisposable PrefabStageClosing(Action<PrefabStage> handler) =>
            Subscribe(handler, it => PrefabStage.prefabStageClosing += it, it => PrefabStage.prefabStageClosing -= it);

        public static IDisposable PrefabStageDirtied(Action<PrefabStage> handler) =>
            Subscribe(handler, it => PrefabStage.prefabStageDirtied += it, it => PrefabStage.prefabStageDirtied -= it);

        public static IDisposable PrefabSaved(Action<GameObject> handler) =>
            Subscribe(handler, it => PrefabStage.prefabSaved += it, it => PrefabStage.prefabSaved -= it);

        public static IDisposable RegisteredPackages(Action<PackageRegistrationEventArgs> handler) =>
            Subscribe(
                handler,
                it => PackageEvents.registeredPackages += it,
                it => PackageEvents.registeredPackages -= it
            );

        public static IDisposable Subscribe<T>(T handler, Action<T> add, Action<T> remove)
            where T : Delegate
        {
            add(handler);
            return Lifetime.OnUnload(() => remove(handler));
        }
    }
}
