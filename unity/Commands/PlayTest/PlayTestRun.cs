#nullable enable
using System;
using System.Collections.Generic;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using Random = UnityEngine.Random;

namespace Sceneward.Commands
{
    /// <summary>One play test inside the game: its settings, its frames, and all the ways in which it can end.</summary>
    internal sealed class PlayTestRun
    {
        const string Key = "PlayTest";
        const int SettleTicks = 3;

        // Both must pass, since a long load holds the ticks up too.
        const int NoFramesTime = 3000;
        const int NoFramesTicks = 30;
        const int FramesToLetGo = 2;

        readonly PlayTestRequest request;
        readonly List<PlayDriver> drivers;
        readonly GameLog log;
        readonly PlaySteps steps;
        readonly FrameHook hook;
        readonly Stack<Action> undo = new();
        readonly IDisposable subscription;
        readonly long openedAt = Clock.Now;
        bool hasBegun;
        bool hasEntered;
        int? framesSinceEnd;
        int ticksWithoutFrame;
        long lastFrameAt;

        PlayTestRun(PlayTestRequest request, PlayTestReply reply, List<PlayDriver> drivers)
        {
            (this.request, Reply, this.drivers) = (request, reply, drivers);
            log = new GameLog(request, reply);
            steps = new PlaySteps(request, reply, drivers, log);
            hook = new FrameHook(OnFrame);
            subscription = EditorEvents.PlayModeStateChanged(OnPlayModeChange);
            Current = this;
        }

        public static PlayTestRun? Current { get; private set; }

        public PlayTestReply Reply { get; }

        /// <summary>The test has ended, no input is held, and the game's settings are back.</summary>
        public bool IsClosed { get; private set; }

        public string Progress =>
            IsClosed ? "Putting the play mode back"
            : Reply.Steps.Count == 0 ? "Starting the game"
            : $"Play test: step {Reply.Steps.Count} of {request.Steps.Count}";

        bool HasEnded => Reply.End != PlayTestEnd.Unspecified;

        bool IsStarved => ticksWithoutFrame > NoFramesTicks && Clock.Now - lastFrameAt > NoFramesTime;

        /// <summary>Throws if this project can't take one of the steps.</summary>
        public static void Open(PlayTestRequest request)
        {
            var drivers = PlayDriver.For(request);
            PlaySteps.RequireDrivers(request, drivers);
            drivers.ForEach(driver => driver.Check(request));
            var run = new PlayTestRun(request, new PlayTestReply { Before = EditorServices.Editor.PlayState }, drivers);
            if (EditorApplication.isPlaying)
                run.OnPlayModeChange(PlayModeStateChange.EnteredPlayMode);
        }

        public static void Resume()
        {
            if (Session.TakeBytes(Key) is not { } bytes)
                return;
            var saved = PlayTestRunState.Parse(bytes);
            var run = new PlayTestRun(saved.Request!, saved.Reply!, PlayDriver.For(saved.Request!));
            if (run.HasEnded)
                run.Close();
        }

        /// <summary>Only the reloads of entering and leaving play mode leave a test's result as it is.</summary>
        public void Suspend()
        {
            if (hasBegun)
            {
                End(PlayTestEnd.Reloaded);
                Close();
            }
            log.Close();
            Session.SetBytes(Key, new PlayTestRunState { Request = request, Reply = Reply }.ToBytes());
        }

        public void Tick(bool isCancelled)
        {
            if (IsClosed)
                return;
            ticksWithoutFrame++;
            if (Interruption(isCancelled) is { } end)
                End(end);
            if (!HasEnded)
            {
                hook.Repair();
                steps.TakeWantedPicture();
                return;
            }
            var goesOn = Reply.Before != PlayState.Editing && drivers.Count > 0;
            if (framesSinceEnd == null)
            {
                framesSinceEnd = 0;
                if (Reply.End is not (PlayTestEnd.Passed or PlayTestEnd.Cancelled) && hasEntered)
                    Reply.PictureOfFailure = PlaySteps.Picture(request.PictureOfFailure!);
                Attempt(steps.Dispose);
                if (goesOn)
                {
                    EditorApplication.isPaused = false;
                    drivers.ForEach(driver => Attempt(driver.LetGo));
                }
            }
            if (!goesOn || framesSinceEnd >= FramesToLetGo || EditorApplication.isPaused || IsStarved)
                Close();
        }

