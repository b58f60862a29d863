#nullable enable
using System;
using UnityEditor;

namespace Sceneward.Compat
{
    internal static class EditorLoop
    {
        // Internal, and marked thread-safe (EditorApplication.bindings.cs, 2022.3 to 6000.7). It takes no focus.
        static readonly Action? signalTick = Internals.Bind<Action>(typeof(EditorApplication), "SignalTick");

        /// <summary>Any thread may call this. Without SignalTick, work waits for the Editor's own next tick.</summary>
        public static void Wake() => signalTick?.Invoke();
    }
}
