#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>Finds GameObjects by their hierarchy paths. Kept for a batch of edits, it spares each a walk of the scene.</summary>
    internal sealed class PathIndex
    {
        readonly Dictionary<Scene, Dictionary<GameObject, string>> scenes = new();

        /// <summary>One hit that still has its path is the answer. Anything else is settled by walking the scenes again.</summary>
        public List<(SceneScope Scope, GameObject Object)> Find(string wanted, List<SceneScope> scopes)
        {
            var isIndexed = scopes.TrueForAll(scope => scenes.ContainsKey(scope.Scene));
            var matches = isIndexed ? Matches(wanted, scopes) : null;
            if (matches?.Count != 1 || !IsCurrent(matches[0].Scope, matches[0].Object))
            {
                foreach (var scope in scopes)
                    Add(scenes[scope.Scene] = new(), scope, null);
                matches = Matches(wanted, scopes);
            }
            return matches;
        }

        /// <summary>Call it when an object may have been made, renamed or moved.</summary>
        public void Update(Object? changed)
        {
            if (changed == null || References.OwnerOf(changed) is not { } owner)
                return;
            if (
                scenes.TryGetValue(owner.scene, out var paths)
                && SceneScope.Of(owner) is var scope
                && !IsCurrent(scope, owner)
            )
                Add(paths, scope, owner);
        }

        public void Clear() => scenes.Clear();

        bool IsCurrent(SceneScope scope, GameObject target) =>
            scope.Contains(target) && scenes[scope.Scene].GetValueOrDefault(target) == scope.PathOf(target);

        List<(SceneScope Scope, GameObject Object)> Matches(string wanted, List<SceneScope> scopes)
        {
            // Whatever matches ends in this.
            var ending = wanted.TrimStart('/');
            var near = scopes.SelectMany(scope =>
                scenes[scope.Scene]
                    .Where(one => one.Value.EndsWith(ending, System.StringComparison.Ordinal))
                    .Select(one => (Scope: scope, Object: one.Key, Path: one.Value))
            );
            return ObjectNames
                .MatchPath(wanted, near.ToList(), one => one.Path)
                .ConvertAll(one => (one.Scope, one.Object));
        }

        static void Add(Dictionary<GameObject, string> paths, SceneScope scope, GameObject? top)
        {
            var ancestors = new List<string>();
            foreach (var (target, depth) in scope.Objects(top))
            {
                ancestors.RemoveRange(depth, ancestors.Count - depth);
                ancestors.Add(
                    depth > 0 ? $"{ancestors[depth - 1]}/{target.name}"
                    : top != null ? scope.PathOf(top)
                    : target.name
                );
                paths[target] = ancestors[depth];
            }
        }
    }
}
