#nullable enable
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>
    /// Unity raises no event when the Console is cleared, and a game that is played twice logs the same rows twice. So
    /// one row is watched: if its message is logged again and the Console has no more copies of it, it was cleared.
    /// </summary>
    internal static class ClearDetector
    {
        const int StartLength = 128;

        /// <summary>Hashes the start of the first line, which a log event and its row have in common.</summary>
        public static uint HashStart(string message)
        {
            var length = 0;
            while (length < message.Length && length < StartLength && message[length] is not ('\r' or '\n'))
                length++;
            return Hash(message, length);
        }

        /// <summary>FNV-1a, because String.GetHashCode may differ in the next domain.</summary>
        public static uint Hash(string text, int length)
        {
            var hash = 0x811c9dc5;
            for (var index = 0; index < length; index++)
                hash = unchecked((hash ^ text[index]) * 0x01000193);
            return hash;
        }

        /// <summary>Pass only the main thread's messages: another thread's event may come before its row exists.</summary>
        public static void OnLog(this WatchedRow watched, LogKind kind, string message)
        {
            if (kind == watched.Kind && HashStart(message) == watched.StartHash)
                watched.Repeats++;
        }

        /// <summary>Call it before a reload, during which no events arrive and load-time code logs its lines again.</summary>
        public static void CheckForClear(this WatchedRow watched, int rowsOfKind) =>
            watched.SawClear |= rowsOfKind < watched.RowsOfKind + watched.Repeats;
    }
}
