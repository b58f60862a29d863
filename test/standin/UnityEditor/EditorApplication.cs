#nullable disable
using System;
using System.Linq;
using Standin;
using UnityEngine;

namespace UnityEditor
{
    public enum PlayModeStateChange
    {
        EnteredEditMode,
        ExitingEditMode,
        EnteredPlayMode,
        ExitingPlayMode,
    }

    public enum PauseState
    {
        Paused,
        Unpaused,
    }

    public sealed partial class EditorApplication
    {
        public delegate void CallbackFunction();

        public static CallbackFunction update;
        public static CallbackFunction delayCall;

        public static event Action quitting;
        public static event Action hierarchyChanged;
        public static event Action projectChanged;
        public static event Action<PlayModeStateChange> playModeStateChanged;
        public static event Action<PauseState> pauseStateChanged;

        public static bool isPlaying
        {
            get => Native.Get(PlayMode.IsPlaying);
            set => Native.Do(PlayMode.Request, value);
        }

        public static bool isPaused
        {
            get => Native.Get(PlayMode.IsPaused);
            set => Native.Do(PlayMode.SetPaused, value);
        }

        public static bool isPlayingOrWillChangePlaymode => Native.Get(PlayMode.IsWanted);
        public static bool isCompiling => Native.Get(Pipeline.IsCompiling);
        public static bool isUpdating => Native.Get(AssetIndex.IsUpdating);
        public static double timeSinceStartup => Native.Get(MainLoop.Seconds);

        public static void Step() => Native.Do(PlayMode.Step);

        public static void LockReloadAssemblies() => Native.Do(Pipeline.LockReload);

        public static void UnlockReloadAssemblies() => Native.Do(Pipeline.UnlockReload);

        public static void Exit(int returnValue) => Native.Do(MainLoop.Exit, returnValue);

        /// <summary>It only asks for a repaint, and so wakes nothing.</summary>
        public static void QueuePlayerLoopUpdate() => Native.RequireMainThread();

        public static bool ExecuteMenuItem(string menuItemPath)
        {
            Native.RequireMainThread();
            if (!Menu.Exists(menuItemPath))
                Debug.LogError($"ExecuteMenuItem failed because there is no menu named '{menuItemPath}'");
            return Menu.Execute(menuItemPath);
        }

        internal static bool CanReloadAssemblies() => Native.Get(Pipeline.CanReload);

        internal static void SignalTick() => Native.DoOnAnyThread(MainLoop.SignalTick);

        internal static void Tick()
        {
            Scripting.Each(update, handler => handler());
            if (delayCall == null || Native.Get(Quirks.On, "no-delay-call"))
                return;
            var delayed = delayCall;
            delayCall = null;
            Scripting.Each(delayed, handler => handler());
        }

        internal static void Raise(string name, object[] arguments)
        {
            if (name == nameof(hierarchyChanged))
                Scripting.Each(hierarchyChanged, handler => handler());
            if (name == nameof(projectChanged))
                Scripting.Each(projectChanged, handler => handler());
            if (name == nameof(quitting))
                Scripting.Each(quitting, handler => handler());
            if (name == nameof(pauseStateChanged))
                Scripting.Each(pauseStateChanged, handler =>
                    handler((bool)arguments[0] ? PauseState.Paused : PauseState.Unpaused)
                );
            if (name == nameof(playModeStateChanged))
                Scripting.Each(playModeStateChanged, handler => handler((PlayModeStateChange)(int)arguments[0]));
        }
    }

    public static partial class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;
        public static event AssemblyReloadCallback afterAssemblyReload;

        internal static void RaiseBefore() => Scripting.Each(beforeAssemblyReload, handler => handler());

        internal static void RaiseAfter() => Scripting.Each(afterAssemblyReload, handler => handler());
    }

    public partial class InitializeOnLoadAttribute : Attribute { }

    public partial class InitializeOnLoadMethodAttribute : Attribute { }
}

namespace UnityEditor.Callbacks
{
    public sealed partial class DidReloadScripts : Attribute { }
}

namespace UnityEditor.MPE
{
    public enum ProcessLevel
    {
        Undefined,
        Main,
        Secondary,
    }

    public partial class ProcessService
    {
        public static ProcessLevel level
        {
            get
            {
                Native.RequireMainThread();
                return ProcessLevel.Main;
            }
        }
    }
}
