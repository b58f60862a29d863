#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Commands
{
    internal static class ListScenes
    {
        const int LayerCount = 32;

        [Command(nameof(Request.ListScenes), "scene", CommandKind.Read)]
        static ListScenesReply Run(ListScenesRequest request)
        {
            var reply = new ListScenesReply();
            reply.Layers.AddRange(Enumerable.Range(0, LayerCount).Select(LayerMask.LayerToName));
            var selected = new HashSet<GameObject>(Selection.gameObjects);
            var typeIndexes = new Dictionary<Type, uint>();

            uint IndexOf(Component component)
            {
                // A missing script is a null component.
                var type = component == null ? typeof(void) : component.GetType();
                if (typeIndexes.TryGetValue(type, out var index))
                    return index;
                reply.ComponentTypes.Add(component == null ? "" : type.Name);
                reply.ComponentLineages.Add(component == null ? "" : LineageOf(type));
                return typeIndexes[type] = (uint)typeIndexes.Count;
            }

            foreach (var scope in SceneScope.Select(request.Scene))
            {
                var listed = new ListedScene
                {
                    Path = scope.Path,
                    Name = scope.Name,
                    Dirty = scope.Scene.isDirty,
                };
                var objects = scope.Objects();
                var objectIds = EditorServices.Ids.Of(scope, objects.Select(one => one.Object).ToArray());
                foreach (var (target, depth) in objects)
                {
                    var item = new ListedObject
                    {
                        Id = objectIds[listed.Objects.Count],
                        Name = target.name,
                        Depth = (uint)depth,
                        Active = target.activeSelf,
                        Tag = target.tag,
                        Layer = (uint)target.layer,
                        Prefab = SourceOf(target),
                        Selected = selected.Contains(target),
                    };
                    item.Components.AddRange(SceneScope.ComponentsOf(target).Select(IndexOf));
                    listed.Objects.Add(item);
                }
                reply.Scenes.Add(listed);
            }
            return reply;
        }

        static string LineageOf(Type type)
        {
            var types = new List<Type>();
            for (Type? next = type; next != null && next != typeof(object); next = next.BaseType)
                types.Add(next);
            // A generic type's name goes on with its arguments, after a backtick.
            return string.Join(" ", types.Concat(type.GetInterfaces()).Select(one => one.ToString().Split('`')[0]));
        }

        /// <summary>The path of the prefab of which this is an instance's root, or else empty.</summary>
        public static string SourceOf(GameObject target) =>
            PrefabUtility.IsAnyPrefabInstanceRoot(target)
                ? PrefabUtility.GetPrefabAssetPathOfNearestInstanceRoot(target) ?? ""
                : "";
    }
}
