#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>The scenes as they are or, in a preview, as they would be after the inverses that came before.</summary>
    internal sealed class SceneModel
    {
        static readonly SHA256 sha = SHA256.Create();

        readonly Dictionary<Object, Dictionary<string, Leaf>> written = new();
        readonly Dictionary<GameObject, (GameObject? Parent, string Scene, int Index)> moved = new();

        public HashSet<Object> Destroyed { get; } = new();

        public Dictionary<string, Leaf> LeavesOf(Object target, ICollection<string>? fields = null) =>
            written.TryGetValue(target, out var leaves)
                ? leaves
                : Leaves.Of(target, fields).ToDictionary(one => one.Path, one => one.Leaf);

        public (GameObject? Parent, string Scene, int Index) PlaceOf(GameObject target) =>
            moved.TryGetValue(target, out var place)
                ? place
                : (MoveObject.ParentOf(target), target.scene.path ?? "", target.transform.GetSiblingIndex());

        public void Write(Object target, IEnumerable<string> removed, IEnumerable<(string Path, Leaf Leaf)> added)
        {
            var leaves = written[target] = LeavesOf(target);
            foreach (var path in removed)
                leaves.Remove(path);
            foreach (var (path, leaf) in added)
                leaves[path] = leaf;
        }

        public void Move(GameObject target, GameObject? parent, string scene, int index) =>
            moved[target] = (parent, scene, index);

        /// <summary>The object and, for a GameObject, its components and all below it.</summary>
        public IEnumerable<Object> Tree(Object top)
        {
            var pending = new Stack<Object>(new[] { top });
            while (pending.Count > 0)
            {
                var next = pending.Pop();
                yield return next;
                if (next is not GameObject owner)
                    continue;
                var transform = owner.transform;
                var children = Enumerable
                    .Range(0, transform.childCount)
                    .Select(index => transform.GetChild(index).gameObject)
                    .Where(child => !moved.ContainsKey(child) && SceneScope.IsSaved(child))
                    .Concat(moved.Where(one => one.Value.Parent == owner).Select(one => one.Key));
                foreach (var part in References.WithComponents(owner).Skip(1).Concat(children))
                    if (!Destroyed.Contains(part))
                        pending.Push(part);
            }
        }

        /// <summary>Changes when the object or anything below it does, and not by a save, a reload or a restart.</summary>
        public string Fingerprint(Object top)
        {
            var parts = Tree(top)
                .Select(part =>
                    LeavesOf(part)
                        // Unity adjusts the hint by itself.
                        .Where(one => !one.Key.StartsWith("m_LocalEulerAnglesHint", StringComparison.Ordinal))
                        .Select(one => $"{one.Key}={one.Value.Text}{Identify(one.Value.Target)}")
                        .OrderBy(line => line, StringComparer.Ordinal)
                        .Prepend($"{part.GetType().FullName} in {(part == top ? "" : Identify(HolderOf(part)))}")
                )
                .Select(lines => string.Join("\n", lines))
                .OrderBy(text => text, StringComparer.Ordinal);
            return Convert.ToBase64String(sha.ComputeHash(Encoding.UTF8.GetBytes(string.Join("\n\n", parts))), 0, 12);
        }

        public GameObject? HolderOf(Object part) =>
            part is GameObject whole ? PlaceOf(whole).Parent : References.OwnerOf(part);

        string Identify(Object? target)
        {
            if (target == null || Destroyed.Contains(target))
                return "";
            if (EditorUtility.IsPersistent(target))
                return AssetDatabase.AssetPathToGUID(AssetDatabase.GetAssetPath(target)) + References.FileIdOf(target);
            var owner = References.OwnerOf(target);
            var name =
                owner != null && written.TryGetValue(owner, out var leaves) ? leaves["m_Name"].Text : target.name;
            return $"{target.GetType().Name} {name}";
        }
    }
}
