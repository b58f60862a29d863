#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>
    /// Gives the Console's rows lasting numbers. Unity's rows have no identity, but they are only ever appended or
    /// removed, so the current rows are matched in order against those of the last read.
    /// </summary>
    internal sealed class ConsoleNumbering
    {
        List<NumberedRow> rows;

        public ConsoleNumbering(ulong lastSequence, byte[]? saved)
        {
            LastSequence = lastSequence;
            rows = saved == null ? new List<NumberedRow>() : NumberedRows.Parse(saved).Rows;
        }

        public ulong LastSequence { get; private set; }

        /// <summary>In the Console's own order, as of the last update.</summary>
        public IReadOnlyList<NumberedRow> Rows => rows;

        /// <summary>Picks the row by which to notice a clear from now on. Null if no row could show one.</summary>
        public WatchedRow? PickWatchedRow()
        {
            var index = rows.FindIndex(row => ConsoleRow.StaysUntilClear(row.Mode));
            if (index < 0)
                return null;
            var kind = ConsoleRow.KindOf(rows[index].Mode);
            var ofKind = rows.Count(row => ConsoleRow.StaysUntilClear(row.Mode) && ConsoleRow.KindOf(row.Mode) == kind);
            return new WatchedRow
            {
                StartHash = rows[index].StartHash,
                Kind = kind,
                RowsOfKind = ofKind,
            };
        }

        public void Update(int count, Func<int, ConsoleRow> read, WatchedRow? watched)
        {
            var kept = HasOnlyGrown(count, read) ? rows.Count : 0;
            var current = rows.GetRange(0, kept);
            for (var index = kept; index < count; index++)
                current.Add(Fingerprint(read(index)));

            var cleared = WasCleared(current, watched);
            // After a clear, the rows that were assumed to be unchanged are new, and must be read.
            for (var index = 0; cleared && index < kept; index++)
                current[index] = Fingerprint(read(index));
            Renumber(current, cleared ? rows.FindAll(row => ConsoleRow.OutlivesClear(row.Mode)) : rows);
            rows = current;
        }

        public byte[] Save()
        {
            var saved = new NumberedRows();
            saved.Rows.AddRange(rows);
            return saved.ToBytes();
        }

        // To stay quick, this reads only the rows that Unity may remove singly, and the first and last row between them.
        bool HasOnlyGrown(int count, Func<int, ConsoleRow> read)
        {
            bool Stays(int index) => index >= 0 && index < rows.Count && ConsoleRow.StaysUntilClear(rows[index].Mode);

            if (count < rows.Count)
                return false;
            for (var index = 0; index < rows.Count; index++)
                if (
                    !(Stays(index - 1) && Stays(index) && Stays(index + 1))
                    && !AreAlike(rows[index], Fingerprint(read(index)))
                )
                    return false;
            return true;
        }

        bool WasCleared(List<NumberedRow> current, WatchedRow? watched)
        {
            if (watched == null)
                return false;
            bool Stays(NumberedRow row) => ConsoleRow.StaysUntilClear(row.Mode);
            int Copies(List<NumberedRow> among) => among.Count(row => row.StartHash == watched.StartHash && Stays(row));

            return watched.SawClear
                || Copies(current) < Copies(rows) + watched.Repeats
                || !rows.Where(Stays)
                    .Select(row => row.MessageHash)
                    .SequenceEqual(current.Where(Stays).Take(rows.Count(Stays)).Select(row => row.MessageHash));
        }

        void Renumber(List<NumberedRow> current, List<NumberedRow> survivors)
        {
            var next = 0;
            for (var index = 0; index < current.Count; index++)
            {
                while (next < survivors.Count && !AreAlike(survivors[next], current[index]))
                    next++;
                current[index].Sequence = next < survivors.Count ? survivors[next++].Sequence : ++LastSequence;
            }
        }

        static NumberedRow Fingerprint(ConsoleRow row) =>
            new()
            {
                Mode = row.Mode,
                StartHash = ClearDetector.HashStart(row.Message),
                MessageHash = ClearDetector.Hash(row.Message, row.Message.Length),
            };

        static bool AreAlike(NumberedRow left, NumberedRow right) =>
            left.Mode == right.Mode && left.MessageHash == right.MessageHash;
    }
}
