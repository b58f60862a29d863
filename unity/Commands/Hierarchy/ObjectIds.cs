#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>
    /// Gives GameObjects their ids and finds them again. An object with a place in a file has the id that files give
    /// it. Every object also answers to a run id, made from its instance id, which is all that the others have.
    /// </summary>
    internal sealed class ObjectIds
    {
        const string CreatedKey = "CreatedIds";
        const int MaxCreated = 4096;

        readonly string runId;
        readonly StrippedIds stripped = new();

        // The GameObjects of each scene that was searched, by id and by run id. Any entry may be out of date.
        readonly Dictionary<Scene, Dictionary<string, List<GameObject>>> indexes = new();
        Queue<string>? created;

        public ObjectIds(string runId) => this.runId = runId;

        // Each is "id=run id". Unity may give a new object another file id when its scene is saved.
        Queue<string> Created =>
            created ??= new Queue<string>(
                Session.Get(CreatedKey).Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries)
            );

        public string[] Of(SceneScope scope, Object[] objects)
        {
            if (scope.Copy != null)
                return Array.ConvertAll(objects, one => OfCopy(scope, one));
            var global = new GlobalObjectId[objects.Length];
            var guid = scope.Guid;
            if (guid != "" || scope.IsDontDestroyOnLoad)
                GlobalObjectId.GetGlobalObjectIdsSlow(objects, global);
            // In play mode an instance's two numbers come folded into one (uninomicon.com/globalobjectid).
            var isRunning = scope.Stage == null && EditorApplication.isPlaying;
            var needsInstanceId = scope.Stage == null && !isRunning && scope.Scene.isDirty;
            var ids = new string[objects.Length];
            for (var index = 0; index < ids.Length; index++)
            {
                var id = global[index];
                var file = scope.IsDontDestroyOnLoad ? id.assetGUID.ToString() : guid;
                var isUsable =
                    id.targetObjectId != 0
                    && file.Any(digit => digit != '0')
                    // An instance that has no file id yet would share its source's numbers with every other such.
                    && !(
                        needsInstanceId
                        && id.targetPrefabId == 0
                        && PrefabUtility.IsPartOfPrefabInstance(objects[index])
                    );
                var key = ObjectNames.Key(id.targetObjectId, id.targetPrefabId);
                ids[index] = isUsable
                    ? ObjectNames.Id(file, isRunning ? stripped.KeyOf(file, key) : key)
                    : RunIdOf(objects[index]);
            }
            return ids;
        }

        public string Of(SceneScope scope, Object target) => Of(scope, new[] { target })[0];

        /// <summary>The id of a new object, which goes on finding it whatever a save makes of its file id.</summary>
        public string OfCreated(SceneScope scope, Object target)
        {
            var id = Of(scope, target);
            if (scope.Copy == null && id != RunIdOf(target))
                Created.Enqueue($"{id}={RunIdOf(target)}");
            if (created?.Count > MaxCreated)
                created.Dequeue();
            if (target is GameObject owner && indexes.TryGetValue(scope.Scene, out var index))
                Add(index, id, owner);
            return id;
        }

        public void Save()
        {
            if (created != null)
                Session.Set(CreatedKey, string.Join(" ", created));
        }

        /// <param name="scene">As in ListScenesRequest. When it is empty an id is looked for in all that is open.</param>
        public (SceneScope Scope, Object Object) Find(ObjectRef reference, string scene, PathIndex? paths = null) =>
            Find(reference, scene, SceneScope.Select(scene), paths);

        /// <summary>A GameObject by its id or path, or a component by its id.</summary>
        public (SceneScope Scope, Object Object) Find(
            ObjectRef reference,
            string scene,
            List<SceneScope> scopes,
            PathIndex? paths = null
        )
        {
            if (reference.IsTop && scopes.FirstOrDefault()?.PrefabRoot is { } root)
                return (scopes[0], root);
            var id = reference.Id;
            var matches = id == "" ? new() : WithId(id, scene == "" ? SceneScope.All() : scopes);
            var sharesId = matches.Count > 1;
            if (matches.Count == 0 && reference.Path != "")
                matches = (paths ?? new PathIndex()).Find(reference.Path, scopes);
            if (matches.Count > 1)
            {
                string Candidate((SceneScope Scope, GameObject Object) one) =>
                    $"#{(sharesId ? RunIdOf(one.Object) : Of(one.Scope, one.Object))} {one.Scope.PathOf(one.Object)}";
                throw Refuse(Codes.Ambiguous, SeveralObjects, ("count", $"{matches.Count}"), ("name", reference.Text))
                    .Offering(matches.Select(Candidate));
            }
            foreach (var (scope, owner) in matches)
                if ((reference.ComponentId == "" ? owner : ComponentOf(scope, owner, reference.ComponentId)) is { } one)
                    return (scope, one);
            throw reference.Path == "" || HasPrefix(id, runId) || scopes.Any(scope => HasPrefix(id, scope.Guid))
                ? Refuse(Codes.StaleId, IdIsGone, ("id", reference.Text))
                : Refuse(Codes.ObjectNotFound, NoSuchObject, ("name", reference.Text), ("scene", scene));
        }

        // The objects of a prefab's copy have the ids of the asset's objects in the same positions.
        static string OfCopy(SceneScope scope, Object target)
        {
            Transform InAsset(Transform copy) =>
                copy.parent == null
                    ? AssetDatabase.LoadAssetAtPath<GameObject>(scope.Path).transform
                    : InAsset(copy.parent).GetChild(copy.GetSiblingIndex());
            var owner = References.OwnerOf(target)!;
            var position = References.WithComponents(owner).IndexOf(target);
            var twin = References.WithComponents(InAsset(owner.transform).gameObject)[position];
            return ObjectNames.Id(scope.Guid, ObjectNames.Key(unchecked((ulong)References.FileIdOf(twin)), 0));
        }

        Object? ComponentOf(SceneScope scope, GameObject owner, string part) =>
            SceneScope
                .ComponentsOf(owner)
                .FirstOrDefault(one =>
                    one != null
                    && RunIdOf(one) is var own
                    && Created
                        .Where(pair => pair.EndsWith(own, StringComparison.Ordinal))
                        .Select(pair => pair.Split('=')[0])
                        .Concat(new[] { own, Of(scope, one) })
                        .Any(id => ObjectNames.PartOf(id) == part)
                );

        static bool HasPrefix(string id, string guid) =>
            id.StartsWith(ObjectNames.IdPrefix(guid), StringComparison.Ordinal);

        // One hit that still has the id is the answer. Anything else is settled by going through the scenes again.
        List<(SceneScope Scope, GameObject Object)> WithId(string id, List<SceneScope> scopes)
        {
            var ids = Created
                .Where(pair => pair.StartsWith(id, StringComparison.Ordinal))
                .Select(pair => pair.Substring(id.Length + 1))
                .Append(id)
                .ToList();
            var isRunId = ids.Exists(one => HasPrefix(one, runId));
            var homes = scopes.FindAll(scope => isRunId || scope.IsDontDestroyOnLoad || HasPrefix(id, scope.Guid));
            List<(SceneScope, GameObject)> Indexed() =>
                (
                    from scope in homes
                    from one in ids
                    from target in indexes[scope.Scene].GetValueOrDefault(one) ?? Enumerable.Empty<GameObject>()
                    where scope.Contains(target) && (RunIdOf(target) == one || Of(scope, target) == one)
                    select (scope, target)
                )
                    .Distinct()
                    .ToList();

            if (homes.TrueForAll(scope => indexes.ContainsKey(scope.Scene)) && Indexed() is { Count: 1 } hit)
                return hit;
            foreach (var closed in indexes.Keys.Where(scene => !scene.IsValid()).ToList())
                indexes.Remove(closed);
            homes.ForEach(Index);
            return Indexed();
        }

        void Index(SceneScope scope)
        {
            var objects = scope.Objects().Select(one => one.Object).ToArray();
            var ids = Of(scope, objects);
            var index = indexes[scope.Scene] = new(2 * objects.Length);
            for (var at = 0; at < objects.Length; at++)
                Add(index, ids[at], objects[at]);
        }

        void Add(Dictionary<string, List<GameObject>> index, string id, GameObject target)
        {
            foreach (var key in new[] { id, RunIdOf(target) })
            {
                if (!index.TryGetValue(key, out var having))
                    index[key] = having = new List<GameObject>(1);
                having.Add(target);
            }
        }

        string RunIdOf(Object target) => ObjectNames.Id(runId, InstanceIds.Of(target));
    }
}
