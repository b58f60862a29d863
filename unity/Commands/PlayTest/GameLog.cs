#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>Writes what any thread logs during a play test into its reply, until it is closed.</summary>
    internal sealed class GameLog
    {
        const int MaxErrors = 5;
        const int MaxLogs = 10;
        const int MaxLength = 2000;

        readonly object gate = new();
        readonly PlayTestReply reply;
        readonly List<string> allowedErrors;
        readonly IDisposable subscription;

        /// <summary>For each text that a step expects, the lines with it that no step has taken yet.</summary>
        readonly Dictionary<string, int> untaken;
        (uint Step, uint Frame, bool AfterSteps) place;
        bool isClosed;

        public GameLog(PlayTestRequest request, PlayTestReply reply)
        {
            this.reply = reply;
            var expected = request.Steps.Select(step => step.ExpectLog?.Text).OfType<string>().Distinct();
            untaken = expected.ToDictionary(text => text, _ => 0);
            allowedErrors = request.AllowedErrors.Concat(untaken.Keys).ToList();
            subscription = EditorEvents.LogMessageReceivedThreaded(OnLog);
        }

        public bool HasError
        {
            get
            {
                lock (gate)
                    return reply.Errors.Count > 0;
            }
        }

        public void MoveTo(int step, uint frame)
        {
            lock (gate)
                place = ((uint)step, frame, false);
        }

        public void StepsHaveEnded()
        {
            lock (gate)
                place = (0, reply.Frames, true);
        }

        public bool Take(string text)
        {
            lock (gate)
            {
                if (untaken[text] == 0)
                    return false;
                untaken[text]--;
                return true;
            }
        }

        public void Close()
        {
            subscription.Dispose();
            lock (gate)
                isClosed = true;
        }

        void OnLog(string? message, string? stackTrace, LogType type)
        {
            var text = message ?? "";
            var line = new PlayLog { Kind = LogCapture.KindOf(type), Message = Text.Cut(text, MaxLength) };
            lock (gate)
            {
                if (isClosed)
                    return;
                (line.Step, line.Frame, line.AfterSteps) = place;
                foreach (var expected in untaken.Keys.Where(text.Contains).ToList())
                    untaken[expected]++;
                if (line.Kind != LogKind.Error || allowedErrors.Exists(text.Contains))
                {
                    reply.Logs.Add(line);
                    if (reply.Logs.Count > MaxLogs)
                        reply.Logs.RemoveAt(0);
                }
                else if (reply.Errors.Count < MaxErrors)
                {
                    line.Stack = Text.Cut(stackTrace ?? "", MaxLength);
                    reply.Errors.Add(line);
                }
            }
        }
    }
}
