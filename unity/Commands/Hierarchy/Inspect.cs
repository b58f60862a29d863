#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    internal static class Inspect
    {
        [Command(nameof(Request.Inspect), "scene", CommandKind.Read)]
        static InspectReply Run(InspectRequest request)
        {
            var ids = EditorServices.Ids;

            var reply = new InspectReply();
            var targets = request.TargetCase switch
            {
                InspectRequest.TargetOneofCase.GameObject => InScene(request, ids, reply),
                InspectRequest.TargetOneofCase.Asset => InAsset(request, reply),
                _ => throw new CommandException(Codes.InvalidArgument, "Name a GameObject or an asset to inspect."),
            };
            using var reader = new PropertyReader(request, ids);
            foreach (var target in targets)
            {
                var inspected = new InspectedObject();
                reply.Objects.Add(inspected);
                // A missing script is a null.
                if (target == null)
                    continue;
                inspected.Type = target.GetType().Name;
                inspected.FullType = target.GetType().FullName!;
                inspected.Name = target.name;
                inspected.Added = target is Component && PrefabUtility.IsAddedComponentOverride(target);
                var names = new[] { inspected.Type, inspected.FullType };
                if (
                    request.Type == ""
                    || names.Contains(request.Type, StringComparer.OrdinalIgnoreCase)
                    || target is AssetImporter
                )
                    reader.ReadTop(target, inspected);
            }
            reader.ReadBelow();
            return reply;
        }

        static IEnumerable<Object> InScene(InspectRequest request, ObjectIds ids, InspectReply reply)
        {
            var (scope, target) = ids.Find(request.GameObject, request.Scene);
            reply.Id = ids.Of(scope, target);
            reply.HierarchyPath = scope.PathOf(target);
            reply.File = scope.Path;
            reply.Prefab = ListScenes.SourceOf(target);
            return SceneScope.ComponentsOf(target).Prepend<Object>(target);
        }

        static IEnumerable<Object> InAsset(InspectRequest request, InspectReply reply)
        {
            var path = reply.File = request.Asset;
            var main = AssetDatabase.LoadMainAssetAtPath(path);
            // A scene's objects can't be loaded as assets.
            var isScene = path.EndsWith(".unity", StringComparison.OrdinalIgnoreCase);
            var objects = isScene ? new List<Object>() : AssetDatabase.LoadAllAssetsAtPath(path).ToList();
            if (main != null)
            {
                objects.Remove(main);
                objects.Insert(0, main);
            }
            if (References.NamesImporter(request.Type) && AssetImporter.GetAtPath(path) is { } importer)
                objects.Add(importer);
            return objects.Count > 0
                ? objects
                : throw new CommandException(Codes.AssetNotFound, $"Unity has no asset at {path}.");
        }
    }
}
