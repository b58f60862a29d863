#nullable enable
using Sceneward.Link;

namespace Sceneward.Commands
{
    internal static class FileCommands
    {
        public static void Register(CommandTable table, Services services)
        {
            table.Hooks.Add(new FileRecorder(services.Identity.ProjectRoot));
            table.Hooks.Add(new Authorship());
        }
    }
}
