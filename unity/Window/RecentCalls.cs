#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Window
{
    /// <summary>The newest commands that reached the main thread. It keeps no arguments and no results.</summary>
    internal sealed class RecentCalls : ICommandHook
    {
        public const int Kept = 50;

        readonly RecentCallList list = new();

        /// <summary>The calls that have no reply yet.</summary>
        readonly Dictionary<RecentCall, WorkItem> unanswered = new();

        /// <param name="saved">What <see cref="Save"/> gave in the last domain.</param>
        public RecentCalls(byte[]? saved)
        {
            try
            {
                if (saved != null)
                    list = RecentCallList.Parse(saved);
            }
            catch (WireException)
            {
                // Another release of the package saved them.
            }
        }

        /// <summary>Oldest first.</summary>
        public IReadOnlyList<RecentCall> All => list.Calls;

        public bool IsRunning(RecentCall call) => unanswered.TryGetValue(call, out var work) && work.Job != null;

        public void Enter(WorkItem work, bool isFirst)
        {
            if (!isFirst)
            {
                if (work.Job == null && list.Calls.FindLast(call => call.ChangeId == work.ChangeId) is { } resumed)
                    unanswered[resumed] = work;
                return;
            }
            if (list.Calls.Count >= Kept)
            {
                var dropped = list.Calls.Find(call => !IsRunning(call)) ?? list.Calls[0];
                list.Calls.Remove(dropped);
                unanswered.Remove(dropped);
            }
            var tool = work.Request.RunCustomTool?.Name ?? work.Request.ReadCustomTool?.Name;
            var started = new RecentCall
            {
                StartedAt = DateTime.UtcNow.Ticks,
                Client = work.Sender,
                Command = tool == null ? work.Command.Name : Text.Cut(tool, 64),
                ChangeId = work.ChangeId ?? "",
            };
            list.Calls.Add(started);
            unanswered[started] = work;
        }

        public void Leave(WorkItem work, Reply? reply)
        {
            if (reply == null || unanswered.FirstOrDefault(entry => entry.Value == work).Key is not { } call)
                return;
            unanswered.Remove(call);
            call.Outcome = reply.Failure?.Code ?? "ok";
            call.Milliseconds = (DateTime.UtcNow.Ticks - call.StartedAt) / TimeSpan.TicksPerMillisecond;
        }

        public byte[] Save() => list.ToBytes();
    }
}
