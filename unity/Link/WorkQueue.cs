#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>
    /// Where socket threads hand work to the main thread. One lock covers the queue and the ledger, so a change is
    /// always in exactly one state: unknown, queued, running or ended.
    /// </summary>
    internal sealed class WorkQueue
    {
        const int MaxIdLength = 256;
        const int MarksPerLedger = 64;

        readonly object gate = new();
        readonly CommandTable commands;
        readonly LinkLimits limits;
        readonly DiagnosisLog log;
        readonly Action<LedgerMark> advanced;
        readonly Ledger ledger;
        readonly List<WorkItem> queued = new();
        readonly List<WorkItem> running = new();
        readonly Dictionary<string, WorkItem> unfinishedChanges = new();
        ulong announcedPosition;
        long turns;
        bool saved;

        public WorkQueue(
            CommandTable commands,
            LinkLimits limits,
            DiagnosisLog log,
            byte[]? fromLastDomain,
            Action<LedgerMark> advanced
        )
        {
            this.commands = commands;
            this.limits = limits;
            this.log = log;
            this.advanced = advanced;
            ledger = new Ledger(limits, fromLastDomain == null ? null : Restore(fromLastDomain));
            announcedPosition = ledger.Position;
        }

        public IReadOnlyList<ICommandHook> Hooks => commands.Hooks;

        public bool HasWork
        {
            get
            {
                lock (gate)
                    return !saved && queued.Count + running.Count > 0;
            }
        }

        /// <summary>Passes the ledger's mark to the action. No later mark is announced until the action returns.</summary>
        public void WithMark(Action<LedgerMark> action)
        {
            lock (gate)
                action(ledger.Mark);
        }

        public void Admit(Connection client, Request request)
        {
            var command = commands.Find(request.CommandCase);
            if (Refusal(client, command, request) is { } refusal)
            {
                client.Answer(request.Call, refusal);
                return;
            }
            var work = new WorkItem(command!, request) { Sender = client.ClientName };
            var startBy = request.QueueTimeoutMs == 0 ? long.MaxValue : Clock.Now + request.QueueTimeoutMs;
            lock (gate)
            {
                if (saved || client.IsEnding)
                    return;
                if (work.ChangeId != null && AnswerIfKnown(client, request.Call, request.Change!, startBy))
                    return;
                work.Waiters.Add((client, request.Call));
                work.StartBy = startBy;
                if (queued.Count(other => other.Waiters[0].Client == client) >= limits.QueuedPerConnection)
                {
                    var why =
                        $"This client has {limits.QueuedPerConnection} calls waiting already. This one did not run.";
                    End(work, Codes.Fail(Codes.LimitExceeded, why));
                    return;
                }
                queued.Add(work);
                if (work.ChangeId != null)
                    unfinishedChanges[work.ChangeId] = work;
            }
        }

        public void Withdraw(Connection client, Withdraw withdraw)
        {
            if (Malformed(withdraw.Change) is { } refusal)
            {
                client.Answer(withdraw.Call, refusal);
                return;
            }
            var change = withdraw.Change!;
            const string why = "The change was withdrawn before it started.";
            lock (gate)
            {
                if (saved)
                    return;
                if (!AnswerIfKnown(client, withdraw.Call, change, long.MaxValue))
                {
                    var reply = Codes.Fail(Codes.NotRun, why);
                    Record(change.Id, reply);
                    client.Answer(withdraw.Call, reply);
                }
                else if (unfinishedChanges.TryGetValue(change.Id, out var work))
                {
                    if (queued.Remove(work))
                        Refuse(work, why);
                    else if (withdraw.Cancel)
                        work.CancelRequested = true;
                }
            }
        }

        public void Abandon(Connection client, uint call) =>
            Detach((work, waiter) => work.ChangeId == null && waiter == (client, call));

        /// <summary>Drops a closed client's queued work, without a ledger entry, so that it can be sent again.</summary>
        public void Forget(Connection client) => Detach((_, waiter) => waiter.Client == client);

        public void ExpireOverdue()
        {
            lock (gate)
                if (queued.Count > 0)
                {
                    var now = Clock.Now;
                    RefuseQueued(work => work.StartBy <= now, "The Editor did not get to this call in time.");
                }
        }

        public void RefuseAll(string why) => RefuseQueued(_ => true, why);

        /// <summary>Starts the oldest work that may run, of the client whose turn was longest ago.</summary>
        public WorkItem? StartNext(bool changesMayRun)
        {
            lock (gate)
            {
                if (saved)
                    return null;
                ExpireOverdue();
                WorkItem? next = null;
                foreach (var work in queued)
                    if (
                        (changesMayRun || work.ChangeId == null)
                        && (next == null || work.Waiters[0].Client.LastTurn < next.Waiters[0].Client.LastTurn)
                    )
                        next = work;
                if (next == null)
                    return null;
                next.Waiters[0].Client.LastTurn = ++turns;
                next.StartedAt = Clock.Now;
                queued.Remove(next);
                running.Add(next);
                if (next.ChangeId != null)
                    ledger.Start(next.ChangeId);
                return next;
            }
        }

        public WorkItem[] Running()
        {
            lock (gate)
                return running.ToArray();
        }

        /// <summary>A change that has started always runs to its end. A read is dropped once nobody waits for it.</summary>
        public bool KeepRunning(WorkItem work)
        {
            lock (gate)
            {
                if (!saved && (work.ChangeId != null || work.Waiters.Count > 0))
                    return true;
                running.Remove(work);
                return false;
            }
        }

        public void Report(WorkItem work, string progress)
        {
            lock (gate)
            {
                work.Progress = progress;
                foreach (var (client, call) in work.Waiters)
                    SendProgress(client, call, progress);
            }
        }

        public void Finish(WorkItem work, Reply reply)
        {
            (Connection Client, uint Call)[] waiters;
            lock (gate)
            {
                if (saved)
                    return;
                running.Remove(work);
                waiters = Close(work, reply);
            }
            // A large reply is encoded outside the lock.
            foreach (var (client, call) in waiters)
                client.Answer(call, reply);
        }

        /// <summary>Returns the state for the next domain. From here on nothing starts, ends or enters the ledger.</summary>
        public byte[] Save(IReadOnlyCollection<WorkItem> resumable)
        {
            lock (gate)
            {
                saved = true;
                var state = new QueueState { Mark = ledger.Mark, ShortSchemaHash = SchemaHash.Short };
                state.Entries.AddRange(ledger.Entries);
                state.Jobs.AddRange(
                    resumable.Select(work => new SuspendedJob { Request = work.Request, State = work.SavedJob! })
                );
                return state.ToBytes();
            }
        }

        QueueState? Restore(byte[] bytes)
        {
            try
            {
                var state = QueueState.Parse(bytes);
                // After an update of the package the stored replies may mean something else.
                if (state.ShortSchemaHash != SchemaHash.Short)
                    return null;
                foreach (var job in state.Jobs)
                {
                    if (commands.Find(job.Request!.CommandCase) is not { CanResume: true } command)
                        continue;
                    var work = new WorkItem(command, job.Request) { SavedJob = job.State, StartedAt = Clock.Now };
                    running.Add(work);
                    unfinishedChanges[work.ChangeId!] = work;
                }
                return state;
            }
            catch (WireException error)
            {
                log.Fault("ledger", "", error);
                return null;
            }
        }

        /// <summary>The one place that asks whether a change's id is known, and so keeps it from running twice.</summary>
        bool AnswerIfKnown(Connection client, uint call, Change change, long startBy)
        {
            if (unfinishedChanges.TryGetValue(change.Id, out var work))
            {
                work.Waiters.Add((client, call));
                work.StartBy = Math.Min(work.StartBy, startBy);
                if (work.Progress != "")
                    SendProgress(client, call, work.Progress);
                return true;
            }
            var known = ledger.Recall(change);
            if (known != null)
                client.Answer(call, known);
            return known != null;
        }

        static Reply? Refusal(Connection client, Command? command, Request request)
        {
            if (command == null)
                return Codes.Fail(Codes.Unsupported, "The Editor does not know this command.");
            if (!client.Features.Contains(command.Declared.Feature))
                return Codes.Fail(
                    Codes.Unsupported,
                    $"{command.Name} needs the feature \"{command.Declared.Feature}\", which this connection lacks."
                );
            return command.IsChange ? Malformed(request.Change) : null;
        }

        static Reply? Malformed(Change? change) =>
            change?.FirstSent == null || change.Id.Length is 0 or > MaxIdLength
                ? Codes.Fail(
                    Codes.InvalidArgument,
                    $"A change needs an id of 1 to {MaxIdLength} characters, and the mark at which it was first sent."
                )
                : null;

        static void SendProgress(Connection client, uint call, string message) =>
            client.Send(
                new Event
                {
                    Progress = new Progress { Call = call, Message = message },
                }
            );

        void Detach(Func<WorkItem, (Connection Client, uint Call), bool> leaves)
        {
            lock (gate)
            {
                foreach (var work in queued.Concat(running))
                    work.Waiters.RemoveAll(waiter => leaves(work, waiter));
                foreach (var work in queued)
                    if (work.Waiters.Count == 0 && work.ChangeId != null)
                        unfinishedChanges.Remove(work.ChangeId);
                queued.RemoveAll(work => work.Waiters.Count == 0);
            }
        }

        void RefuseQueued(Predicate<WorkItem> refused, string why)
        {
            lock (gate)
            {
                if (saved)
                    return;
                foreach (var work in queued.FindAll(refused))
                    Refuse(work, why);
                queued.RemoveAll(refused);
            }
        }

        void Refuse(WorkItem work, string why)
        {
            log.Write(LogLevel.Info, work.Command.Name, work.Request.CorrelationId, why);
            End(work, Codes.Fail(Codes.NotRun, why));
        }

        void End(WorkItem work, Reply reply)
        {
            foreach (var (client, call) in Close(work, reply))
                client.Answer(call, reply);
        }

        (Connection Client, uint Call)[] Close(WorkItem work, Reply reply)
        {
            if (work.ChangeId != null)
            {
                unfinishedChanges.Remove(work.ChangeId);
                Record(work.ChangeId, reply);
            }
            return work.Waiters.ToArray();
        }

        void Record(string changeId, Reply reply)
        {
            ledger.End(changeId, reply);
            if (ledger.Position - announcedPosition < (ulong)(limits.LedgerEntries / MarksPerLedger))
                return;
            announcedPosition = ledger.Position;
            advanced(ledger.Mark);
        }
    }
}
