#nullable enable
using System.Diagnostics;

namespace Sceneward.Link
{
    internal static class Clock
    {
        static readonly Stopwatch sinceLoad = Stopwatch.StartNew();

        /// <summary>Milliseconds that never run backwards. They mean nothing in another domain.</summary>
        public static long Now => sinceLoad.ElapsedMilliseconds;
    }
}
