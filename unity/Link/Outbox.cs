#nullable enable
using System.Collections.Generic;
using System.Threading;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>Frames on their way to one client. Adding never blocks, and what is held is bounded.</summary>
    internal sealed class Outbox
    {
        readonly object gate = new();
        readonly LinkedList<byte[]> frames = new();
        readonly Dictionary<Event.KindOneofCase, LinkedListNode<byte[]>> newest = new();
        readonly LinkLimits limits;
        long bytes;
        uint droppedLogs;
        bool ended;

        public Outbox(LinkLimits limits) => this.limits = limits;

        /// <summary>Returns false if the client has too much unread output to stay connected.</summary>
        public bool Add(byte[] frame)
        {
            lock (gate)
            {
                if (bytes > limits.BacklogBytes)
                    return false;
                Append(frame);
                return true;
            }
        }

        /// <summary>Overwrites an unsent event of the same kind in place, so that it still precedes later replies.</summary>
        public void Replace(Event.KindOneofCase kind, byte[] frame)
        {
            lock (gate)
            {
                if (newest.TryGetValue(kind, out var unsent) && unsent.List != null)
                {
                    bytes += frame.Length - unsent.Value.Length;
                    unsent.Value = frame;
                }
                else if (Append(frame) is { } added)
                    newest[kind] = added;
            }
        }

        public void AddLog(LogKind kind, string message)
        {
            lock (gate)
            {
                if (bytes > limits.LogBacklogBytes)
                {
                    droppedLogs++;
                    return;
                }
                var log = new LogEvent
                {
                    Kind = kind,
                    Message = message,
                    Dropped = droppedLogs,
                };
                droppedLogs = 0;
                Append(Frames.Encode(new Envelope { Event = new Event { Log = log } }));
            }
        }

        /// <summary>Nothing is added after this frame.</summary>
        public void End(byte[]? lastFrame)
        {
            lock (gate)
            {
                if (lastFrame != null)
                    Append(lastFrame);
                ended = true;
                Monitor.Pulse(gate);
            }
        }

        /// <summary>Frees the unsent frames, since a job may keep the closed connection alive for a long time.</summary>
        public void Discard()
        {
            lock (gate)
            {
                End(null);
                frames.Clear();
                newest.Clear();
                bytes = 0;
            }
        }

        /// <summary>Waits for the next frame. Null after the last.</summary>
        public byte[]? Take()
        {
            lock (gate)
            {
                while (frames.Count == 0 && !ended)
                    Monitor.Wait(gate);
                if (frames.First is not { } first)
                    return null;
                frames.RemoveFirst();
                bytes -= first.Value.Length;
                return first.Value;
            }
        }

        LinkedListNode<byte[]>? Append(byte[] frame)
        {
            if (ended)
                return null;
            bytes += frame.Length;
            Monitor.Pulse(gate);
            return frames.AddLast(frame);
        }
    }
}
