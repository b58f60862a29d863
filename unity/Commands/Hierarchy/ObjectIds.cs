#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using UnityEditor;
using UnityEngine;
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
        const int MaxCandidates = 50;

        readonly string runId;
        Queue<string>? created;

        public ObjectIds(string runId) => this.runId = runId;

        // Each is "id=run id". Unity may give a new object another file id when its scene is saved.
        Queue<string> Created =>
            created ??= new Queue<string>(
                Session.Get(CreatedKey).Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries)
            );

        public string[] Of(SceneScope scope, Object[] objects)
        {
            var global = new GlobalObjectId[objects.Length];
            var guid = scope.Guid;
            if (guid != "" || scope.IsDontDestroyOnLoad)
                GlobalObjectId.GetGlobalObjectIdsSlow(objects, global);
            // In play mode an instance's two numbers come folded into one (uninomicon.com/globalobjectid).
            var needsInstanceId = scope.Stage == null && !EditorApplication.isPlaying && scope.Scene.isDirty;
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
                ids[index] = isUsable
                    ? ObjectNames.Id(file, ObjectNames.Key(id.targetObjectId, id.targetPrefabId))
                    : RunIdOf(objects[index]);
            }
            return ids;
        }

        public string Of(SceneScope scope, Object target) => Of(scope, new[] { target })[0];

        /// <summary>The id of a new object, which goes on finding it whatever a save makes of its file id.</summary>
        public string OfCreated(SceneScope scope, Object target)
        {
            var id = Of(scope, target);
            if (id != RunIdOf(target))
                Created.Enqueue($"{id}={RunIdOf(target)}");
            if (created?.Count > MaxCreated)
                created.Dequeue();
            return id;
        }

        public void Save()
        {
            if (created != null)
                Session.Set(CreatedKey, string.Join(" ", created));
        }

        /// <param name="reference">An id or a hierarchy path.</param>
        /// <param name="scene">As in ListScenesRequest. When it is empty an id is looked for in all that is open.</param>
        public (SceneScope Scope, GameObject Object) Find(string reference, string scene)
        {
            var scopes = SceneScope.Select(scene);
            var id = ObjectNames.AsId(reference);
            var isSurelyId = id != null && id != reference;
            var matches = id == null ? new() : WithId(id, scene == "" ? SceneScope.All() : scopes);
            var sharesId = matches.Count > 1;
            if (matches.Count == 0 && !isSurelyId)
                matches = AtPath(reference, scopes);

            if (matches.Count == 1)
                return matches[0];
            if (matches.Count > 1)
                throw new CommandException(
                    Codes.Ambiguous,
                    $"{matches.Count} objects match \"{reference}\".",
                    matches
                        .Take(MaxCandidates)
                        .Select(one =>
                            $"#{(sharesId ? RunIdOf(one.Object) : Of(one.Scope, one.Object))} {one.Scope.PathOf(one.Object)}"
                        )
                );
            var where = scene == "" ? "what is open" : scene;
            if (isSurelyId || (id != null && (HasPrefix(id, runId) || scopes.Any(scope => HasPrefix(id, scope.Guid)))))
                throw new CommandException(Codes.StaleId, $"No object in {where} has the id #{id} any more.");
            throw new CommandException(Codes.ObjectNotFound, $"No object in {where} matches \"{reference}\".");
        }

        /// <summary>The component of this GameObject whose id ends so, if it still has it.</summary>
        public Component? ComponentOf(SceneScope scope, GameObject owner, string part) =>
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

        static List<(SceneScope Scope, GameObject Object)> AtPath(string wanted, List<SceneScope> scopes)
        {
            var all = new List<(SceneScope Scope, GameObject Object, string Path)>();
            var ancestors = new List<string>();
            foreach (var scope in scopes)
            {
                foreach (var (target, depth) in scope.Objects())
                {
                    ancestors.RemoveRange(depth, ancestors.Count - depth);
                    ancestors.Add(depth == 0 ? target.name : $"{ancestors[depth - 1]}/{target.name}");
                    all.Add((scope, target, ancestors[depth]));
                }
            }
            return ObjectNames.MatchPath(wanted, all, one => one.Path).ConvertAll(one => (one.Scope, one.Object));
        }

        List<(SceneScope Scope, GameObject Object)> WithId(string id, List<SceneScope> scopes)
        {
            var matches = new List<(SceneScope, GameObject)>();
            foreach (var scope in scopes.Where(scope => scope.IsDontDestroyOnLoad || HasPrefix(id, scope.Guid)))
            {
                var objects = scope.Objects().Select(one => one.Object).ToArray();
                var ids = Of(scope, objects);
                matches.AddRange(objects.Where((_, index) => ids[index] == id).Select(target => (scope, target)));
            }
            var aliases = Created
                .Where(pair => pair.StartsWith(id, StringComparison.Ordinal))
                .Select(pair => pair.Substring(id.Length + 1))
                .ToList();
            if (HasPrefix(id, runId))
                aliases.Add(id);
            if (aliases.Count > 0)
                foreach (var scope in scopes)
                    matches.AddRange(
                        scope
                            .Objects()
                            .Where(one => aliases.Contains(RunIdOf(one.Object)))
                            .Select(one => (scope, one.Object))
                    );
            return matches.Distinct().ToList();
        }

        string RunIdOf(Object target) => ObjectNames.Id(runId, InstanceIds.Of(target));
    }
}
