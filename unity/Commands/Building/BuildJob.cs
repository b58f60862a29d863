#nullable enable
using System;
using System.IO;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// Compiles, switches to the target, builds, and switches back however the build ended. A build would switch by
    /// itself, but permanently, and with the project's build scripts still compiled for the old target.
    /// </summary>
    internal sealed class BuildJob : ExclusiveJob
    {
        readonly BuildPlayerRequest? player;
        readonly BuildAssetBundlesRequest? bundles;
        readonly BuildState state;
        readonly BuildOutcome outcome;
        Phase phase;
        CompileJob? compile;

        BuildJob(BuildPlayerRequest? player, BuildAssetBundlesRequest? bundles, byte[]? saved)
        {
            (this.player, this.bundles) = (player, bundles);
            state = saved == null ? new BuildState() : BuildState.Parse(saved);
            outcome = state.Outcome ??= new BuildOutcome();
            phase = (Phase)state.Phase;
            compile = CompileJob.Resume(state.Compile);
        }

        enum Phase
        {
            Check,
            Switch,
            Announce,
            Build,
            SwitchBack,
            RestoreProfile,
            Answer,
        }

        protected override string Activity => "building";

        BuildOrder Order => player?.Order ?? bundles?.Order ?? new BuildOrder();

        BuildTarget TargetBefore => (BuildTarget)state.Target;

        [Command(nameof(Request.BuildPlayer), "build", CommandKind.Edit)]
        static Job Start(BuildPlayerRequest request, byte[]? saved) => new BuildJob(request, null, saved);

        [Command(nameof(Request.BuildAssetBundles), "build", CommandKind.Edit)]
        static Job Start(BuildAssetBundlesRequest request, byte[]? saved) => new BuildJob(null, request, saved);

        public override byte[] Save()
        {
            (state.Phase, state.Compile) = ((int)phase, compile?.SaveState());
            return state.ToBytes();
        }

        protected override Reply? Advance()
        {
            try
            {
                if (compile != null && compile.Step() == null)
                    return null;
                compile = null;
                if (CancelRequested && phase <= Phase.Build)
                    throw new CommandException(Codes.Cancelled, "The call was cancelled before the build began.");
                return Perform(phase++);
            }
            catch (Exception error) when (MustCleanUp)
            {
                Fail(error);
                return null;
            }
        }

        bool HasSwitched => EditorUserBuildSettings.activeBuildTarget != TargetBefore;

        // A switch of target may turn the active profile off.
        bool HasLostProfile => state.Switches && outcome.Profile != "" && BuildProfiles.Active != outcome.Profile;

        // `phase` has already advanced past the phase that threw.
        bool MustCleanUp => phase == Phase.Announce ? HasSwitched : phase > Phase.Announce && phase <= Phase.Answer;

        void Fail(Exception error)
        {
            compile = null;
            if (outcome.Result == "")
                state.Failure ??= (error as CommandException)?.Reply.Failure
                    ?? Codes.Fail(Codes.EditorError, error.Message).Failure;
            if (phase < Phase.SwitchBack)
                phase = Phase.SwitchBack;
        }

        Reply? Perform(Phase now)
        {
            switch (now)
            {
                case Phase.Check:
                    Check();
                    break;
                case Phase.Switch:
                    Prepare();
                    break;
                case Phase.Announce:
                    EditorServices.Builds.RequireNoErrors($"Nothing can be built for {outcome.Target}");
                    // The build holds the main thread, so this progress must be sent a tick earlier.
                    Progress = $"Building for {outcome.Target}; the Editor is busy until it ends";
                    break;
                case Phase.Build:
                    Build();
                    break;
                case Phase.SwitchBack:
                    SwitchTo(TargetBefore);
                    break;
                case Phase.RestoreProfile:
                    RestoreProfile();
                    break;
                default:
                    return Answer();
            }
            return null;
        }

        void Check()
        {
            outcome.Target = Target().ToString();
            if (player != null)
                BuildCalls.RequirePlayerBuilds();
            CheckCanStart();
            Progress = "Compiling scripts";
            compile = new CompileJob();
        }

        SaveAllPlan CheckCanStart()
        {
            if (EditorApplication.isPlayingOrWillChangePlaymode)
                throw new CommandException(Codes.NotInThisMode, "Unity does not build in play mode.");
            return new SaveAllPlan(Order.Unsaved, withAssets: true);
        }

        void Prepare()
        {
            state.Target = (int)EditorUserBuildSettings.activeBuildTarget;
            state.SelectedGroup = (int)EditorUserBuildSettings.selectedBuildTargetGroup;
            state.SelectedStandalone = (int)EditorUserBuildSettings.selectedStandaloneTarget;
            state.Switches = Target() != TargetBefore;
            outcome.Profile = BuildProfiles.Active;
            EditorServices.Builds.RequireNoErrors("Nothing can be built");
            if (player != null)
                outcome.Scenes.AddRange(BuildCalls.ScenesOf(player));
            else
                BuildCalls.RequireBundles();
            outcome.Settled.AddRange(CheckCanStart().Apply());
            if (!SwitchTo(Target()))
                throw new CommandException(Codes.EditorError, $"Unity did not switch to {outcome.Target}.");
        }

        void Build()
        {
            // A person may have gone on working during a switch that took minutes.
            outcome.Settled.AddRange(CheckCanStart().Apply());
            var folder = Order.FolderPerTarget ? $"{Order.Output}/{outcome.Target}" : Order.Output;
            FileRecorder.NoteIrreversible($"the build in {folder}", "no snapshot is taken of a build's output");
            Directory.CreateDirectory(folder);
            var startedAt = Clock.Now;
            if (player != null)
                BuildCalls.BuildPlayer(player, Target(), folder, outcome);
            else
                BuildCalls.BuildBundles(bundles!, Target(), folder, outcome);
            outcome.Seconds = (Clock.Now - startedAt) / 1000.0;
        }

        bool SwitchTo(BuildTarget target)
        {
            if (EditorUserBuildSettings.activeBuildTarget == target)
                return true;
            Progress = $"Switching to {target}";
            if (!EditorUserBuildSettings.SwitchActiveBuildTarget(BuildPipeline.GetBuildTargetGroup(target), target))
                return false;
            compile = new CompileJob();
            return true;
        }

        void RestoreProfile()
        {
            if (!HasLostProfile)
                return;
            Progress = $"Activating {outcome.Profile} again";
            BuildProfiles.Activate(outcome.Profile);
            compile = new CompileJob();
        }

        Reply Answer()
        {
            outcome.ProfileNotRestored = HasLostProfile;
            if (state.Failure != null && HasLostProfile)
                state.Failure.Message += $" Unity would not activate {outcome.Profile} again.";
            if (HasSwitched)
                outcome.TargetNotRestored = TargetBefore.ToString();
            if (EditorUserBuildSettings.selectedBuildTargetGroup != (BuildTargetGroup)state.SelectedGroup)
                EditorUserBuildSettings.selectedBuildTargetGroup = (BuildTargetGroup)state.SelectedGroup;
            if (EditorUserBuildSettings.selectedStandaloneTarget != (BuildTarget)state.SelectedStandalone)
                EditorUserBuildSettings.selectedStandaloneTarget = (BuildTarget)state.SelectedStandalone;
            if (state.Failure != null && HasSwitched)
                state.Failure.Message += $" Unity would not switch back to {TargetBefore}.";
            return state.Failure != null ? new Reply { Failure = state.Failure }
                : player != null ? new Reply { BuildPlayer = new BuildPlayerReply { Outcome = outcome } }
                : new Reply { BuildAssetBundles = new BuildAssetBundlesReply { Outcome = outcome } };
        }

        BuildTarget Target()
        {
            if (Order.Target == "")
                return EditorUserBuildSettings.activeBuildTarget;
            var supported = Enum.GetNames(typeof(BuildTarget))
                .Where(name => !typeof(BuildTarget).GetField(name)!.IsDefined(typeof(ObsoleteAttribute), false))
                .Select(name => (Name: name, Value: (BuildTarget)Enum.Parse(typeof(BuildTarget), name)))
                .Where(each =>
                    each.Value > 0
                    && BuildPipeline.IsBuildTargetSupported(BuildPipeline.GetBuildTargetGroup(each.Value), each.Value)
                )
                .ToList();
            foreach (var (name, value) in supported)
                if (name.Equals(Order.Target, StringComparison.OrdinalIgnoreCase))
                    return value;
            throw new CommandException(
                Codes.InvalidArgument,
                $"{Text.Cut(Order.Target, 100)} is no build target whose module this Editor has.",
                supported.Select(each => each.Name)
            );
        }
    }
}
