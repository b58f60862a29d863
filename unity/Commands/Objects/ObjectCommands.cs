#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Commands
{
    internal static class ObjectCommands
    {
        public static void Register(CommandTable table, Services services)
        {
            var (ids, keys) = (services.Ids, ObjectKeys.For(services.Identity));
            table.Change(Key.EditObjects, "scene", r => new Reply
            {
                EditObjects = EditRunner.Run(r.EditObjects!, ids, keys),
            });
            table.Read(Key.PreviewEdits, "scene", r => new Reply
            {
                PreviewEdits = EditRunner.Preview(r.PreviewEdits!.Edit ?? new SceneEdit(), ids),
            });
            table.Change(Key.RevertEdits, "scene", r => new Reply
            {
                RevertEdits = Reverter.Run(r.RevertEdits!, keys, isPreview: false),
            });
            table.Read(Key.PreviewReverts, "scene", r => new Reply
            {
                PreviewReverts = Reverter.Run(r.PreviewReverts!, keys, isPreview: true),
            });
        }
    }
}
