using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using Sceneward.Commands;
using Sceneward.Compat;
using Sceneward.Protocol;

namespace Sceneward.Tests
{
    internal sealed class ConsoleNumberingTests
    {
        const int ScriptLog = 1 << 10;
        const int CompileError = 1 << 11 | 1 << 13;

        [Test]
        public void ARowKeepsItsNumberWhenAnEarlierOneIsTakenBack()
        {
            var console = new Model();
            console.Log("a");
            console.Log("error", CompileError);
            console.Log("a");
            console.Look();
            console.Rows.RemoveAt(1);
            console.Log("a");
            Assert.That(console.Look(), Is.EqualTo(new[] { 1, 3, 4 }));
        }

        [Test]
        public void TheSameLinesAfterAClearAreNew()
        {
            var console = new Model();
            console.Log("error", CompileError);
            console.Log("start");
            console.Look();
            console.Clear();
            console.Log("start");
            Assert.That(console.Look(), Is.EqualTo(new[] { 1, 3 }));
        }

        [TestCase(true, new[] { 2 })]
        [TestCase(false, new[] { 1, 2 })]
        public void ALineLoggedAtEachLoadIsNewEachTime(bool clearOnRecompile, int[] expected)
        {
            var console = new Model();
            console.Log("loaded", heard: false);
            console.Look();
            if (clearOnRecompile)
                console.Clear();
            console.Reload();
            console.Log("loaded", heard: false);
            Assert.That(console.Look(), Is.EqualTo(expected));
        }

        [Test]
        public void ALookAtALongConsoleReadsLittleMoreThanWhatIsNew()
        {
            var console = new Model();
            for (var index = 0; index < 10_000; index++)
                console.Log("line " + index);
            console.Look();
            console.Log("new");
            console.Reads = 0;
            Assert.That(console.Look().Last(), Is.EqualTo(10_001));
            Assert.That(console.Reads, Is.EqualTo(3));
        }

        [Test]
        public void NumbersRiseStayAndAreNeverReused([Range(1, 20)] int seed)
        {
            var random = new Random(seed);
            var console = new Model();
            var given = new Dictionary<ConsoleRow, ulong>();
            for (var step = 0; step < 500; step++)
            {
                switch (random.Next(12))
                {
                    case 0:
                        console.Clear();
                        break;
                    case 1:
                        console.Reload();
                        break;
                    case 2:
                        console.Rows.RemoveAll(row => row.Mode == CompileError);
                        for (var count = random.Next(3); count > 0; count--)
                            console.Log($"error {step} {count}", CompileError);
                        break;
                    case 3 or 4 or 5:
                        var numbers = console.Look();
                        Assert.That(numbers, Is.Ordered.And.Unique);
                        foreach (var (row, number) in console.Rows.Zip(numbers, (row, number) => (row, number)))
                        {
                            Assert.That(
                                given.TryGetValue(row, out var before)
                                    ? before == number
                                    : !given.ContainsValue(number),
                                $"step {step}"
                            );
                            given[row] = number;
                        }
                        break;
                    default:
                        console.Log("abc".Substring(random.Next(3), 1));
                        break;
                }
            }
        }

        sealed class Model
        {
            public readonly List<ConsoleRow> Rows = new();
            public int Reads;
            ConsoleNumbering numbering = new(0, null);
            WatchedRow? watched;

            public void Log(string message, int mode = ScriptLog, bool heard = true)
            {
                Rows.Add(new ConsoleRow { Message = message, Mode = mode });
                if (heard)
                    watched?.OnLog(ConsoleRow.KindOf(mode), message);
            }

            public void Clear() => Rows.RemoveAll(row => row.Mode != CompileError);

            public void Reload()
            {
                watched?.CheckForClear(Rows.Count(row => row.Kind == LogKind.Log));
                watched = watched == null ? null : WatchedRow.Parse(watched.ToBytes());
                numbering = new ConsoleNumbering(numbering.LastSequence, numbering.Save());
            }

            public List<ulong> Look()
            {
                numbering.Update(Rows.Count, Read, watched);
                watched = numbering.PickWatchedRow();
                return numbering.Rows.Select(row => row.Sequence).ToList();
            }

            ConsoleRow Read(int index)
            {
                Reads++;
                return Rows[index];
            }
        }
    }
}
