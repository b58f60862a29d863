#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using Planned = Sceneward.Protocol.ListUnsavedRequest.PlannedOneofCase;

namespace Sceneward.Commands
{
    /// <summary>Tells what is open and unsaved, and what a planned scene change would do.</summary>
    internal static class ListUnsaved
    {
        [Command(nameof(Request.ListUnsaved), "scene", CommandKind.Read)]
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
            reply.Held.AddRange(ExternalWrites.Held(request.Paths));
            return reply;
        }
    }
}
