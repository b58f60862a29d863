#nullable enable
using System.Collections.Generic;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    /// <summary>Unity asks in a dialog about a prefab with unsaved changes, so they are settled before it is left.</summary>
    internal static class PrefabMode
    {
        static SceneScope? Current => SceneScope.Open().Find(scope => scope.Stage != null);

        [Command(nameof(Request.OpenPrefab), "prefabs", CommandKind.Edit)]
        static OpenPrefabReply Open(OpenPrefabRequest request)
        {
            var reply = new OpenPrefabReply { Path = AssetDatabase.GetAssetPath(References.LoadPrefab(request.Path)) };
            if (Current?.Path != reply.Path)
            {
                reply.Settled.AddRange(Settle(request.Unsaved));
                PrefabStageUtility.OpenPrefab(reply.Path);
            }
            if (Current is not { } scope || scope.Path != reply.Path)
                throw Refuse(Codes.EditorError, NotDone, ("verb", "open"), ("name", reply.Path));
            reply.Id = EditorServices.Ids.Of(scope, scope.Stage!.prefabContentsRoot);
            return reply;
        }

        [Command(nameof(Request.ClosePrefab), "prefabs", CommandKind.Edit)]
        static ClosePrefabReply Close(ClosePrefabRequest request)
        {
            var reply = new ClosePrefabReply { Path = Current?.Path ?? "" };
            if (reply.Path == "")
                return reply;
            reply.Settled.AddRange(Settle(request.Unsaved));
            StageUtility.GoToMainStage();
            return Current == null
                ? reply
                : throw Refuse(Codes.EditorError, NotDone, ("verb", "close"), ("name", reply.Path));
        }

        static List<string> Settle(string choice) =>
            Current is { } scope ? UnsavedWork.Settle(new[] { scope.Path }, choice) : new List<string>();
    }
}
