#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>Runs a play test's steps. Each is an iterator that yields to let the game run one frame.</summary>
    internal sealed class PlaySteps : IDisposable
    {
        const int MaxRecordedBytes = 256 << 10;

        // A frame time such as 0.02 is no exact float, and 50 of them must still make a second.
        const double TimeSlack = 1e-4;

        readonly PlayTestRequest request;
        readonly PlayTestReply reply;
        readonly List<PlayDriver> drivers;
        readonly GameLog log;
        IEnumerator? script;
        PlayTestEnd end;
        double unscaledSeconds;
        int recordedBytes;

        public PlaySteps(PlayTestRequest request, PlayTestReply reply, List<PlayDriver> drivers, GameLog log) =>
            (this.request, this.reply, this.drivers, this.log) = (request, reply, drivers, log);

        public static void RequireDrivers(PlayTestRequest request, List<PlayDriver> drivers)
        {
            var index = request.Steps.FindIndex(step =>
                (step.Input ?? step.Click ?? step.Drag ?? (object?)step.Type) != null
                && !drivers.Exists(driver => driver.Offers(step.KindCase))
            );
            if (index >= 0)
                throw new CommandException(Codes.Unsupported, "This project lacks what a step needs.").Because(
                    FailureReason.NoPlayDriver,
                    ("step", $"{index + 1}")
                );
        }

        public static PlayPicture Picture(ScreenshotRequest wanted)
        {
            var picture = new PlayPicture();
            foreach (var source in new[] { ScreenshotSource.GameView, ScreenshotSource.Camera })
            {
                try
                {
                    wanted.Source = source;
                    picture.Shot = Screenshot.Take(wanted);
                    break;
                }
                catch (Exception error)
                {
                    picture.WhyNone = error.Message;
                }
            }
            return picture;
        }

        /// <summary>Call it at the end of each frame. It returns Unspecified while there is more to do.</summary>
        public PlayTestEnd Advance()
        {
            if (script != null)
            {
                reply.Frames++;
                reply.GameSeconds += Time.deltaTime;
                unscaledSeconds += request.FrameTime > 0 ? request.FrameTime : Time.unscaledDeltaTime;
            }
            script ??= RunAll().GetEnumerator();
            log.MoveTo(reply.Steps.Count, reply.Frames);
            if (!log.HasError && script.MoveNext())
                log.MoveTo(reply.Steps.Count, reply.Frames + 1);
            return log.HasError ? PlayTestEnd.ErrorLogged : end;
        }

        /// <summary>Call it in the Editor's tick: drawing the Game view inside the player loop would enter that again.</summary>
        public void TakeWantedPicture()
        {
            if (reply.Steps.Count > 0 && request.Steps[reply.Steps.Count - 1].Screenshot is { } wanted)
                reply.Steps.Last().Picture ??= Picture(wanted);
        }

        public void Dispose() => (script as IDisposable)?.Dispose();

        IEnumerable RunAll()
        {
            foreach (var step in request.Steps)
            {
                var outcome = new StepOutcome();
                reply.Steps.Add(outcome);
                log.MoveTo(reply.Steps.Count, reply.Frames);
                foreach (var frame in Start(step, outcome))
                    yield return frame;
                if (end != PlayTestEnd.Unspecified || log.HasError)
                    yield break;
            }
            end = PlayTestEnd.Passed;
        }

        IEnumerable Start(PlayStep step, StepOutcome outcome) =>
            step.KindCase switch
            {
                PlayStep.KindOneofCase.Wait => Wait(step.Wait!),
                PlayStep.KindOneofCase.Expect => Expect(step.Expect!, outcome),
                PlayStep.KindOneofCase.ExpectLog => Await(
                    () => log.Take(step.ExpectLog!.Text),
                    step.ExpectLog!.Seconds
                ),
                PlayStep.KindOneofCase.Record => Record(step.Record!, outcome),
                PlayStep.KindOneofCase.Screenshot => Await(() => outcome.Picture != null, double.MaxValue),
                _ => Drive(step, outcome),
            };

        IEnumerable Wait(WaitStep step)
        {
            var (frames, seconds) = (reply.Frames + step.Frames, reply.GameSeconds + step.Seconds - TimeSlack);
            while (reply.Frames < frames || reply.GameSeconds < seconds)
                yield return null;
        }

        /// <summary>Ends the test if the condition doesn't hold in time.</summary>
        IEnumerable Await(Func<bool> holds, double seconds)
        {
            var deadline = unscaledSeconds + seconds - TimeSlack;
            while (!holds())
            {
                if (unscaledSeconds >= deadline)
                {
                    end = PlayTestEnd.NotAsExpected;
                    yield break;
                }
                yield return null;
            }
        }

        IEnumerable Expect(ExpectStep step, StepOutcome outcome)
        {
            CommandException? notYet = null;
            bool Holds()
            {
                try
                {
                    (outcome.Value, notYet) = (Read(step.Query!), null);
                    return ValueMatch.Matches(outcome.Value, step.Expected ?? new Value(), step.Tolerance);
                }
                // The object, the element or the key may be yet to come.
                catch (CommandException error)
                    when (error.Reply.Failure!.Code
                            is Codes.ObjectNotFound
                                or Codes.PropertyNotFound
                                or Codes.CodeFailed
                    )
                {
                    notYet = error;
                    return false;
                }
            }
            foreach (var frame in Await(Holds, step.Seconds))
                yield return frame;
            if (notYet != null)
                throw notYet;
        }

        IEnumerable Record(RecordStep step, StepOutcome outcome)
        {
            var last = new Value?[step.Queries.Count];
            for (var frame = 0; frame <= step.Frames; frame++)
            {
                if (frame > 0)
                    yield return null;
                for (var index = 0; index < last.Length; index++)
                {
                    var value = Read(step.Queries[index]);
                    if (last[index]?.ToBytes().SequenceEqual(value.ToBytes()) == true)
                        continue;
                    last[index] = value;
                    if ((recordedBytes += value.ToBytes().Length + 8) > MaxRecordedBytes)
                        throw new CommandException(Codes.LimitExceeded, "A play test may record 256 KiB at most.");
                    outcome.Recorded.Add(
                        new RecordedValue
                        {
                            Frame = reply.Frames,
                            Query = (uint)index,
                            Value = value,
                        }
                    );
                }
            }
        }

        IEnumerable Drive(PlayStep step, StepOutcome outcome)
        {
            var frames = drivers
                .Where(driver => driver.Offers(step.KindCase))
                .Select(driver => driver.Start(step, outcome))
                .FirstOrDefault(started => started != null);
            foreach (
                var frame in frames ?? throw new CommandException(Codes.ObjectNotFound, "No element has that name.")
            )
                yield return frame;
            // The game gets a frame to act on a click. Input has had one by the time that it is seen to arrive.
            if (step.Input == null)
                yield return null;
        }

        static Value Read(QueryRequest query)
        {
            var read = Query.Run(query);
            return read.NeedsCode == ""
                ? read.Value ?? new Value()
                : throw new CommandException(Codes.InvalidArgument, read.NeedsCode).Because(
                    FailureReason.QueryNeedsCode
                );
        }
    }
}