        /// <summary>An error that the game logs as it is torn down still fails the test.</summary>
        public PlayTestReply Finish()
        {
            Current = null;
            drivers.ForEach(driver => Attempt(driver.Finish));
            subscription.Dispose();
            log.Close();
            if (Reply.End == PlayTestEnd.Passed && Reply.Errors.Count > 0)
                Reply.End = PlayTestEnd.ErrorLogged;
            Reply.After = EditorServices.Editor.PlayState;
#if ENABLE_LEGACY_INPUT_MANAGER
            Reply.LegacyInputIsOn = true;
#endif
            return Reply;
        }

        // The seed and the devices have to be there before the scene's Awake.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        static void OnGameStart() => Current?.Begin();

        void OnPlayModeChange(PlayModeStateChange change)
        {
            if (change == PlayModeStateChange.EnteredPlayMode)
            {
                Reply.BeganLate = Reply.Before == PlayState.Editing && !hasBegun && !HasEnded;
                Begin();
                // The Input System drops what is sent any earlier (InputManager.cs).
                hasEntered = true;
                (ticksWithoutFrame, lastFrameAt) = (0, Clock.Now);
            }
            else if (change == PlayModeStateChange.ExitingPlayMode)
            {
                End(PlayTestEnd.Stopped);
                Close();
            }
        }

        void Begin()
        {
            if (hasBegun || HasEnded)
                return;
            hasBegun = true;
            if (request.FrameTime > 0)
            {
                var frameTime = Time.captureDeltaTime;
                undo.Push(() => Time.captureDeltaTime = frameTime);
                Time.captureDeltaTime = request.FrameTime;
            }
            if (request.HasSeed)
            {
                var random = Random.state;
                undo.Push(() => Random.state = random);
                Random.InitState(request.Seed);
            }
            undo.Push(hook.Remove);
            Attempt(hook.Install);
            foreach (var driver in drivers)
            {
                undo.Push(driver.End);
                Attempt(() => driver.Begin(request));
            }
        }

        void OnFrame()
        {
            (ticksWithoutFrame, lastFrameAt) = (0, Clock.Now);
            if (HasEnded)
                framesSinceEnd++;
            else if (hasEntered && !EditorApplication.isPaused)
                Attempt(() => End(steps.Advance()));
        }

        PlayTestEnd? Interruption(bool isCancelled)
        {
            if (isCancelled)
                return PlayTestEnd.Cancelled;
            if (log.HasError)
                return PlayTestEnd.ErrorLogged;
            if (Clock.Now - openedAt > request.TimeoutMs)
                return PlayTestEnd.TimedOut;
            if (hasEntered)
                return EditorApplication.isPaused ? PlayTestEnd.Paused
                    : IsStarved ? PlayTestEnd.NoFrames
                    : null;
            var wasRefused = ticksWithoutFrame >= SettleTicks && !EditorApplication.isPlayingOrWillChangePlaymode;
            return wasRefused ? PlayTestEnd.Stopped : null;
        }

        /// <summary>The first end counts.</summary>
        void End(PlayTestEnd end)
        {
            if (HasEnded || end == PlayTestEnd.Unspecified)
                return;
            Reply.End = end;
            log.StepsHaveEnded();
        }

        void Close()
        {
            IsClosed = true;
            log.StepsHaveEnded();
            Attempt(steps.Dispose);
            while (undo.Count > 0)
                Attempt(undo.Pop());
        }

        /// <summary>What throws fails the test, and stops nothing else from being put back.</summary>
        void Attempt(Action action)
        {
            try
            {
                action();
            }
            catch (Exception error)
            {
                if (HasEnded && Reply.End != PlayTestEnd.Passed)
                    return;
                var reply = (error as CommandException)?.Reply ?? Codes.Fail(Codes.EditorError, Text.Summary(error));
                (Reply.End, Reply.Failure) = (PlayTestEnd.StepFailed, reply.Failure);
                log.StepsHaveEnded();
            }
        }
    }
}
