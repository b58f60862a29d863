#nullable enable
using Sceneward.Commands;
using Sceneward.Link;

namespace Sceneward.Window
{
    internal static class WindowSetup
    {
        public static void Register(CommandTable table, Services services) { }
    }
}
