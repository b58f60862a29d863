#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using Key = Sceneward.Protocol.Request.CommandOneofCase;
using Planned = Sceneward.Protocol.ListUnsavedRequest.PlannedOneofCase;

namespace Sceneward.Commands
{
    internal static class SceneCommands
    {
        const string Feature = "scene";

        public static void Register(CommandTable table, Services services)
        {
            table.Change(Key.NewScene, Feature, r => new Reply
            {
                NewScene = new() { Outcome = SceneChange.Of(r.NewScene!).Make() },
            });
            table.Change(Key.OpenScene, Feature, r => new Reply
            {
                OpenScene = new() { Outcome = SceneChange.Of(r.OpenScene!).Make() },
            });
            table.Change(Key.CloseScene, Feature, r => new Reply
            {
                CloseScene = new() { Outcome = SceneChange.Of(r.CloseScene!).Make() },
            });
            table.Change(Key.SetActiveScene, Feature, r => new Reply
            {
                SetActiveScene = new() { Outcome = SceneChange.Of(r.SetActiveScene!).Make() },
            });
            table.Change(Key.SaveScene, Feature, r => new Reply
            {
                SaveScene = new() { Outcome = SceneChange.Of(r.SaveScene!).Make() },
            });
            table.Change(Key.RestoreScenes, Feature, r => new Reply
            {
                RestoreScenes = RestoreScenes.Run(r.RestoreScenes!),
            });
            table.Read(Key.ListUnsaved, Feature, r => new Reply { ListUnsaved = List(r.ListUnsaved!) });
        }

        static ListUnsavedReply List(ListUnsavedRequest request)
        {
            var planned = request.PlannedCase switch
            {
                Planned.NewScene => SceneChange.Of(request.NewScene!),
                Planned.OpenScene => SceneChange.Of(request.OpenScene!),
                Planned.CloseScene => SceneChange.Of(request.CloseScene!),
                Planned.SetActiveScene => SceneChange.Of(request.SetActiveScene!),
                Planned.SaveScene => SceneChange.Of(request.SaveScene!),
                _ => null,
            };
            var reply = new ListUnsavedReply { Playing = EditorApplication.isPlaying, Planned = planned?.Preview() };
            reply.Open.AddRange(SceneSetups.Current());
            reply.Held.AddRange(OutsideWrites.Held(request.Paths));
            return reply;
        }
    }
}
