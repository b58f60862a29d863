#nullable enable
using System;

namespace Sceneward.Compat
{
    /// <summary>
    /// The last chance to close the link. Unity skips the remaining beforeAssemblyReload handlers when one throws
    /// (AssemblyReloadEvents.cs), and a listener that outlives its code swallows connections (CoplayDev/unity-mcp #692).
    /// </summary>
    internal static partial class CodeUnloading
    {
#if UNITY_6000_5_OR_NEWER
        // From here on code may unload with no AppDomain going, and Unity's analyzers flag AppDomain events.
        static Action? handler;

        public static void Subscribe(Action withUnity, Action withoutUnity)
        {
            var mainThread = Environment.CurrentManagedThreadId;
            handler = () => (Environment.CurrentManagedThreadId == mainThread ? withUnity : withoutUnity)();
        }

        [Unity.Scripting.LifecycleManagement.OnCodeUnloading]
        static void OnUnloading() => handler?.Invoke();
#else
        /// <param name="withUnity">Called where Unity's API can still be used.</param>
        /// <param name="withoutUnity">Called otherwise, on any thread.</param>
        public static void Subscribe(Action withUnity, Action withoutUnity) =>
            AppDomain.CurrentDomain.DomainUnload += (_, _) => withoutUnity();
#endif
    }
}
