#nullable enable
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>Sees each step of every command. Main thread only.</summary>
    internal interface ICommandHook
    {
        /// <param name="isFirst">The command has not begun, so a CommandException from here refuses it.</param>
        void Enter(Work work, bool isFirst);

        /// <param name="reply">Null while the command goes on. It is sent after this returns.</param>
        void Leave(Work work, Reply? reply);
    }
}
