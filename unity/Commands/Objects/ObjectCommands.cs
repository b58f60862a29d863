#nullable enable
using Sceneward.Link;

namespace Sceneward.Commands
{
    internal static class ObjectCommands
    {
        public static void Register(CommandTable table, Services services) { }
    }
}
