#nullable enable
using Sceneward.Link;

namespace Sceneward.Commands
{
    internal static class CodeCommands
    {
        public static void Register(CommandTable table, Services services) { }
    }
}
