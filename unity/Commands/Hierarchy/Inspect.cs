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
            var reply = new InspectReply();
            var targets = References.IsAsset(request.Target!) ? InAsset(request, reply) : InScene(request, reply);
            using var reader = new PropertyReader(request, PropertyValues.Describe);
            foreach (var target in targets)
            {
                var inspected = new InspectedObject();
                reply.Objects.Add(inspected);
                // A missing script is a null.
                if (target == null)
                    continue;
                inspected.Type = target.GetType().Name;
                inspected.Name = target.name;
                inspected.Added = target is Component && PrefabUtility.IsAddedComponentOverride(target);
                var isOfType = string.Equals(inspected.Type, request.Type, StringComparison.OrdinalIgnoreCase);
                if (request.Type == "" || isOfType || target is AssetImporter)
                    reader.ReadTop(target, inspected);
            }
            reader.ReadBelow();
            return reply;
        }

        static IEnumerable<Object> InScene(InspectRequest request, InspectReply reply)
        {
            var (scope, found) = EditorServices.Ids.Find(request.Target!, request.Scene);
            var target = References.OwnerOf(found)!;
            reply.Id = EditorServices.Ids.Of(scope, target);
            reply.HierarchyPath = scope.PathOf(target);
            reply.File = scope.Path;
            reply.Prefab = ListScenes.SourceOf(target);
            return SceneScope.ComponentsOf(target).Prepend<Object>(target);
        }

        static IEnumerable<Object> InAsset(InspectRequest request, InspectReply reply)
        {
            reply.File = request.Target!.IsBuiltIn ? request.Target.Text : request.Target.Asset;
            var objects = References.InAsset(request.Target);
            if (request.WithImporter && AssetImporter.GetAtPath(reply.File) is { } importer)
                objects.Add(importer);
            return objects;
        }
    }
}
