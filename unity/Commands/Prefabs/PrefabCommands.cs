#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using Key = Sceneward.Protocol.Request.CommandOneofCase;
using Kind = Sceneward.Protocol.SceneEdit.KindOneofCase;

namespace Sceneward.Commands
{
    internal static class PrefabCommands
    {
        const string Feature = "prefabs";

        public static void Register(CommandTable table, Services services)
        {
            var (ids, keys) = (services.Ids, ObjectKeys.For(services.Identity));
            table.Change(Key.CreatePrefab, Feature, r => new Reply
            {
                CreatePrefab = EditRunner.Run(r.CreatePrefab!, ids, keys, Kind.CreatePrefab),
            });
            table.Change(Key.ApplyOverrides, Feature, r => new Reply
            {
                ApplyOverrides = EditRunner.Run(r.ApplyOverrides!, ids, keys, Kind.ApplyOverrides),
            });
            table.Read(Key.ListOverrides, Feature, r => new Reply
            {
                ListOverrides = Overrides.List(r.ListOverrides!, ids),
            });
            table.Change(Key.OpenPrefab, Feature, r => new Reply { OpenPrefab = PrefabMode.Open(r.OpenPrefab!, ids) });
            table.Change(Key.ClosePrefab, Feature, r => new Reply { ClosePrefab = PrefabMode.Close(r.ClosePrefab!) });
        }
    }
}
