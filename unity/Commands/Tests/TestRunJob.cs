#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// Compiles, so that no test runs on stale code; counts the matching tests; saves unsaved work; and follows the
    /// run until the runner is idle. That is later than RunFinished, which may also never come.
    /// </summary>
    internal sealed class TestRunJob : ExclusiveJob
    {
        const int SettleTicks = 3;

        // 1.1.33 loses sight of a PlayMode run, so a pause between two of its phases can look like its end.
        const int ResultTimeout = 2000;
        const int PlayModeTimeout = 3000;

        readonly RunTestsRequest request;
        readonly TestRunState state;
        readonly RunTestsReply reply;
        CompileJob? compile;
        TestListing? listing;
        int quietTicks;
        long quietSince;
        long runnerBusyAt = Clock.Now;

        TestRunJob(RunTestsRequest request, byte[]? saved)
        {
            this.request = request;
            state = saved == null ? new TestRunState() : TestRunState.Parse(saved);
            reply = state.Reply ??= new RunTestsReply();
            compile = CompileJob.Resume(state.Compile);
        }

        protected override string Activity => "running tests";

        TestSelection Selection => request.Selection ?? new TestSelection();

        [Command(nameof(Request.RunTests), "tests", CommandKind.Edit)]
        static Job Start(RunTestsRequest request, byte[]? saved) => new TestRunJob(request, saved);

        public override byte[] Save()
        {
            state.Compile = compile?.SaveState();
            return state.ToBytes();
        }

        /// <summary>Throws if a run can't start now, and returns what must be saved first.</summary>
        public static SaveAllPlan CheckCanStart(TestSelection selection, string unsaved)
        {
            if (TestRunners.Current?.IsBusy == true)
                throw new CommandException(Codes.EditorError, "Another test run is going. This one was not started.");
            if (EditorApplication.isPlayingOrWillChangePlaymode)
                throw new CommandException(Codes.NotInThisMode, "Tests can't be started in play mode.");
            // A PlayMode run saves every asset (CreateBootstrapSceneTask.cs).
            return new SaveAllPlan(unsaved, withAssets: selection.PlayMode);
        }

        protected override Reply? Advance()
        {
            if (reply.Started)
                return Follow();
            if (CancelRequested)
                throw new CommandException(Codes.Cancelled, "The call was cancelled before any test ran.");
            if (!state.Compiled && !Compile())
                return null;
            listing ??= new TestListing(Selection);
            if (listing.Poll() is not { } listed)
                return null;
            state.Expected = listed.Matching;
            if (state.Expected == 0)
                return new Reply { RunTests = reply };
            StartRun();
            return null;
        }

        bool Compile()
        {
            if (compile == null)
            {
                CheckCanStart(Selection, request.Unsaved);
                compile = new CompileJob();
            }
            var outcome = compile.Step()?.Compile?.Outcome;
            Progress = compile.Progress;
            if (outcome == null)
                return false;
            EditorServices.Builds.RequireNoErrors("No test can run");
            if (outcome != CompileOutcome.Reloaded && outcome != CompileOutcome.UpToDate)
                throw new CommandException(
                    Codes.EditorError,
                    "Unity holds the newest scripts back, so the tests would run on old code. None was started."
                );
            compile = null;
            return state.Compiled = true;
        }

        void StartRun()
        {
            reply.Settled.AddRange(CheckCanStart(Selection, request.Unsaved).Apply());
            ScenesBeforeRun.Capture(state);
            // The runner ends by reverting Undo's current group, which must hold nothing from before.
            Undo.IncrementCurrentGroup();
            TestRunLog.Current = new TestRunResults { WantsXml = request.Xml };
            state.RunId = TestRunners.Require().Start(Selection);
            reply.Started = true;
            runnerBusyAt = Clock.Now;
        }

        Reply? Follow()
        {
            var runner = TestRunners.Require();
            var log = TestRunLog.Current ?? new TestRunResults();
            if (CancelRequested && !state.Cancelled && !log.HasFinished)
                state.Cancelled = runner.Cancel(state.RunId);
            Progress = Describe(log);
            if (!IsOver(runner, log))
                return null;
            TestRunLog.Current = null;
            reply.ScenesNotRestored = ScenesBeforeRun.Restore(state);
            if (state.Cancelled)
                throw new CommandException(Codes.Cancelled, $"The test run was cancelled. {Counts(log)}.");
            log.Fill(reply);
            return new Reply { RunTests = reply };
        }

        bool IsOver(ITestRunner runner, TestRunResults log)
        {
            var hasEnded = log.HasFinished || log.Error != "" || state.Cancelled;
            var busy = runner.IsBusy ?? !hasEnded;
            var playing = EditorApplication.isPlaying || EditorApplication.isPlayingOrWillChangePlaymode;
            if (busy || !hasEnded)
                runnerBusyAt = Clock.Now;
            // An EditMode test can enter play mode and leave it on.
            else if (playing && Clock.Now - runnerBusyAt > PlayModeTimeout)
                EditorApplication.isPlaying = false;
            if (busy || playing || !EditorServices.Editor.ChangesMayRun)
                quietTicks = 0;
            else if (quietTicks++ == 0)
                quietSince = Clock.Now;
            return quietTicks >= SettleTicks && (hasEnded || Clock.Now - quietSince >= ResultTimeout);
        }

        string Describe(TestRunResults log)
        {
            var doing =
                state.Cancelled ? "; cancelling"
                : log.HasFinished ? "; putting the scenes back"
                : CancelRequested ? "; the test framework has not taken the cancellation, so the run goes on"
                : log.Running == "" ? ""
                : $"; running {Text.Cut(log.Running, 200)}";
            return Counts(log) + doing;
        }

        string Counts(TestRunResults log) =>
            $"{log.Count(TestOutcome.Passed)} passed and {log.Count(TestOutcome.Failed)} failed of {state.Expected}";
    }
}
