#nullable enable
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>Is called before and after each step of every command. Main thread only.</summary>
    internal interface ICommandHook
    {
        /// <param name="isFirst">The command has not begun, so a CommandException from here refuses it.</param>
        void Enter(WorkItem work, bool isFirst);

        /// <param name="reply">Null while the command goes on. It is sent after this returns.</param>
        void Leave(WorkItem work, Reply? reply);
    }
}
