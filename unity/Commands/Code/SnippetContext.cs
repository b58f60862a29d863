#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using Sceneward.Compat;

namespace Sceneward.Commands
{
    /// <summary>
    /// Holds what follows a snippet's awaits until its job's next step. In Unity's own context that code would run
    /// outside the command: in no Undo group of ours, with its files unrecorded.
    /// </summary>
    internal sealed class SnippetContext : SynchronizationContext
    {
        readonly SynchronizationContext unitys = Current ?? new SynchronizationContext();
        readonly Queue<(SendOrPostCallback Callback, object? State)> posted = new();
        bool isOver;
        bool isDropping;

        public bool HasWork
        {
            get
            {
                lock (posted)
                    return posted.Count > 0;
            }
        }

        public override void Post(SendOrPostCallback callback, object? state)
        {
            lock (posted)
            {
                if (!isOver)
                    posted.Enqueue((callback, state));
                else if (!isDropping)
                    unitys.Post(callback, state);
            }
            EditorLoop.Wake();
        }

        public override void Send(SendOrPostCallback callback, object? state) => unitys.Send(callback, state);

        public override SynchronizationContext CreateCopy() => this;

        public void Run(Action action)
        {
            var outer = Current;
            SetSynchronizationContext(this);
            try
            {
                action();
            }
            finally
            {
                SetSynchronizationContext(outer);
            }
        }

        /// <summary>What this posts in turn waits for the next tick, so that a loop of awaits leaves the Editor alive.</summary>
        public void RunPosted()
        {
            foreach (var (callback, state) in Take())
                callback(state);
        }

        /// <param name="drop">Whether what the snippet has left running ends here, or goes on in Unity's context.</param>
        public void End(bool drop)
        {
            lock (posted)
            {
                if (isOver)
                    return;
                (isOver, isDropping) = (true, drop);
                foreach (var (callback, state) in Take())
                    Post(callback, state);
            }
        }

        (SendOrPostCallback, object?)[] Take()
        {
            lock (posted)
            {
                var taken = posted.ToArray();
                posted.Clear();
                return taken;
            }
        }
    }
}
