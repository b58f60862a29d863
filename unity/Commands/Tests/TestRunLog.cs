#nullable enable
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    internal enum TestOutcome : byte
    {
        Passed,
        Failed,
        Skipped,
        Inconclusive,

        /// <summary>A suite's own teardown failed. It is no test, so it is in no count.</summary>
        SuiteFailed,
    }

    /// <summary>
    /// What the runner has said of our run. It is kept apart from the job, since after a reload the runner may speak
    /// before the job is taken up again.
    /// </summary>
    internal sealed class TestRunLog
    {
        const string Key = "TestRun";
        const int MostFailures = 200;
        const int LongestText = 2000;

        // By unique name: before 1.5.1 a test can be reported again after a reload.
        readonly Dictionary<string, TestOutcome> outcomes = new();
        readonly Dictionary<string, TestFailure> failures = new();
        static TestRunLog? current = Load();

        /// <summary>Null while no run of ours is going.</summary>
        public static TestRunLog? Current
        {
            get => current;
            set
            {
                current = value;
                Persist();
            }
        }

        public bool WantsXml { get; set; }
        public bool HasFinished { get; set; }
        public string Error { get; set; } = "";
        public string XmlPath { get; set; } = "";
        public double Seconds { get; set; }

        /// <summary>The test that has started and not finished.</summary>
        public string Running { get; set; } = "";

        public void Add(string uniqueName, TestOutcome outcome, string name, string? message, string? stackTrace)
        {
            outcomes[uniqueName] = outcome;
            if (outcome != TestOutcome.Failed && outcome != TestOutcome.SuiteFailed)
                failures.Remove(uniqueName);
            else if (failures.Count < MostFailures || failures.ContainsKey(uniqueName))
                failures[uniqueName] = new TestFailure
                {
                    Name = Text.Cut(name, LongestText),
                    Message = Text.Cut(message ?? "", LongestText),
                    StackTrace = Text.Cut(stackTrace ?? "", 2 * LongestText),
                };
        }

        public uint Count(TestOutcome outcome) => (uint)outcomes.Values.Count(each => each == outcome);

        public void Fill(RunTestsReply reply)
        {
            reply.Passed = Count(TestOutcome.Passed);
            reply.Failed = Count(TestOutcome.Failed);
            reply.Skipped = Count(TestOutcome.Skipped);
            reply.Inconclusive = Count(TestOutcome.Inconclusive);
            reply.Seconds = Seconds;
            reply.XmlPath = XmlPath;
            reply.Failures.AddRange(failures.Values);
            if (Error != "" || !HasFinished)
                reply.Interruption =
                    (Error == "" ? "The runner stopped without a result." : Error)
                    + (Running == "" ? "" : $" It was running {Running}.");
        }

        public static void Persist()
        {
            using var bytes = new MemoryStream();
            current?.Write(new BinaryWriter(bytes));
            Session.SetBytes(Key, bytes.ToArray());
        }

        void Write(BinaryWriter writer)
        {
            writer.Write(SchemaHash.Short);
            writer.Write(WantsXml);
            writer.Write(HasFinished);
            writer.Write(Error);
            writer.Write(XmlPath);
            writer.Write(Seconds);
            writer.Write(Running);
            foreach (var entry in outcomes)
            {
                writer.Write(entry.Key);
                writer.Write((byte)entry.Value);
                writer.WriteBlock(failures.TryGetValue(entry.Key, out var failure) ? failure.ToBytes() : null);
            }
        }

        static TestRunLog? Load()
        {
            if (Session.GetBytes(Key) is not { } bytes)
                return null;
            using var reader = new BinaryReader(new MemoryStream(bytes));
            if (reader.ReadString() != SchemaHash.Short)
                return null;
            var log = new TestRunLog
            {
                WantsXml = reader.ReadBoolean(),
                HasFinished = reader.ReadBoolean(),
                Error = reader.ReadString(),
                XmlPath = reader.ReadString(),
                Seconds = reader.ReadDouble(),
                Running = reader.ReadString(),
            };
            while (reader.BaseStream.Position < bytes.Length)
            {
                var uniqueName = reader.ReadString();
                log.outcomes[uniqueName] = (TestOutcome)reader.ReadByte();
                if (reader.ReadBlock() is { } failure)
                    log.failures[uniqueName] = TestFailure.Parse(failure);
            }
            return log;
        }
    }
}
