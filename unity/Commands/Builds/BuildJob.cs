#nullable enable
using System;
using System.IO;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// Compiles, switches to the target, builds, and switches back however the build ended. A build would switch by
    /// itself, but for good, and with the project's build scripts still compiled for the old target.
    /// </summary>
    internal sealed class BuildJob : SoleJob
    {
        readonly Services services;
        readonly Request request;
        readonly BuildOutcome outcome = new();
        Failure? failure;
        Phase phase;
        Job? compile;
        BuildTarget targetBefore;
        BuildTargetGroup selectedGroupBefore;
        BuildTarget selectedStandaloneBefore;

        public BuildJob(Services services, Request request)
        {
            this.services = services;
            this.request = request;
        }

        public BuildJob(Services services, byte[] saved)
        {
            this.services = services;
            using var reader = new BinaryReader(new MemoryStream(saved));
            request = Request.Parse(reader.ReadBlock()!);
            outcome = BuildOutcome.Parse(reader.ReadBlock()!);
            failure = reader.ReadBlock() is { } failed ? Failure.Parse(failed) : null;
            if (reader.ReadBlock() is { } compiling)
                compile = new CompileJob(services.Editor, services.Builds, compiling);
            phase = (Phase)reader.ReadInt32();
            targetBefore = (BuildTarget)reader.ReadInt32();
            selectedGroupBefore = (BuildTargetGroup)reader.ReadInt32();
            selectedStandaloneBefore = (BuildTarget)reader.ReadInt32();
        }

        enum Phase
        {
            Check,
            Switch,
            Announce,
            Build,
            SwitchBack,
            Answer,
        }

        protected override string Doing => "building";

        BuildOrder Order => request.BuildPlayer?.Order ?? request.BuildAssetBundles?.Order ?? new BuildOrder();

        public override byte[] Save()
        {
            using var bytes = new MemoryStream();
            using var writer = new BinaryWriter(bytes);
            foreach (var block in new[] { request.ToBytes(), outcome.ToBytes(), failure?.ToBytes(), compile?.Save() })
                writer.WriteBlock(block);
            writer.Write((int)phase);
            writer.Write((int)targetBefore);
            writer.Write((int)selectedGroupBefore);
            writer.Write((int)selectedStandaloneBefore);
            return bytes.ToArray();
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

        bool HasSwitched => EditorUserBuildSettings.activeBuildTarget != targetBefore;

        // `phase` is the one after that which threw.
        bool MustCleanUp => phase == Phase.Announce ? HasSwitched : phase > Phase.Announce && phase <= Phase.Answer;

        void Fail(Exception error)
        {
            compile = null;
            if (outcome.Result == "")
                failure ??= (error as CommandException)?.Reply.Failure
                    ?? Codes.Fail(Codes.EditorError, error.Message).Failure;
            phase = phase <= Phase.SwitchBack ? Phase.SwitchBack : Phase.Answer;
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
                    CompileErrors.Refuse(services.Builds, $"Nothing can be built for {outcome.Target}");
                    // The build holds the main thread, so this must go out a tick before it.
                    Progress = $"Building for {outcome.Target}; the Editor is busy until it ends";
                    break;
                case Phase.Build:
                    Build();
                    break;
                case Phase.SwitchBack:
                    SwitchTo(targetBefore);
                    break;
                default:
                    return Answer();
            }
            return null;
        }

        void Check()
        {
            outcome.Target = Target().ToString();
            Admit();
            Progress = "Compiling scripts";
            compile = new CompileJob(services.Editor, services.Builds, new CompileRequest());
        }

        CleanSlate Admit()
        {
            if (EditorApplication.isPlayingOrWillChangePlaymode)
                throw new CommandException(Codes.NotInThisMode, "Unity does not build in play mode.");
            return new CleanSlate(Order.Unsaved, withAssets: true);
        }

        void Prepare()
        {
            targetBefore = EditorUserBuildSettings.activeBuildTarget;
            selectedGroupBefore = EditorUserBuildSettings.selectedBuildTargetGroup;
            selectedStandaloneBefore = EditorUserBuildSettings.selectedStandaloneTarget;
            CompileErrors.Refuse(services.Builds, "Nothing can be built");
            if (request.BuildPlayer is { } player)
                outcome.Scenes.AddRange(Builders.ScenesOf(player));
            else
                Builders.RequireBundles();
            outcome.Settled.AddRange(Admit().Settle());
            if (!SwitchTo(Target()))
                throw new CommandException(Codes.EditorError, $"Unity did not switch to {outcome.Target}.");
        }

        void Build()
        {
            // A person may have gone on working during a switch that took minutes.
            outcome.Settled.AddRange(Admit().Settle());
            var folder = Order.FolderPerTarget ? $"{Order.Output}/{outcome.Target}" : Order.Output;
            FileRecorder.NoteIrreversible($"the build in {folder}", "no snapshot is taken of a build's output");
            Directory.CreateDirectory(folder);
            var startedAt = Clock.Now;
            if (request.BuildPlayer is { } player)
                Builders.BuildPlayer(player, Target(), folder, outcome);
            else
                Builders.BuildBundles(request.BuildAssetBundles!, Target(), folder, outcome);
            outcome.Seconds = (Clock.Now - startedAt) / 1000.0;
        }

        bool SwitchTo(BuildTarget target)
        {
            if (EditorUserBuildSettings.activeBuildTarget == target)
                return true;
            Progress = $"Switching to {target}";
            if (!EditorUserBuildSettings.SwitchActiveBuildTarget(BuildPipeline.GetBuildTargetGroup(target), target))
                return false;
            compile = new CompileJob(services.Editor, services.Builds, new CompileRequest());
            return true;
        }

        Reply Answer()
        {
            if (HasSwitched)
                outcome.TargetNotRestored = targetBefore.ToString();
            if (EditorUserBuildSettings.selectedBuildTargetGroup != selectedGroupBefore)
                EditorUserBuildSettings.selectedBuildTargetGroup = selectedGroupBefore;
            if (EditorUserBuildSettings.selectedStandaloneTarget != selectedStandaloneBefore)
                EditorUserBuildSettings.selectedStandaloneTarget = selectedStandaloneBefore;
            if (failure != null && HasSwitched)
                failure.Message += $" Unity would not switch back to {targetBefore}.";
            return failure != null ? new Reply { Failure = failure }
                : request.BuildPlayer != null ? new Reply { BuildPlayer = new BuildPlayerReply { Outcome = outcome } }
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
