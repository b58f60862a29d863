#nullable disable
using System;
using System.Linq;
using Standin;

namespace UnityEngine.PlayerLoop
{
    public struct FixedUpdate { }

    public struct PreUpdate { }

    public struct Update { }

    public struct PreLateUpdate { }
}

namespace UnityEngine.LowLevel
{
    public struct PlayerLoopSystem
    {
        public Type type;
        public PlayerLoopSystem[] subSystemList;
        public UpdateFunction updateDelegate;

        public delegate void UpdateFunction();
    }

    /// <summary>Only the phases that the stand-in has work for, and none of their subsystems.</summary>
    public class PlayerLoop
    {
        static PlayerLoopSystem current = GetDefaultPlayerLoop();

        public static PlayerLoopSystem GetDefaultPlayerLoop() =>
            new PlayerLoopSystem
            {
                subSystemList = new[]
                {
                    typeof(UnityEngine.PlayerLoop.FixedUpdate),
                    typeof(UnityEngine.PlayerLoop.PreUpdate),
                    typeof(UnityEngine.PlayerLoop.Update),
                    typeof(UnityEngine.PlayerLoop.PreLateUpdate),
                }
                    .Select(phase => new PlayerLoopSystem { type = phase })
                    .ToArray(),
            };

        public static PlayerLoopSystem GetCurrentPlayerLoop() => Copy(current);

        public static void SetPlayerLoop(PlayerLoopSystem loop) => current = Copy(loop);

        /// <summary>Runs one frame. The action does Unity's own work for a system's type.</summary>
        internal static void Run(Action<Type> runPhase)
        {
            void Walk(PlayerLoopSystem system)
            {
                runPhase(system.type);
                if (system.updateDelegate != null)
                    Profiling.Profiler.Measure(system.type?.Name, () => Debug.Guard(() => system.updateDelegate()));
                foreach (var inner in system.subSystemList ?? Array.Empty<PlayerLoopSystem>())
                    Walk(inner);
            }
            Walk(current);
        }

        static PlayerLoopSystem Copy(PlayerLoopSystem system)
        {
            Native.RequireMainThread();
            system.subSystemList = system.subSystemList?.Select(Copy).ToArray();
            return system;
        }
    }
}

namespace UnityEngine
{
    public enum RuntimeInitializeLoadType
    {
        BeforeSceneLoad = 1,
    }

    [AttributeUsage(AttributeTargets.Method)]
    public partial class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    public partial class Application
    {
        public static event Action<bool> focusChanged;

        public static bool isFocused => Native.Get(GameFocus.IsFocused);

        public static bool runInBackground
        {
            get => Native.Get(GameFocus.RunsInBackground);
            set => Native.Do(GameFocus.SetRunsInBackground, value);
        }

        internal static void RaiseFocusChanged(bool focused) => Debug.Guard(() => focusChanged?.Invoke(focused));
    }
}

namespace UnityEngineInternal.Input
{
    public enum NativeInputUpdateType
    {
        Dynamic = 1,
        Fixed = 2,
        Editor = 8,
    }

    /// <summary>How the engine asks the Input System package for an update.</summary>
    public static class NativeInputSystem
    {
        public static Action<NativeInputUpdateType> onUpdate;

        internal static void Update(NativeInputUpdateType type) =>
            UnityEngine.Debug.Guard(() => onUpdate?.Invoke(type));
    }
}
