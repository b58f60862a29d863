#nullable enable
using System;
using System.Collections.Generic;
using System.Reflection;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>Runs commands. Main thread only.</summary>
    internal sealed class CommandRunner
    {
        readonly WorkQueue queue;
        readonly ClientRegistry clients;
        readonly IEditor editor;
        readonly LinkLimits limits;
        readonly DiagnosisLog log;
        bool ticking;

        public CommandRunner(
            WorkQueue queue,
            ClientRegistry clients,
            IEditor editor,
            LinkLimits limits,
            DiagnosisLog log
        )
        {
            this.queue = queue;
            this.clients = clients;
            this.editor = editor;
            this.limits = limits;
            this.log = log;
        }

        public void Tick()
        {
            // A command may run the Editor's loop, which would call this again.
            if (ticking)
                return;
            ticking = true;
            try
            {
                clients.Tick(Observe(thorough: clients.HasProbes));
                if (queue.HasWork)
                    RunWork();
            }
            finally
            {
                ticking = false;
            }
        }

        /// <summary>Ends this domain's jobs, and returns the ledger and the jobs that go on in the next.</summary>
        public byte[] Save()
        {
            var resumable = new List<WorkItem>();
            foreach (var work in queue.Running())
            {
                if (work.Job is { } job)
                {
                    work.SavedJob = null;
                    if (work.Command.CanResume)
                        Guard(work, () => work.SavedJob = job.Save());
                    Release(work);
                }
                if (work.SavedJob != null)
                    resumable.Add(work);
            }
            return queue.Save(resumable);
        }

        /// <summary>Never throws, since that would lose a reply or the announcement of a reload.</summary>
        public EditorState? Observe(bool thorough)
        {
            try
            {
                return editor.Observe(thorough);
            }
            catch (Exception error)
            {
                log.Fault("state", "", error);
                return null;
            }
        }

        void RunWork()
        {
            foreach (var work in queue.Running())
            {
                if (queue.KeepRunning(work))
                    Step(work);
                else
                    Release(work);
            }
            var stopAt = Clock.Now + limits.TickBudget;
            while (queue.StartNext(editor.ChangesMayRun) is { } work)
            {
                Log(work, "started", line => line.Add("changeId", work.ChangeId ?? ""));
                Step(work);
                if (Clock.Now >= stopAt)
                    break;
            }
        }

        void Step(WorkItem work)
        {
            clients.EnterCommand(work.Command.Name);
            var entered = new Stack<ICommandHook>();
            var reply = Attempt(work, entered);
            foreach (var hook in entered)
                Guard(work, () => hook.Leave(work, reply));
            clients.LeaveCommand(Observe(thorough: reply != null && work.Command.IsChange));
            if (reply == null)
            {
                if (work.Job is { } job && job.Progress != work.Progress)
                    queue.Report(work, job.Progress);
                return;
            }
            Release(work);
            queue.Finish(work, reply);
            Log(work, "finished", line =>
                line.Add("outcome", reply.Failure?.Code ?? "ok").Add("ms", Clock.Now - work.StartedAt)
            );
        }

        Reply? Attempt(WorkItem work, Stack<ICommandHook> entered)
        {
            try
            {
                foreach (var hook in queue.Hooks)
                {
                    entered.Push(hook);
                    hook.Enter(work, isFirst: work.Job == null && work.SavedJob == null);
                }
                work.Job ??= work.Command.Start(work.Request, work.SavedJob);
                work.Job.CancelRequested = work.CancelRequested;
                return work.Job.Step();
            }
            catch (CommandException refusal)
            {
                return refusal.Reply;
            }
            catch (Exception error)
            {
                log.Fault(work.Command.Name, work.Request.CorrelationId, error);
                var cause = (error as TargetInvocationException)?.InnerException ?? error;
                return Codes.Fail(Codes.EditorError, Text.Cut($"{cause.GetType().Name}: {cause.Message}", 4096));
            }
        }

        void Release(WorkItem work)
        {
            var job = work.Job;
            work.Job = null;
            if (job != null)
                Guard(work, job.Release);
        }

        void Guard(WorkItem work, Action action)
        {
            try
            {
                action();
            }
            catch (Exception error)
            {
                log.Fault(work.Command.Name, work.Request.CorrelationId, error);
            }
        }

        void Log(WorkItem work, string message, Action<Json> addContext)
        {
            var level = work.Command.IsChange ? LogLevel.Info : LogLevel.Debug;
            log.Write(level, work.Command.Name, work.Request.CorrelationId, message, addContext);
        }
    }
}
