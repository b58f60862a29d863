#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sceneward.Compat;

namespace Sceneward.Commands
{
    /// <summary>
    /// Gives the Console's rows lasting numbers. Unity's rows have no identity, but they are only ever appended or
    /// removed, so those of now are matched in order against those of the last look.
    /// </summary>
    internal sealed class ConsoleNumbering
    {
        List<Numbered> rows = new();

        public ConsoleNumbering(ulong lastSequence, byte[]? saved)
        {
            LastSequence = lastSequence;
            using var reader = new BinaryReader(new MemoryStream(saved ?? Array.Empty<byte>()));
            while (reader.BaseStream.Position < reader.BaseStream.Length)
                rows.Add(
                    new Numbered(reader.ReadUInt64(), reader.ReadInt32(), reader.ReadUInt32(), reader.ReadUInt32())
                );
        }

        public ulong LastSequence { get; private set; }

        /// <summary>In the Console's own order, as of the last update.</summary>
        public IReadOnlyList<Numbered> Rows => rows;

        /// <summary>Watches for a clear from the last update on. Null if no row could show one.</summary>
        public ClearWitness? NewWitness()
        {
            var index = rows.FindIndex(row => ConsoleRow.StaysUntilClear(row.Mode));
            if (index < 0)
                return null;
            var kind = ConsoleRow.KindOf(rows[index].Mode);
            var ofKind = rows.Count(row => ConsoleRow.StaysUntilClear(row.Mode) && ConsoleRow.KindOf(row.Mode) == kind);
            return new ClearWitness
            {
                Opening = rows[index].Opening,
                Kind = kind,
                LeastOfKind = ofKind,
            };
        }

        public void Update(int count, Func<int, ConsoleRow> read, ClearWitness? witness)
        {
            var kept = HasOnlyGrown(count, read) ? rows.Count : 0;
            var current = rows.GetRange(0, kept);
            for (var index = kept; index < count; index++)
                current.Add(Numbered.From(read(index)));

            var cleared = WasCleared(current, witness);
            // The rows that were taken on trust are new ones after all.
            for (var index = 0; cleared && index < kept; index++)
                current[index] = Numbered.From(read(index));
            Renumber(current, cleared ? rows.FindAll(row => ConsoleRow.OutlivesClear(row.Mode)) : rows);
            rows = current;
        }

        public byte[] Save()
        {
            using var bytes = new MemoryStream();
            using var writer = new BinaryWriter(bytes);
            foreach (var row in rows)
            {
                writer.Write(row.Sequence);
                writer.Write(row.Mode);
                writer.Write(row.Opening);
                writer.Write(row.Content);
            }
            return bytes.ToArray();
        }

        // Reads only the rows that Unity may have taken back, and the ends of each run between them.
        bool HasOnlyGrown(int count, Func<int, ConsoleRow> read)
        {
            bool Stays(int index) => index >= 0 && index < rows.Count && ConsoleRow.StaysUntilClear(rows[index].Mode);

            if (count < rows.Count)
                return false;
            for (var index = 0; index < rows.Count; index++)
                if (
                    !(Stays(index - 1) && Stays(index) && Stays(index + 1))
                    && !rows[index].IsLike(Numbered.From(read(index)))
                )
                    return false;
            return true;
        }

        bool WasCleared(List<Numbered> current, ClearWitness? witness)
        {
            if (witness == null)
                return false;
            bool Stays(Numbered row) => ConsoleRow.StaysUntilClear(row.Mode);
            int Copies(List<Numbered> among) => among.Count(row => row.Opening == witness.Opening && Stays(row));

            return witness.SawClear
                || Copies(current) < Copies(rows) + witness.Heard
                || !rows.Where(Stays)
                    .Select(row => row.Content)
                    .SequenceEqual(current.Where(Stays).Take(rows.Count(Stays)).Select(row => row.Content));
        }

        void Renumber(List<Numbered> current, List<Numbered> survivors)
        {
            var next = 0;
            for (var index = 0; index < current.Count; index++)
            {
                while (next < survivors.Count && !survivors[next].IsLike(current[index]))
                    next++;
                current[index] = current[index]
                    .With(next < survivors.Count ? survivors[next++].Sequence : ++LastSequence);
            }
        }

        public readonly struct Numbered
        {
            public readonly ulong Sequence;
            public readonly int Mode;
            public readonly uint Opening;
            public readonly uint Content;

            public Numbered(ulong sequence, int mode, uint opening, uint content)
            {
                Sequence = sequence;
                Mode = mode;
                Opening = opening;
                Content = content;
            }

            public static Numbered From(ConsoleRow row) =>
                new(
                    0,
                    row.Mode,
                    ClearWitness.OpeningOf(row.Message),
                    ClearWitness.Hash(row.Message, row.Message.Length)
                );

            public Numbered With(ulong sequence) => new(sequence, Mode, Opening, Content);

            public bool IsLike(Numbered other) => Mode == other.Mode && Content == other.Content;
        }
    }
}
