#nullable enable
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>
    /// Collects the results of our test run. They are kept apart from the job, because after a reload the runner may
    /// report results before the job has resumed.
    /// </summary>
    internal static class TestRunLog
    {
        const string Key = "TestRun";
        const int MaxFailures = 200;
        const int MaxTextLength = 2000;

        static TestRunResults? current = Session.GetBytes(Key) is { } saved ? TestRunResults.Parse(saved) : null;

        /// <summary>Null while no run of ours is going.</summary>
        public static TestRunResults? Current
        {
            get => current;
            set
            {
                current = value;
                Persist();
            }
        }

        public static void Persist() => Session.SetBytes(Key, current?.ToBytes());

        public static void Add(
            this TestRunResults log,
            string uniqueName,
            TestOutcome outcome,
            string name,
            string? message,
            string? stackTrace
        )
        {
            log.Outcomes[uniqueName] = outcome;
            if (outcome != TestOutcome.Failed && outcome != TestOutcome.SuiteFailed)
                log.Failures.Remove(uniqueName);
            else if (log.Failures.Count < MaxFailures || log.Failures.ContainsKey(uniqueName))
                log.Failures[uniqueName] = new TestFailure
                {
                    Name = Text.Cut(name, MaxTextLength),
                    Message = Text.Cut(message ?? "", MaxTextLength),
                    StackTrace = Text.Cut(stackTrace ?? "", 2 * MaxTextLength),
                };
        }

        public static uint Count(this TestRunResults log, TestOutcome outcome) =>
            (uint)log.Outcomes.Values.Count(each => each == outcome);

        public static void Fill(this TestRunResults log, RunTestsReply reply)
        {
            reply.Passed = log.Count(TestOutcome.Passed);
            reply.Failed = log.Count(TestOutcome.Failed);
            reply.Skipped = log.Count(TestOutcome.Skipped);
            reply.Inconclusive = log.Count(TestOutcome.Inconclusive);
            reply.Seconds = log.Seconds;
            reply.XmlPath = log.XmlPath;
            reply.Failures.AddRange(log.Failures.Values);
            if (log.Error != "" || !log.HasFinished)
                reply.Interruption =
                    (log.Error == "" ? "The runner stopped without a result." : log.Error)
                    + (log.Running == "" ? "" : $" It was running {log.Running}.");
        }
    }
}
