#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// Compiles, so that no test plays stale code; starts or resumes the game; follows the <see cref="PlayTestRun"/>; and
    /// puts the mode back. It needs no client for any of that, so a server that dies leaves nothing behind.
    /// </summary>
    internal sealed class PlayTestJob : ExclusiveJob
    {
        const int SettleTicks = 3;

        readonly PlayTestRequest request;
        readonly PlayTestState state;
        CompileJob? compile;
        int quietTicks;

        PlayTestJob(PlayTestRequest request, byte[]? saved)
        {
            this.request = request;
            state = saved == null ? new PlayTestState() : PlayTestState.Parse(saved);
            compile = CompileJob.Resume(state.Compile);
        }

        protected override string Activity => "running a play test";

        [Command(nameof(Request.PlayTest), "play", CommandKind.Change)]
        static Job Start(PlayTestRequest request, byte[]? saved) => new PlayTestJob(request, saved);

        public override byte[] Save()
        {
            PlayTestRun.Current?.Suspend();
            state.Compile = compile?.SaveState();
            return state.ToBytes();
        }

        protected override Reply? Advance()
        {
            if (!state.Started)
            {
                if (CancelRequested)
                    throw new CommandException(Codes.Cancelled, "The call was cancelled before the game was played.");
                // A game that runs is tested as it is, since a reload would wipe its state.
                if ((compile == null && EditorApplication.isPlaying) || Compile())
                    StartGame();
                return null;
            }
            var run = PlayTestRun.Current!;
            run.Tick(CancelRequested);
            Progress = run.Progress;
            return run.IsClosed && PutModeBack(run.Reply.Before) ? new Reply { PlayTest = run.Finish() } : null;
        }

        bool Compile()
        {
            compile ??= new CompileJob();
            var outcome = compile.Step()?.Compile?.Outcome;
            Progress = compile.Progress;
            if (outcome == null)
                return false;
            EditorServices.Builds.RequireNoErrors("Unity does not enter play mode");
            if (outcome != CompileOutcome.Reloaded && outcome != CompileOutcome.UpToDate)
                throw new CommandException(
                    Codes.EditorError,
                    "Unity holds the newest scripts back, so the game would run on old code. It was not started."
                );
            compile = null;
            return true;
        }

        void StartGame()
        {
            PlayTestRun.Open(request);
            state.Started = true;
            state.WasPaused = EditorApplication.isPaused;
            state.OwnsBackground = BackgroundPlay.Begin();
            // The Input System delivers nothing to a paused game, also when it is stepped (InputManager.cs).
            EditorApplication.isPaused = false;
            if (!EditorApplication.isPlaying)
                EditorApplication.isPlaying = true;
        }

        bool PutModeBack(PlayState before)
        {
            var stops = before == PlayState.Editing && EditorApplication.isPlayingOrWillChangePlaymode;
            if (stops)
                EditorApplication.isPlaying = false;
            // A game that somebody has stopped is not started again, since its state is gone.
            if (before == PlayState.Editing || !EditorApplication.isPlayingOrWillChangePlaymode)
            {
                quietTicks = stops || EditorApplication.isPlaying ? 0 : quietTicks + 1;
                if (quietTicks < SettleTicks)
                    return false;
            }
            EditorApplication.isPaused =
                state.WasPaused && EditorApplication.isPlaying == (before != PlayState.Editing);
            if (state.OwnsBackground)
                BackgroundPlay.End();
            return true;
        }
    }
}
