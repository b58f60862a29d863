#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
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
            table.Read(Key.Screenshot, "play", r => new Reply
            {
                Screenshot = Screenshot.Take(r.Screenshot!, services.Ids),
            });
            table.Read(Key.ListMenuItems, "menu", r => new Reply { ListMenuItems = Menus.List(r.ListMenuItems!) });
            table.Change(Key.ExecuteMenuItem, "menu", r => new Reply
            {
                ExecuteMenuItem = Menus.Execute(r.ExecuteMenuItem!.Path),
            });
        }
    }
}
