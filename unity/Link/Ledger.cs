#nullable enable
using System;
using System.Collections.Generic;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>Records each change that started or was finally refused, with its reply. The caller must hold a lock.</summary>
    internal sealed class Ledger
    {
        readonly LinkLimits limits;
        readonly Dictionary<string, LedgerEntry> byId = new();
        readonly Queue<LedgerEntry> oldestFirst = new();
        readonly Queue<LedgerEntry> holdingReplies = new();
        readonly string id;
        long replyBytes;

        public Ledger(LinkLimits limits, QueueState? saved)
        {
            this.limits = limits;
            id = saved?.Mark!.LedgerId ?? LinkIdentity.RandomHex(16);
            if (saved == null)
                return;
            foreach (var kept in saved.Entries)
            {
                var entry = Add(kept.ChangeId);
                entry.Ended = kept.Ended;
                if (kept.Reply.Length > 0)
                    Keep(entry, kept.Reply);
            }
            Position = saved.Mark!.Position;
        }

        public IEnumerable<LedgerEntry> Entries => oldestFirst;

        public ulong Position { get; private set; }

        public LedgerMark Mark => new() { LedgerId = id, Position = Position };

        /// <summary>The reply to a repeat of a change that is not queued or running. Null if it has never started.</summary>
        public Reply? Recall(Change change)
        {
            if (byId.TryGetValue(change.Id, out var entry))
            {
                if (entry.Reply.Length > 0)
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

        static Reply Unknown(string why) => Codes.Fail(Codes.OutcomeUnknown, why);

        LedgerEntry Add(string changeId)
        {
            var entry = new LedgerEntry { ChangeId = changeId };
            byId[changeId] = entry;
            oldestFirst.Enqueue(entry);
            Position++;
            if (oldestFirst.Count > limits.LedgerEntries)
            {
                var oldest = oldestFirst.Dequeue();
                byId.Remove(oldest.ChangeId);
                DropReply(oldest);
            }
            return entry;
        }

        // The byte limit drops replies but keeps ids. Otherwise one large reply would make all pending changes unknown.
        void Keep(LedgerEntry entry, byte[] reply)
        {
            DropReply(entry);
            entry.Reply = reply;
            replyBytes += reply.Length;
            holdingReplies.Enqueue(entry);
            while (
                holdingReplies.Count > 1
                && (replyBytes > limits.LedgerReplyBytes || holdingReplies.Peek().Reply.Length == 0)
            )
                DropReply(holdingReplies.Dequeue());
        }

        void DropReply(LedgerEntry entry)
        {
            replyBytes -= entry.Reply.Length;
            entry.Reply = Array.Empty<byte>();
        }
    }
}
