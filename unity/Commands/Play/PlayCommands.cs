#nullable enable
using Sceneward.Link;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Commands
{
    internal static class PlayCommands
    {
        public static void Register(CommandTable table, Services services)
        {
            table.ChangeJob(
                Key.SetPlayMode,
                "play",
                request => new PlayModeJob(services, request.SetPlayMode!),
                saved => new PlayModeJob(services, saved)
            );
        }
    }
}
