#nullable enable
using System;
using System.Collections.Generic;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>Unity asks in a dialog about a prefab with unsaved changes, so they are settled before it is left.</summary>
    internal static class PrefabMode
    {
        static SceneScope? Current => SceneScope.Open().Find(scope => scope.Stage != null);

        [Command(nameof(Request.OpenPrefab), "prefabs", CommandKind.Edit)]
        static OpenPrefabReply Open(OpenPrefabRequest request)
        {
            var asset = AssetDatabase.LoadAssetAtPath<GameObject>(request.Path);
            if (asset == null || !request.Path.EndsWith(".prefab", StringComparison.OrdinalIgnoreCase))
                throw new CommandException(Codes.AssetNotFound, $"Unity has no prefab at {request.Path}.");
            var reply = new OpenPrefabReply { Path = AssetDatabase.GetAssetPath(asset) };
            if (Current?.Path != reply.Path)
            {
                reply.Settled.AddRange(Settle(request.Unsaved));
                PrefabStageUtility.OpenPrefab(reply.Path);
            }
            if (Current is not { } scope || scope.Path != reply.Path)
                throw new CommandException(Codes.EditorError, $"Unity did not open {reply.Path}.");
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
                : throw new CommandException(Codes.EditorError, "Unity did not leave Prefab Mode.");
        }

        static List<string> Settle(string choice) =>
            Current is { } scope ? UnsavedWork.Settle(new[] { scope.Path }, choice) : new List<string>();
    }
}
