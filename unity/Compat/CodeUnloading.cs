#nullable enable
using System;
using Sceneward.Link;

namespace Sceneward.Compat
{
    /// <summary>
    /// Ends the <see cref="Lifetime"/> of this code. Unity skips the remaining beforeAssemblyReload handlers when one
    /// throws (AssemblyReloadEvents.cs), and a listener that outlives its code swallows connections
    /// (CoplayDev/unity-mcp #692). So the unload itself is the last chance.
    /// </summary>
    internal static partial class CodeUnloading
    {
#if UNITY_6000_5_OR_NEWER
        // From here on code may unload with no AppDomain going, and Unity's analyzers flag AppDomain events.
        static int mainThread;

        public static void Watch()
        {
            mainThread = Environment.CurrentManagedThreadId;
            EditorEvents.BeforeAssemblyReload(Save);
        }

        [Unity.Scripting.LifecycleManagement.OnCodeUnloading]
        static void OnUnloading()
        {
            if (Environment.CurrentManagedThreadId == mainThread)
                Save();
            Unload();
        }
#else
        public static void Watch()
        {
            EditorEvents.DomainUnload((_, _) => Unload());
            EditorEvents.BeforeAssemblyReload(Save);
        }
#endif

        static void Save() =>
            Lifetime.Save(error => Parts.Warn($"Sceneward could not save its state ({Text.Summary(error)})."));

        // Unity's API may be gone by now, but standard error still leads to the Editor's log.
        static void Unload() => Lifetime.Unload(error => Console.Error.WriteLine($"Sceneward, unloading: {error}"));
    }
}
