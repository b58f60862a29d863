#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Collects what it takes to undo one edit of a scene.</summary>
    internal sealed class InverseLog
    {
        /// <summary>Makes the changes, and notes nothing.</summary>
        public static readonly InverseLog None = new(null, null);

        const string Size = ".Array.size";

        readonly ObjectKeys? keys;
        readonly Place? place;

        public InverseLog(ObjectKeys? keys, Place? place) => (this.keys, this.place) = (keys, place);

        public List<InverseStep> Steps { get; } = new();

        public Inverse ToInverse()
        {
            var inverse = new Inverse
            {
                Scene = place!.Path,
                Temporary = place.IsTemporary,
                Run = keys!.Run,
            };
            inverse.Steps.AddRange(Steps);
            return inverse;
        }

        public void Made(Object made)
        {
            if (keys == null)
                return;
            var model = new SceneModel();
            var step = Add(made).Made = new MadeStep
            {
                Fingerprint = model.Fingerprint(made),
                Parent = keys.Of(DeleteObjects.HoldersOf(made).FirstOrDefault()),
            };
            step.Layouts.AddRange(model.RectsIn(made).Select(rect => RectLayouts.TextOf(model.LeavesOf(rect))));
        }

        /// <summary>For a change in which Unity may put a RectTransform in the place of the object's Transform.</summary>
        public void MayReplaceTransform(GameObject owner, Action change)
        {
            var step =
                keys == null || owner.transform is RectTransform
                    ? null
                    : new ReplacedTransformStep { Old = keys.Of(owner.transform) };
            step?.Before.AddRange(Leaves.Of(owner.transform).Select(one => Stored(one.Path, one.Leaf)));
            change();
            if (step == null || owner.transform is not RectTransform rect)
                return;
            step.Layout = RectLayouts.TextOf(new SceneModel().LeavesOf(rect));
            Add(owner).ReplacedTransform = step;
        }

        public void Deleting(Object target)
        {
            if (keys == null)
                return;
            var step = Add(target).Deleted = new DeletedStep();
            step.Holders.AddRange(DeleteObjects.HoldersOf(target).Select(holder => keys.Of(holder)!));
        }

        public void Connected(GameObject root, string prefabGuid)
        {
            if (keys != null)
                Add(root).Connected = prefabGuid;
        }

        /// <param name="fields">The top-level fields that may change. Null for all.</param>
        public void Write(Object target, ICollection<string>? fields, Action change)
        {
            var before = keys == null ? null : Leaves.Of(target, fields);
            change();
            if (before == null)
                return;
            var after = Leaves.Of(target, fields);
            var old = before.ToDictionary(one => one.Path, one => one.Leaf);
            var changed = new HashSet<string>(
                after
                    .Where(one =>
                        !old.TryGetValue(one.Path, out var was)
                        || !was.SameAs(one.Leaf)
                        || was.Overridden != one.Leaf.Overridden
                    )
                    .Select(one => one.Path)
            );
            changed.UnionWith(old.Keys.Except(after.Select(one => one.Path)));
            if (changed.Count == 0)
                return;
            // An index means nothing once a list has another size, so all of such a list is kept.
            var resized = changed
                .Where(path => path.EndsWith(Size, StringComparison.Ordinal))
                .Select(path => path.Substring(0, path.Length - "size".Length))
                .ToList();
            // A managed object that was replaced is made anew, so it needs even the values that its successor shares.
            resized.AddRange(
                before.Where(one => one.Leaf.IsManaged && changed.Contains(one.Path)).Select(one => one.Path + ".")
            );
            IEnumerable<StoredLeaf> Kept(List<(string Path, Leaf Leaf)> leaves) =>
                leaves
                    .Where(one =>
                        changed.Contains(one.Path)
                        || resized.Exists(list => one.Path.StartsWith(list, StringComparison.Ordinal))
                    )
                    .Select(one => Stored(one.Path, one.Leaf));
            var step = Add(target).Written = new WrittenStep();
            step.Before.AddRange(Kept(before));
            step.After.AddRange(Kept(after));
        }

        public void Move(GameObject target, Action move)
        {
            var before = PlaceOf(target);
            move();
            if (keys != null)
                Add(target).Moved = new MovedStep { Before = before, After = PlaceOf(target) };
        }

        public void Apply(GameObject root, bool changesStructure, Action apply)
        {
            var before = keys == null ? null : Modifications(root).ConvertAll(Stored);
            apply();
            if (before == null)
                return;
            var after = Modifications(root).ConvertAll(Stored);
            var step = Add(root).Applied = new AppliedStep { ChangedStructure = changesStructure };
            step.Overrides.AddRange(
                before.Where(one =>
                    !after.Exists(kept =>
                        kept.Value!.Path == one.Value!.Path && ObjectKeys.AreSame(kept.Target!, one.Target!)
                    )
                )
            );
        }

        public static List<PropertyModification> Modifications(GameObject root) =>
            (PrefabUtility.GetPropertyModifications(root) ?? new PropertyModification[0])
                .Where(one => one.target != null)
                .ToList();

        InverseStep Add(Object subject)
        {
            Steps.Add(new InverseStep { Subject = keys!.Of(subject), Label = place!.Label(subject) });
            return Steps[Steps.Count - 1];
        }

        StoredOverride Stored(PropertyModification one) =>
            new()
            {
                Target = keys!.Of(one.target),
                Value = Stored(one.propertyPath, new Leaf(one.value ?? "", one.objectReference, true)),
            };

        StoredLeaf Stored(string path, Leaf leaf) =>
            new()
            {
                Path = path,
                Text = leaf.Text,
                Reference = keys!.Of(leaf.Target),
                Overridden = leaf.Overridden,
            };

        StoredPlace PlaceOf(GameObject target) =>
            new()
            {
                Scene = target.scene.path ?? "",
                Parent = keys?.Of(MoveObject.ParentOf(target)),
                Index = (uint)target.transform.GetSiblingIndex(),
            };
    }
}
