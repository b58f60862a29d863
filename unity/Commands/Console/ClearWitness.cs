#nullable enable
using System;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>
    /// Unity raises no event for a clear, and a game that is played twice logs the same rows twice. So one row is
    /// watched: if its message is heard again, and the Console does not hold one more of it, the Console was cleared.
    /// </summary>
    internal sealed class ClearWitness
    {
        const int OpeningLength = 128;

        public uint Opening;
        public LogKind Kind;
        public int Heard;

        /// <summary>How many rows of the witness's kind there were that only a clear removes.</summary>
        public int LeastOfKind;
        public bool SawClear;

        /// <summary>The start of the first line, which a log event and its row have in common.</summary>
        public static uint OpeningOf(string message)
        {
            var length = 0;
            while (length < message.Length && length < OpeningLength && message[length] is not ('\r' or '\n'))
                length++;
            return Hash(message, length);
        }

        /// <summary>FNV-1a. String.GetHashCode may differ in the next domain.</summary>
        public static uint Hash(string text, int length)
        {
            var hash = 0x811c9dc5;
            for (var index = 0; index < length; index++)
                hash = unchecked((hash ^ text[index]) * 0x01000193);
            return hash;
        }

        public static ClearWitness? Parse(string saved)
        {
            if (saved == "")
                return null;
            var parts = Array.ConvertAll(saved.Split(' '), uint.Parse);
            return new ClearWitness
            {
                Opening = parts[0],
                Kind = (LogKind)parts[1],
                Heard = (int)parts[2],
                LeastOfKind = (int)parts[3],
                SawClear = parts[4] == 1,
            };
        }

        /// <summary>For the main thread's messages only: another thread's may be heard before it has its row.</summary>
        public void Hear(LogKind kind, string message)
        {
            if (kind == Kind && OpeningOf(message) == Opening)
                Heard++;
        }

        /// <summary>For before a reload, in which nothing is heard and load-time code logs its lines again.</summary>
        public void Check(int rowsOfKind) => SawClear |= rowsOfKind < LeastOfKind + Heard;

        public override string ToString() => $"{Opening} {(int)Kind} {Heard} {LeastOfKind} {(SawClear ? 1 : 0)}";
    }
}
