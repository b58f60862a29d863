#nullable enable
using System.Collections.Generic;
using System.IO;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>The changes that started or were refused for good, with their replies. Its caller holds a lock.</summary>
    internal sealed class Ledger
    {
        readonly LinkLimits limits;
        readonly Dictionary<string, Entry> byId = new();
        readonly Queue<Entry> oldestFirst = new();
        readonly Queue<Entry> holdingReplies = new();
        readonly string id;
        long replyBytes;

        public Ledger(LinkLimits limits)
        {
            this.limits = limits;
            id = LinkIdentity.RandomHex(16);
        }

        public Ledger(LinkLimits limits, BinaryReader saved)
        {
            this.limits = limits;
            id = saved.ReadString();
            var position = saved.ReadUInt64();
            for (var count = saved.ReadInt32(); count > 0; count--)
            {
                var entry = Add(saved.ReadString());
                entry.Ended = saved.ReadBoolean();
                var reply = saved.ReadBytes(saved.ReadInt32());
                if (reply.Length > 0)
                    Keep(entry, reply);
            }
            Position = position;
        }

        public ulong Position { get; private set; }

        public LedgerMark Mark => new() { LedgerId = id, Position = Position };

        /// <summary>The reply to a repeat of a change that is not queued or running. Null if it has never started.</summary>
        public Reply? Recall(Change change)
        {
            if (byId.TryGetValue(change.Id, out var entry))
            {
                if (entry.Reply != null)
                    return Reply.Parse(entry.Reply);
                return Unknown(
                    entry.Ended
                        ? "The change has ended, but its result is no longer kept."
                        : "A domain reload cut the change while it ran."
                );
            }
            if (change.FirstSent is not { } mark || mark.LedgerId != id || mark.Position > Position)
                return Unknown("The Editor has restarted, or lost its record of changes, since this one was sent.");
            if (mark.Position < Position - (ulong)oldestFirst.Count)
                return Unknown("The change was sent too long ago for the Editor to remember.");
            return null;
        }

        public void Start(string changeId) => Add(changeId);

        public void End(string changeId, Reply reply)
        {
            if (!byId.TryGetValue(changeId, out var entry))
                entry = Add(changeId);
            entry.Ended = true;
            Keep(entry, reply.ToBytes());
        }

        public void Save(BinaryWriter writer)
        {
            writer.Write(id);
            writer.Write(Position);
            writer.Write(oldestFirst.Count);
            foreach (var entry in oldestFirst)
            {
                writer.Write(entry.Id);
                writer.Write(entry.Ended);
                writer.Write(entry.Reply?.Length ?? 0);
                if (entry.Reply != null)
                    writer.Write(entry.Reply);
            }
        }

        static Reply Unknown(string why) => Codes.Fail(Codes.OutcomeUnknown, why);

        Entry Add(string changeId)
        {
            var entry = new Entry(changeId);
            byId[changeId] = entry;
            oldestFirst.Enqueue(entry);
            Position++;
            if (oldestFirst.Count > limits.LedgerEntries)
            {
                var oldest = oldestFirst.Dequeue();
                byId.Remove(oldest.Id);
                DropReply(oldest);
            }
            return entry;
        }

        // The byte bound drops replies and not ids, or one large reply would put every change on its way in doubt.
        void Keep(Entry entry, byte[] reply)
        {
            DropReply(entry);
            entry.Reply = reply;
            replyBytes += reply.Length;
            holdingReplies.Enqueue(entry);
            while (
                holdingReplies.Count > 1
                && (replyBytes > limits.LedgerReplyBytes || holdingReplies.Peek().Reply == null)
            )
                DropReply(holdingReplies.Dequeue());
        }

        void DropReply(Entry entry)
        {
            replyBytes -= entry.Reply?.Length ?? 0;
            entry.Reply = null;
        }

        sealed class Entry
        {
            public Entry(string id) => Id = id;

            public string Id { get; }
            public bool Ended { get; set; }
            public byte[]? Reply { get; set; }
        }
    }
}
