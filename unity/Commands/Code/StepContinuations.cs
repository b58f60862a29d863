#nullable enable
using System;
using System.Threading;
using Sceneward.Compat;

namespace Sceneward.Commands
{
    /// <summary>
    /// Holds the continuations of a snippet or custom tool until its job's next step. In Unity's own context they would
    /// run outside the command, so their edits would miss our Undo group and their file writes would go unrecorded.
    /// </summary>
    internal sealed class StepContinuations
    {
        readonly SecondUnityContext? second;

        /// <param name="awaits">Code that doesn't await runs in Unity's own context, as it would from a menu.</param>
        public StepContinuations(bool awaits) => second = awaits ? new SecondUnityContext() : null;

        public bool HasWork => second?.HasWork == true;

        public void Run(Action action)
        {
            var outer = SynchronizationContext.Current;
            SynchronizationContext.SetSynchronizationContext(second?.Context ?? outer);
            try
            {
                action();
            }
            finally
            {
                SynchronizationContext.SetSynchronizationContext(outer);
            }
        }

        /// <summary>Continuations posted meanwhile wait for the next tick, so a loop of awaits can't freeze the Editor.</summary>
        public void RunPosted() => second?.RunPosted();

        /// <param name="drop">True to drop later continuations, false to pass them to Unity's context.</param>
        public void End(bool drop) => second?.End(drop);
    }
}
