#nullable enable
using Sceneward.Link;

namespace Sceneward.Commands
{
    internal static class CustomToolCommands
    {
        public static void Register(CommandTable table, Services services) { }
    }
}
