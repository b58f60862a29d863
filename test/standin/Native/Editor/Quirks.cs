using System.Collections.Generic;

namespace Standin
{
    /// <summary>Where nobody has confirmed what Unity does, a quirk selects the other possibility. See docs/standin.md.</summary>
    public static class Quirks
    {
        static readonly string[] known =
        {
            "did-reload-scripts-last",
            "reload-clears-undo",
            "locks-not-counted",
            "lock-ends-compiling",
            "reload-on-stop",
            "request-imports",
            "refresh-always-compiles",
            "no-reload-when-unchanged",
            "setup-errors-unflagged",
            "no-delay-call",
            "undo-outlives-scene",
            "play-undo-stays",
            "stop-clears-undo",
            "untitled-ids",
            "unsaved-ids-null",
            "unsaved-ids-change",
            "stage-zero-guid",
            "no-prefab-auto-save",
            "no-instance-file-in-safe-mode",
            "lockfile-stays",
        };

        static readonly HashSet<string> enabled = new HashSet<string>();

        internal static void Enable(string name) => enabled.Add(Options.OneOf(name, known));

        public static bool On(string name) => enabled.Contains(Options.OneOf(name, known));
    }
}
