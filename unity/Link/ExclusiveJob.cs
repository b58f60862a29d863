#nullable enable
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>
    /// A job that blocks all other changes while it runs. For example, an edit during a test run would be lost with the
    /// runner's scene. After a reload, jobs resume before anything new starts, so the block has no gap.
    /// </summary>
    internal abstract class ExclusiveJob : Job
    {
        static ExclusiveJob? running;

        /// <summary>What the job does, as the end of the sentence "The Editor is ...".</summary>
        protected abstract string Activity { get; }

        public sealed override Reply? Step()
        {
            running = this;
            return Advance();
        }

        public override void Release() => running = null;

        public static void RefuseIfRunning()
        {
            if (running != null)
                throw new CommandException(
                    Codes.ProjectBusy,
                    $"The Editor is {running.Activity}. Nothing was changed."
                );
        }

        protected abstract Reply? Advance();

        public sealed class Guard : ICommandHook
        {
            public void Enter(WorkItem work, bool isFirst)
            {
                if (isFirst && work.Command.IsChange && !work.Command.Declared.RunsBesideExclusiveJob)
                    RefuseIfRunning();
            }

            public void Leave(WorkItem work, Reply? reply) { }
        }
    }
}
