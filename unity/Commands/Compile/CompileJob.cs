#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.Compilation;

namespace Sceneward.Commands
{
    /// <summary>
    /// Refreshes, then waits until Unity has nothing more to do. Like any change it starts only after a running build,
    /// which may predate the caller's edit, has ended.
    /// </summary>
    internal sealed class CompileJob : Job
    {
        // No event says that nothing more will follow, so each state must last for some ticks and this many milliseconds.
        const int SettleTicks = 3;
        const int SettleWhenQuiet = 100;
        const int SettleWhenHeld = 500;
        const int EmptyBuildReloadTimeout = 1000;
        const int ReloadTimeout = 10_000;
        const int HeldBuildTimeout = 120_000;

        readonly EditorObserver editor = EditorServices.Editor;
        readonly ScriptBuilds builds = EditorServices.Builds;
        readonly CompileState state;
        readonly int finishedBefore;
        readonly bool reloaded;
        bool clean;
        bool refreshed;
        Phase phase;
        long phaseSince;
        int phaseTicks;
        bool foundNoErrors;

        /// <param name="saved">Null for a new compile, or else its state in the last domain.</param>
        public CompileJob(CompileState? saved = null)
        {
            state = saved ?? new CompileState { Reply = new CompileReply { WasPlaying = EditorApplication.isPlaying } };
            refreshed = reloaded = saved != null;
            finishedBefore = reloaded ? 0 : builds.Finished;
        }

        enum Phase
        {
            Busy,
            HeldBuild,
            Held,
            Quiet,
        }

        bool HasBuilt => builds.Finished > finishedBefore;

        CompileReply Result => state.Reply!;

        [Command(nameof(Request.Compile), "compile", CommandKind.Change)]
        static Job Start(CompileRequest request, byte[]? saved) =>
            new CompileJob(saved == null ? null : CompileState.Parse(saved)) { clean = request.Clean };

        public static CompileJob? Resume(CompileState? saved) => saved == null ? null : new CompileJob(saved);

        public override Reply? Step()
        {
            if (!refreshed)
            {
                refreshed = true;
                Refresh();
            }
            var now = CurrentPhase();
            if (now != phase)
                (phase, phaseSince, phaseTicks, foundNoErrors) = (now, Clock.Now, 0, false);
            phaseTicks++;
            Progress = Describe();
            CompileOutcome? outcome = phase switch
            {
                Phase.HeldBuild when HasLasted(HeldBuildTimeout) => HeldOutcome(),
                Phase.Held when HasLasted(SettleWhenHeld) => HeldOutcome(),
                Phase.Quiet when HasLasted(SettleWhenQuiet) => QuietOutcome(),
                _ => null,
            };
            return outcome == null ? null : Finish(outcome.Value);
        }

        public override byte[] Save() => SaveState().ToBytes();

        public CompileState SaveState()
        {
            if (HasBuilt)
                KeepWarnings();
            return state;
        }

        void Refresh()
        {
            // A refresh alone would find nothing new, and leave the code of a cancelled build unbuilt.
            var lastBuildWasInterrupted = builds.WasInterrupted;
            state.Reopened.AddRange(SceneFiles.ChangedOnDisk());
            SceneFiles.WithClosed(state.Reopened, editor.Refresh);
            if (clean)
                CompilationPipeline.RequestScriptCompilation(RequestScriptCompilationOptions.CleanBuildCache);
            else if (lastBuildWasInterrupted && builds.WasInterrupted)
                CompilationPipeline.RequestScriptCompilation(RequestScriptCompilationOptions.None);
        }

        Phase CurrentPhase()
        {
            if (EditorApplication.isUpdating || EditorObserver.IsChangingPlayMode)
                return Phase.Busy;
            if (!EditorApplication.isCompiling)
                return Phase.Quiet;
            if (!Reloads.AreHeld)
                return Phase.Busy;
            return builds.IsBuilding ? Phase.HeldBuild : Phase.Held;
        }

        bool HasLasted(int milliseconds) => phaseTicks >= SettleTicks && Clock.Now - phaseSince >= milliseconds;

        string Describe()
        {
            if (EditorApplication.isUpdating)
                return "Importing assets";
            if (phase == Phase.Busy || phase == Phase.HeldBuild)
                return builds.IsBuilding || !HasBuilt ? "Compiling scripts" : "Loading the new code";
            return reloaded ? "Waiting for the new domain to settle" : Progress;
        }

        // Errors count only if a build has just ended. Older ones say nothing about the postponed build.
        CompileOutcome? HeldOutcome() =>
            HasBuilt && builds.Messages.Any(message => message.IsError) && HasErrors()
                ? CompileOutcome.Failed
                : WhyHeld();

        CompileOutcome? QuietOutcome()
        {
            // A build that had nothing to do is documented to reload all the same.
            var expectsReload = builds.HasUnloadedCode || HasBuilt;
            var timeout = builds.HasUnloadedCode ? ReloadTimeout : EmptyBuildReloadTimeout;
            var waits = expectsReload && !Reloads.AreHeld && !HasLasted(timeout);
            if (!(waits && foundNoErrors) && HasErrors())
                return CompileOutcome.Failed;
            foundNoErrors = true;
            if (waits)
                return null;
            if (builds.HasUnloadedCode)
                return WhyHeld();
            return reloaded ? CompileOutcome.Reloaded : CompileOutcome.UpToDate;
        }

        static CompileOutcome WhyHeld() =>
            Reloads.WaitForPlayMode ? CompileOutcome.DeferredByPlayMode : CompileOutcome.ReloadLocked;

        bool HasErrors()
        {
            var errors = builds.Errors();
            Result.Messages.InsertRange(0, errors);
            return errors.Count > 0;
        }

        void KeepWarnings()
        {
            var known = new HashSet<string>(Result.Messages.Select(message => message.Text));
            Result.Messages.AddRange(builds.Messages.Where(message => !message.IsError && known.Add(message.Text)));
        }

        Reply Finish(CompileOutcome outcome)
        {
            // The old code read these scenes, and dropped the values of fields that only the new code has.
            if (reloaded)
                SceneFiles.ReopenIfClean(state.Reopened);
            // A repeat of a failed compile builds nothing, and still gives the same answer.
            if (HasBuilt || outcome == CompileOutcome.Failed)
                KeepWarnings();
            Result.Outcome = outcome;
            Result.PlayState = editor.PlayState;
            return new Reply { Compile = Result };
        }
    }
}
