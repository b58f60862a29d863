#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using Sceneward.Compat;

namespace Sceneward.Commands
{
    /// <summary>
    /// Holds the continuations of a snippet or custom tool until its job's next step. In Unity's own context they would
    /// run outside the command, so their edits would miss our Undo group and their file writes would go unrecorded.
    /// </summary>
    internal sealed class StepSynchronizationContext : SynchronizationContext
    {
        readonly SynchronizationContext unityContext = Current ?? new SynchronizationContext();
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
                    unityContext.Post(callback, state);
            }
            EditorLoop.Wake();
        }

        public override void Send(SendOrPostCallback callback, object? state) => unityContext.Send(callback, state);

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

        /// <summary>Continuations posted meanwhile wait for the next tick, so a loop of awaits can't freeze the Editor.</summary>
        public void RunPosted()
        {
            foreach (var (callback, state) in Take())
                callback(state);
        }

        /// <param name="drop">True to drop later continuations, false to pass them to Unity's context.</param>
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
