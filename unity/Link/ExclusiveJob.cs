#nullable enable
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>
    /// A job beside which no other change may start: an edit made during a test run would land in the runner's scene,
    /// and go with it. After a reload, jobs are stepped before anything new starts, so there is no gap.
    /// </summary>
    internal abstract class ExclusiveJob : Job
    {
        static ExclusiveJob? running;

        /// <summary>What the job does, as the end of the sentence "The Editor is ...".</summary>
        protected abstract string Doing { get; }

        public sealed override Reply? Step()
        {
            running = this;
            return Advance();
        }

        public sealed override void Release() => running = null;

        public static void RefuseIfRunning()
        {
            if (running != null)
                throw new CommandException(Codes.ProjectBusy, $"The Editor is {running.Doing}. Nothing was changed.");
        }

        protected abstract Reply? Advance();

        public sealed class Guard : ICommandHook
        {
            public void Enter(Work work, bool isFirst)
            {
                if (isFirst && work.Command.IsChange && !work.Command.Declared.RunsBesideExclusiveJob)
                    RefuseIfRunning();
            }

            public void Leave(Work work, Reply? reply) { }
        }
    }
}
