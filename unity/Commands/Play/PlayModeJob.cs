#nullable enable
using System;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>Asks for a play state, and waits for it through the reload that entering play mode may bring.</summary>
    internal sealed class PlayModeJob : Job
    {
        // Play mode events come a tick or two after the flags change, and a script may stop the game as late.
        const int SettleTicks = 3;
        const int FrameTimeout = 3000;

        readonly PlayState wanted;
        readonly int stepFrames;
        PlayState before;
        int lastFrameWanted;
        int? frameBeforeStep;
        long askedAt;
        int quietTicks;

        PlayModeJob(SetPlayModeRequest request) => (wanted, stepFrames) = (request.Wanted, (int)request.StepFrames);

        [Command(nameof(Request.SetPlayMode), "play", CommandKind.Change, RunsBesideExclusiveJob = true)]
        static Job Start(SetPlayModeRequest request, byte[]? saved)
        {
            // Leaving play mode is always allowed, since it can end a test run that hangs.
            if (saved == null && request.Wanted != PlayState.Editing)
                ExclusiveJob.RefuseIfRunning();
            return saved == null
                ? new PlayModeJob(request)
                : new PlayModeJob(request)
                {
                    before = (PlayState)saved[0],
                    lastFrameWanted = BitConverter.ToInt32(saved, 1),
                };
        }

        public override byte[]? Save() =>
            before == PlayState.Unspecified
                ? null
                : BitConverter.GetBytes(lastFrameWanted).Prepend((byte)before).ToArray();

        public override Reply? Step()
        {
            if (before == PlayState.Unspecified)
                RequestState();
            quietTicks = EditorObserver.IsChangingPlayMode || AwaitsFrame() ? 0 : quietTicks + 1;
            if (quietTicks < SettleTicks)
                return null;
            if (wanted != PlayState.Editing && !EditorApplication.isPlaying)
                throw NotPlaying();
            return new Reply
            {
                SetPlayMode = new SetPlayModeReply
                {
                    Before = before,
                    After = EditorServices.Editor.PlayState,
                    Frame = EditorApplication.isPlaying ? (uint)Time.frameCount : 0,
                },
            };
        }

        void RequestState()
        {
            var playing = EditorApplication.isPlaying;
            if (wanted == PlayState.Unspecified)
                throw new CommandException(Codes.InvalidArgument, "No play state was named.");
            if (stepFrames > 0 && !playing)
                throw new CommandException(
                    Codes.NotInThisMode,
                    "Only a game that is playing or paused can be stepped."
                );
            if (wanted != PlayState.Editing && !playing)
                EditorServices.Builds.RequireNoErrors("Unity does not enter play mode");
            before = EditorServices.Editor.PlayState;
            if (wanted != PlayState.Editing)
                EditorApplication.isPaused = wanted == PlayState.Paused;
            if (playing != (wanted != PlayState.Editing))
            {
                Progress = playing ? "Leaving play mode" : "Entering play mode";
                EditorApplication.isPlaying = !playing;
            }
            if (wanted != PlayState.Editing)
                BackgroundPlay.Begin();
            if (stepFrames > 0)
                lastFrameWanted = Time.frameCount + stepFrames;
        }

        /// <summary>Asks for the frames that are left, one at a time.</summary>
        bool AwaitsFrame()
        {
            if (!EditorApplication.isPlaying || Time.frameCount >= lastFrameWanted)
                return false;
            if (frameBeforeStep == Time.frameCount)
                return Clock.Now - askedAt < FrameTimeout
                    ? true
                    : throw new CommandException(Codes.EditorError, "The game is paused, but Unity ran no frame.");
            if (CancelRequested)
                return false;
            (frameBeforeStep, askedAt) = (Time.frameCount, Clock.Now);
            EditorApplication.Step();
            return true;
        }

        CommandException NotPlaying()
        {
            if (wanted == PlayState.Paused)
                EditorApplication.isPaused = false;
            EditorServices.Builds.RequireNoErrors("Unity did not enter play mode");
            return new CommandException(
                Codes.EditorError,
                "Unity is not playing: a script or a person kept it from starting, or ended the game at once."
            );
        }
    }
}
