#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Window
{
    internal sealed class RecentCall
    {
        public DateTime StartedAt;
        public string Client = "";
        public string Command = "";

        /// <summary>Finds a job again that goes on after a reload. Empty for a read.</summary>
        public string ChangeId = "";

        /// <summary>"ok" or a failure's code. Empty until there is a reply.</summary>
        public string Outcome = "";
        public long Milliseconds;

        /// <summary>Until there is a reply.</summary>
        public Work? Work;

        public bool IsRunning => Work?.Job != null;
    }

    /// <summary>The newest commands that reached the main thread. It keeps no arguments and no results.</summary>
    internal sealed class RecentCalls : ICommandHook
    {
        public const int Kept = 50;

        readonly List<RecentCall> calls = new();

        /// <param name="saved">What <see cref="Save"/> gave in the last domain.</param>
        public RecentCalls(byte[]? saved)
        {
            if (saved == null)
                return;
            try
            {
                using var reader = new BinaryReader(new MemoryStream(saved));
                while (reader.BaseStream.Position < saved.Length)
                    calls.Add(
                        new RecentCall
                        {
                            StartedAt = new DateTime(reader.ReadInt64(), DateTimeKind.Utc),
                            Client = reader.ReadString(),
                            Command = reader.ReadString(),
                            ChangeId = reader.ReadString(),
                            Outcome = reader.ReadString(),
                            Milliseconds = reader.ReadInt64(),
                        }
                    );
            }
            catch (Exception error) when (error is IOException or ArgumentException or FormatException)
            {
                // Another release of the package saved them.
                calls.Clear();
            }
        }

        /// <summary>Oldest first.</summary>
        public IReadOnlyList<RecentCall> All => calls;

        public void Enter(Work work, bool isFirst)
        {
            if (!isFirst)
            {
                if (work.Job == null && calls.FindLast(call => call.ChangeId == work.ChangeId) is { } resumed)
                    resumed.Work = work;
                return;
            }
            if (calls.Count >= Kept)
                calls.RemoveAt(Math.Max(0, calls.FindIndex(call => !call.IsRunning)));
            var tool = work.Request.RunCustomTool?.Name ?? work.Request.ReadCustomTool?.Name;
            calls.Add(
                new RecentCall
                {
                    StartedAt = DateTime.UtcNow,
                    Client = work.Sender,
                    Command = tool == null ? work.Command.Name : Text.Cut(tool, 64),
                    ChangeId = work.ChangeId ?? "",
                    Work = work,
                }
            );
        }

        public void Leave(Work work, Reply? reply)
        {
            if (reply == null || calls.FindLast(one => one.Work == work) is not { } call)
                return;
            call.Work = null;
            call.Outcome = reply.Failure?.Code ?? "ok";
            call.Milliseconds = (long)(DateTime.UtcNow - call.StartedAt).TotalMilliseconds;
        }

        public byte[] Save()
        {
            using var bytes = new MemoryStream();
            using var writer = new BinaryWriter(bytes, System.Text.Encoding.UTF8);
            foreach (var call in calls)
            {
                writer.Write(call.StartedAt.Ticks);
                foreach (var text in new[] { call.Client, call.Command, call.ChangeId, call.Outcome })
                    writer.Write(text);
                writer.Write(call.Milliseconds);
            }
            return bytes.ToArray();
        }
    }
}
