#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>
    /// A job beside which no other change may start: an edit made during a test run would land in the runner's scene,
    /// and go with it. After a reload, jobs are stepped before anything new starts, so there is no gap.
    /// </summary>
    internal abstract class SoleJob : Job
    {
        static SoleJob? running;

        /// <summary>Completes "The Editor is".</summary>
        protected abstract string Doing { get; }

        public sealed override Reply? Step()
        {
            running = this;
            return Advance();
        }

        public sealed override void Release() => running = null;

        protected abstract Reply? Advance();

        public sealed class Guard : ICommandHook
        {
            public void Enter(Work work, bool isFirst)
            {
                var isHarmless =
                    work.Request.ClearConsole != null || work.Request.SetPlayMode?.Wanted == PlayState.Editing;
                if (isFirst && work.Command.IsChange && running != null && !isHarmless)
                    throw new CommandException(
                        Codes.ProjectBusy,
                        $"The Editor is {running.Doing}. Nothing was changed."
                    );
            }

            public void Leave(Work work, Reply? reply) { }
        }
    }
}
