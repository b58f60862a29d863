#nullable enable
using System.IO;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// Compiles, so that no test runs on stale code; counts the matching tests; settles unsaved work; and follows the
    /// run until the runner is idle. That is later than RunFinished, which may also never come.
    /// </summary>
    internal sealed class TestRunJob : SoleJob
    {
        const int SettleTicks = 3;

        // 1.1.33 loses sight of a PlayMode run, so a pause between two of its phases can look like its end.
        const int PatienceForResult = 2000;
        const int PatienceForPlayMode = 3000;

        readonly Services services;
        readonly RunTestsRequest request;
        readonly RunTestsReply reply = new();
        Job? compile;
        TestListing? listing;
        bool compiled;
        uint expected;
        string runId = "";
        string scenes = "";
        string stage = "";
        bool cancelled;
        int quietTicks;
        long quietSince;
        long runnerBusyAt = Clock.Now;

        public TestRunJob(Services services, RunTestsRequest request)
        {
            this.services = services;
            this.request = request;
        }

        public TestRunJob(Services services, byte[] saved)
        {
            this.services = services;
            using var reader = new BinaryReader(new MemoryStream(saved));
            request = RunTestsRequest.Parse(reader.ReadBlock()!);
            reply = RunTestsReply.Parse(reader.ReadBlock()!);
            if (reader.ReadBlock() is { } compiling)
                compile = new CompileJob(services.Editor, services.Builds, compiling);
            (compiled, cancelled, expected) = (reader.ReadBoolean(), reader.ReadBoolean(), reader.ReadUInt32());
            (runId, scenes, stage) = (reader.ReadString(), reader.ReadString(), reader.ReadString());
        }

        protected override string Doing => "running tests";

        TestSelection Selection => request.Selection ?? new TestSelection();

        public override byte[] Save()
        {
            using var bytes = new MemoryStream();
            using var writer = new BinaryWriter(bytes);
            writer.WriteBlock(request.ToBytes());
            writer.WriteBlock(reply.ToBytes());
            writer.WriteBlock(compile?.Save());
            writer.Write(compiled);
            writer.Write(cancelled);
            writer.Write(expected);
            writer.Write(runId);
            writer.Write(scenes);
            writer.Write(stage);
            return bytes.ToArray();
        }

        /// <summary>Throws what keeps a run from starting now.</summary>
        public static CleanSlate Admit(TestSelection selection, string unsaved)
        {
            if (TestCommands.Runner?.IsBusy == true)
                throw new CommandException(Codes.EditorError, "Another test run is going. This one was not started.");
            if (EditorApplication.isPlayingOrWillChangePlaymode)
                throw new CommandException(Codes.NotInThisMode, "Tests can't be started in play mode.");
            // A PlayMode run saves every asset (CreateBootstrapSceneTask.cs).
            return new CleanSlate(unsaved, withAssets: selection.PlayMode);
        }

        protected override Reply? Advance()
        {
            if (reply.Started)
                return Follow();
            if (CancelRequested)
                throw new CommandException(Codes.Cancelled, "The call was cancelled before any test ran.");
            if (!compiled && !Compile())
                return null;
            listing ??= new TestListing(Selection);
            if (listing.Poll() is not { } listed)
                return null;
            expected = listed.Matching;
            if (expected == 0)
                return new Reply { RunTests = reply };
            Start();
            return null;
        }

        bool Compile()
        {
            if (compile == null)
            {
                Admit(Selection, request.Unsaved);
                compile = new CompileJob(services.Editor, services.Builds, new CompileRequest());
            }
            var outcome = compile.Step()?.Compile?.Outcome;
            Progress = compile.Progress;
            if (outcome == null)
                return false;
            CompileErrors.Refuse(services.Builds, "No test can run");
            if (outcome != CompileOutcome.Reloaded && outcome != CompileOutcome.UpToDate)
                throw new CommandException(
                    Codes.EditorError,
                    "Unity holds the newest scripts back, so the tests would run on old code. None was started."
                );
            compile = null;
            return compiled = true;
        }

        void Start()
        {
            reply.Settled.AddRange(Admit(Selection, request.Unsaved).Settle());
            (scenes, stage) = (ScenesBefore.Capture(), ScenesBefore.Stage());
            // The runner ends by reverting Undo's current group, which must hold nothing from before.
            Undo.IncrementCurrentGroup();
            TestRunLog.Current = new TestRunLog { WantsXml = request.Xml };
            runId = TestCommands.RequireRunner().Start(Selection);
            reply.Started = true;
            runnerBusyAt = Clock.Now;
        }

        Reply? Follow()
        {
            var runner = TestCommands.RequireRunner();
            var log = TestRunLog.Current ?? new TestRunLog();
            if (CancelRequested && !cancelled && !log.HasFinished)
                cancelled = runner.Cancel(runId);
            Progress = Describe(log);
            if (!IsOver(runner, log))
                return null;
            TestRunLog.Current = null;
            reply.ScenesNotRestored = ScenesBefore.Restore(scenes, stage);
            if (cancelled)
                throw new CommandException(Codes.Cancelled, $"The test run was cancelled. {Counts(log)}.");
            log.Fill(reply);
            return new Reply { RunTests = reply };
        }

        bool IsOver(ITestRunner runner, TestRunLog log)
        {
            var hasEnded = log.HasFinished || log.Error != "" || cancelled;
            var busy = runner.IsBusy ?? !hasEnded;
            var playing = EditorApplication.isPlaying || EditorApplication.isPlayingOrWillChangePlaymode;
            if (busy || !hasEnded)
                runnerBusyAt = Clock.Now;
            // An EditMode test can enter play mode and leave it on.
            else if (playing && Clock.Now - runnerBusyAt > PatienceForPlayMode)
                EditorApplication.isPlaying = false;
            if (busy || playing || !services.Editor.ChangesMayRun)
                quietTicks = 0;
            else if (quietTicks++ == 0)
                quietSince = Clock.Now;
            return quietTicks >= SettleTicks && (hasEnded || Clock.Now - quietSince >= PatienceForResult);
        }

        string Describe(TestRunLog log)
        {
            var doing =
                cancelled ? "; cancelling"
                : log.HasFinished ? "; putting the scenes back"
                : CancelRequested ? "; the test framework has not taken the cancellation, so the run goes on"
                : log.Running == "" ? ""
                : $"; running {Text.Cut(log.Running, 200)}";
            return Counts(log) + doing;
        }

        string Counts(TestRunLog log) =>
            $"{log.Count(TestOutcome.Passed)} passed and {log.Count(TestOutcome.Failed)} failed of {expected}";
    }
}
