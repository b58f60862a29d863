#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using Standin;

namespace UnityEditor.Search
{
    public static class SearchMonitor
    {
        public static bool pending => false;
    }

    /// <summary>
    /// The asset provider's index. It is built, and follows imports, some ticks after somebody has looked at it, and
    /// never in play mode or while the preference Standin.SlowIndex is set.
    /// </summary>
    sealed class SearchDatabase
    {
        const string Key = "Search.index";
        const int TicksToUpdate = 5;

        static readonly SearchDatabase only = new SearchDatabase();
        int ticksLeft;

        static string Imported =>
            string.Join("\n", Native.Get(AssetIndex.Paths).Where(path => path.StartsWith("Assets/")));

        static string Indexed => SessionState.GetString(Key, null);

        public bool ready => Indexed != null;
        public bool updating => !ready;
        public bool needsUpdate => Indexed != Imported;

        internal static SearchDatabase Default => EnumerateAll().Single();

        internal IEnumerable<string> Paths => Indexed.Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);

        public static IEnumerable<SearchDatabase> EnumerateAll()
        {
            if (only.ticksLeft == 0 && only.needsUpdate)
            {
                only.ticksLeft = TicksToUpdate;
                EditorApplication.update += only.Advance;
            }
            return new[] { only };
        }

        void Advance()
        {
            if (EditorApplication.isPlaying || EditorPrefs.GetBool("Standin.SlowIndex", false) || --ticksLeft > 0)
                return;
            EditorApplication.update -= Advance;
            SessionState.SetString(Key, Imported);
        }
    }
}
