#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Commands
{
    internal static class FileCommands
    {
        const string Feature = "assets";

        public static void Register(CommandTable table, Services services)
        {
            // The recorder first, since the others note effects as they are left.
            table.Hooks.Add(new FileRecorder(services.Identity.ProjectRoot));
            table.Hooks.Add(new Authorship());
            table.Hooks.Add(new SceneSetups());

            var writes = new OutsideWrites(services.Editor);
            table.Change(Key.PrepareWrites, Feature, r => new Reply
            {
                PrepareWrites = writes.Prepare(r.PrepareWrites!),
            });
            table.Change(Key.FinishWrites, Feature, r => new Reply { FinishWrites = writes.Finish(r.FinishWrites!) });
            table.Change(Key.CreateAsset, Feature, r => new Reply { CreateAsset = CreateAsset.Run(r.CreateAsset!) });
            table.Change(Key.ImportAssets, Feature, r => new Reply { ImportAssets = writes.Import(r.ImportAssets!) });
        }
    }
}
