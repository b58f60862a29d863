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

        readonly HashSet<Object> plainAgain = new();
        readonly PipelineData pipelineData = new();

        public HashSet<Object> Destroyed { get; } = new();
        public RectLayouts Layouts { get; } = new();

        /// <summary>Null for anything else, and for a RectTransform that would be a Transform again.</summary>
        public RectTransform? AsRect(Object part) =>
            part is RectTransform rect && !plainAgain.Contains(rect) ? rect : null;

        public void MakePlain(RectTransform rect, IEnumerable<(string Path, Leaf Leaf)> leaves)
        {
            plainAgain.Add(rect);
            written[rect] = leaves.ToDictionary(one => one.Path, one => one.Leaf);
        }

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

        /// <summary>
        /// The object and, for a GameObject, its components and all below it. For a component, the untouched data that a
        /// render pipeline has added for it.
        /// </summary>
        public IEnumerable<Object> Tree(Object top)
        {
            if (top is Component extended)
                foreach (var data in References.WithComponents(extended.gameObject))
                    if (!Destroyed.Contains(data) && PipelineData.Extends(data, extended) && IsUntouchedData(data))
                        yield return data;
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

        /// <summary>The RectTransforms of a tree, in an order that a move there and back doesn't change.</summary>
        public List<RectTransform> RectsIn(Object top) =>
            Tree(top).Select(AsRect).OfType<RectTransform>().OrderBy(Identify, StringComparer.Ordinal).ToList();

        /// <summary>Changes when the object or anything below it does, and not by a save, a reload or a restart.</summary>
        /// <param name="exact">Otherwise it leaves out the layout of RectTransforms, and untouched pipeline data.</param>
        public string Fingerprint(Object top, bool exact = false)
        {
            var parts = Tree(top)
                .Where(part => exact || part == top || !IsUntouchedData(part))
                .Select(part =>
                    LeavesOf(part)
                        // Unity adjusts the hint by itself.
                        .Where(one => !one.Key.StartsWith("m_LocalEulerAnglesHint", StringComparison.Ordinal))
                        .Where(one => exact || AsRect(part) is null || !RectLayouts.IsLayout(one.Key))
                        .Select(one => $"{one.Key}={one.Value.Text}{Identify(one.Value.Target)}")
                        .OrderBy(line => line, StringComparer.Ordinal)
                        .Prepend($"{TypeOf(part).FullName} in {(part == top ? "" : Identify(HolderOf(part)))}")
                )
                .Select(lines => string.Join("\n", lines))
                .OrderBy(text => text, StringComparer.Ordinal);
            return Convert.ToBase64String(sha.ComputeHash(Encoding.UTF8.GetBytes(string.Join("\n\n", parts))), 0, 12);
        }

        public GameObject? HolderOf(Object part) =>
            part is GameObject whole ? PlaceOf(whole).Parent : References.OwnerOf(part);

        bool IsUntouchedData(Object part) => pipelineData.IsUntouched(part, one => LeavesOf(one));

        Type TypeOf(Object part) => part is RectTransform && AsRect(part) is null ? typeof(Transform) : part.GetType();

        string Identify(Object? target)
        {
            if (target == null || Destroyed.Contains(target))
                return "";
            if (EditorUtility.IsPersistent(target))
                return AssetDatabase.AssetPathToGUID(AssetDatabase.GetAssetPath(target)) + References.FileIdOf(target);
            var owner = References.OwnerOf(target);
            var name =
                owner != null && written.TryGetValue(owner, out var leaves) ? leaves["m_Name"].Text : target.name;
            return $"{TypeOf(target).Name} {name}";
        }
    }
}
