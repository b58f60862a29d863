#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using Kind = Sceneward.Protocol.InverseStep.KindOneofCase;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>What one step of an inverse comes to: a conflict, something to do, or neither if it is done already.</summary>
    internal sealed class Verdict
    {
        public static readonly Verdict Already = new();

        public string? Conflict { get; set; }
        public Action? Apply { get; set; }

        /// <summary>What a preview does in place of Apply.</summary>
        public Action? Pretend { get; set; }
    }

    /// <summary>Compares what a step wrote with what is there now. It changes nothing.</summary>
    internal sealed class StepJudge
    {
        readonly ObjectKeys keys;
        readonly SceneModel model;

        // Older steps know a Transform that was replaced, and Unity may give the one that comes back another id.
        readonly List<(ObjectKey Old, GameObject Owner)> replacedTransforms = new();

        public StepJudge(ObjectKeys keys, SceneModel model) => (this.keys, this.model) = (keys, model);

        /// <summary>Objects that an edit which stays still changes or refers to.</summary>
        public HashSet<Object> Needed { get; } = new();

        public Verdict Judge(InverseStep step)
        {
            var subject = Find(step.Subject);
            if (step.KindCase == Kind.Deleted)
                return subject != null
                    ? Verdict.Already
                    : Conflict($"{step.Label} was deleted, and that is no longer Unity's newest Undo step");
            // Nothing of the edit is left when its object is gone.
            if (subject == null || model.Destroyed.Contains(subject))
                return Verdict.Already;
            return step.KindCase switch
            {
                Kind.Made => Made(subject, step),
                Kind.Written => Written(subject, step),
                Kind.Moved => Moved((GameObject)subject, step),
                Kind.ReplacedTransform => ReplacedTransform((GameObject)subject, step),
                Kind.Connected => Connected((GameObject)subject, step),
                Kind.Applied => Applied((GameObject)subject, step),
                _ => Conflict("a newer release of Sceneward recorded it"),
            };
        }

        static Verdict Conflict(string why) => new() { Conflict = why };

        Object? Find(ObjectKey? key) =>
            keys.Find(key) is var found && (found != null || key == null)
                ? found
                : replacedTransforms
                    .Where(one => one.Owner != null && ObjectKeys.AreSame(one.Old, key!))
                    .Select(one => one.Owner.transform)
                    .FirstOrDefault();

        List<(string Path, Leaf Leaf)> Loaded(List<StoredLeaf> leaves) =>
            leaves.ConvertAll(one => (one.Path, new Leaf(one.Text, Find(one.Reference), one.Overridden)));

        Verdict Made(Object subject, InverseStep step)
        {
            if (model.HolderOf(subject) != keys.Find(step.Made!.Parent))
                return Conflict($"{step.Label} has been moved since");
            if (!IsAsMade(subject, step.Made))
                return Conflict($"{step.Label} has been changed, or given children or components, since");
            if (model.Tree(subject).Any(Needed.Contains))
                return Conflict($"a later edit that stays needs {step.Label}");
            var going = subject is Component ? model.Tree(subject).ToList() : new List<Object> { subject };
            if (
                subject is Component part
                && DeleteObjects.Requirer(part, model.Destroyed.Union(going).ToHashSet()) is { } requirer
            )
                return Conflict($"{requirer.GetType().Name} requires {step.Label}");
            return new Verdict
            {
                Apply = () => DeleteObjects.Destroy(going, InverseLog.None),
                Pretend = () => model.Destroyed.UnionWith(model.Tree(subject).ToList()),
            };
        }

        bool IsAsMade(Object subject, MadeStep made)
        {
            // An earlier release stored only the exact fingerprint.
            if (model.Fingerprint(subject) != made.Fingerprint)
                return made.Layouts.Count == 0 && model.Fingerprint(subject, exact: true) == made.Fingerprint;
            var rects = model.RectsIn(subject);
            return rects.Count == made.Layouts.Count && rects.Zip(made.Layouts, HasLayout).All(same => same);
        }

        bool HasLayout(RectTransform rect, string layout) =>
            model.Layouts.IsUnchanged(rect, model.LeavesOf(rect), layout);

        // Unity puts a Transform back when a RectTransform is destroyed.
        Verdict ReplacedTransform(GameObject subject, InverseStep step)
        {
            var replaced = step.ReplacedTransform!;
            replacedTransforms.Add((replaced.Old!, subject));
            if (model.AsRect(subject.transform) is not { } rect)
                return Verdict.Already;
            if (!HasLayout(rect, replaced.Layout))
                return Conflict($"the RectTransform of {step.Label} has been changed since");
            if (Needed.Contains(rect))
                return Conflict($"a later edit that stays needs the RectTransform of {step.Label}");
            if (DeleteObjects.Requirer(rect, model.Destroyed) is { } requirer)
                return Conflict($"{requirer.GetType().Name} requires the RectTransform of {step.Label}");
            var before = Loaded(replaced.Before);
            return new Verdict
            {
                Apply = () =>
                {
                    Undo.DestroyObjectImmediate(rect);
                    if (subject.transform is RectTransform)
                        throw new InvalidOperationException($"Unity did not give {step.Label} its Transform back");
                    Restore(subject.transform, before, new HashSet<string>());
                },
                Pretend = () => model.MakePlain(rect, before),
            };
        }

        Verdict Written(Object subject, InverseStep step)
        {
            var (before, after) = (Loaded(step.Written!.Before), Loaded(step.Written.After));
            var fields = new HashSet<string>(before.Concat(after).Select(one => one.Path.Split('.')[0]));
            var now = model.LeavesOf(subject, fields);
            bool Holds((string Path, Leaf Leaf) one) =>
                now.TryGetValue(one.Path, out var leaf) && leaf.SameAs(one.Leaf);

            if (before.TrueForAll(one => Holds(one) && now[one.Path].Overridden == one.Leaf.Overridden))
                return Verdict.Already;
            bool IsDriven(string path) => model.AsRect(subject) is { } rect && model.Layouts.IsDriven(rect, path);
            if (after.Find(one => !Holds(one) && !IsDriven(one.Path)).Path is { } differing)
                return before.TrueForAll(Holds)
                    ? Verdict.Already
                    : Conflict($"{differing.Replace(".Array.data[", "[")} of {step.Label} has been changed since");
            if (before.TrueForAll(Holds) && before.Exists(one => one.Leaf.Overridden && !now[one.Path].Overridden))
                return Verdict.Already;
            return new Verdict
            {
                Apply = () => Restore(subject, before, fields),
                Pretend = () => model.Write(subject, after.Select(one => one.Path), before),
            };
        }

        static void Restore(Object subject, List<(string Path, Leaf Leaf)> before, HashSet<string> fields)
        {
            using var serialized = new SerializedObject(subject);
            Leaves.Write(serialized, before);
            serialized.ApplyModifiedProperties();
            if (!PrefabUtility.IsPartOfPrefabInstance(subject))
                return;
            var wereNone = new HashSet<string>(before.Where(one => !one.Leaf.Overridden).Select(one => one.Path));
            var overridden = Leaves.Of(subject, fields).Where(one => one.Leaf.Overridden).Select(one => one.Path);
            foreach (var field in overridden.GroupBy(path => path.Split('.')[0]))
            {
                // The whole field where that is possible, since elements that are gone leave overrides behind.
                foreach (
                    var path in field.All(wereNone.Contains) ? new[] { field.Key } : field.Where(wereNone.Contains)
                )
                {
                    serialized.Update();
                    if (
                        serialized.FindProperty(path) is { prefabOverride: true } property
                        && ManagedReferences.SmallestOverride(serialized, path) == path
                    )
                        PrefabUtility.RevertPropertyOverride(property, InteractionMode.UserAction);
                }
            }
            // A managed object that has gone back to being the prefab's may have had overrides of its own.
            serialized.Update();
            Leaves.Write(serialized, before.Where(one => one.Leaf.Overridden));
            serialized.ApplyModifiedProperties();
        }

        Verdict Moved(GameObject subject, InverseStep step)
        {
            var (before, after, now) = (step.Moved!.Before!, step.Moved.After!, model.PlaceOf(subject));
            bool IsAt(StoredPlace place) =>
                place.Parent != null
                    ? now.Parent != null && now.Parent == keys.Find(place.Parent)
                    : now.Parent == null && (before.Scene == after.Scene || now.Scene == place.Scene);
            // Others' indexes shift whenever a sibling comes or goes, so they count only where nothing else changed.
            var onlyOrder = IsAt(before) && IsAt(after);
            if (IsAt(before) && (!onlyOrder || now.Index == before.Index))
                return Verdict.Already;
            if (!IsAt(after) || (onlyOrder && now.Index != after.Index && model.Destroyed.Count == 0))
                return Conflict($"{step.Label} has been moved since");
            var parent = keys.Find(before.Parent) as GameObject;
            var home =
                before.Scene == after.Scene
                    ? subject.scene
                    : SceneScope.All().Find(one => one.Path == before.Scene)?.Scene;
            if (home == null || (before.Parent != null && parent == null))
                return Conflict($"the place that {step.Label} came from is gone, or not open");
            for (var above = parent; above != null; above = model.HolderOf(above))
                if (above == subject)
                    return Conflict($"the old parent of {step.Label} is now below it");
            return new Verdict
            {
                Apply = () =>
                    MoveObject.Move(
                        subject,
                        parent,
                        parent != null ? parent.scene : home.Value,
                        (int)before.Index,
                        false
                    ),
                Pretend = () => model.Move(subject, parent, before.Scene, (int)before.Index),
            };
        }

        static Verdict Connected(GameObject subject, InverseStep step)
        {
            if (PrefabUtility.GetOutermostPrefabInstanceRoot(subject) != subject)
                return Verdict.Already;
            if (PrefabUtility.IsPrefabAssetMissing(subject))
                return Conflict($"the prefab of {step.Label} is missing");
            var source = PrefabUtility.GetPrefabAssetPathOfNearestInstanceRoot(subject);
            return AssetDatabase.AssetPathToGUID(source) != step.Connected
                ? Verdict.Already
                : new Verdict
                {
                    Apply = () =>
                        PrefabUtility.UnpackPrefabInstance(
                            subject,
                            PrefabUnpackMode.OutermostRoot,
                            InteractionMode.UserAction
                        ),
                };
        }

        Verdict Applied(GameObject subject, InverseStep step)
        {
            if (step.Applied!.ChangedStructure)
                return Conflict(
                    $"what {step.Label} had added or removed went into its prefab, and can't be made its own again"
                );
            var now = InverseLog.Modifications(subject);
            // Where there is an override again, it is either ours from an earlier attempt or a newer one that stays.
            var missing = step
                .Applied.Overrides.Select(one => new PropertyModification
                {
                    target = keys.Find(one.Target),
                    propertyPath = one.Value!.Path,
                    value = one.Value.Text,
                    objectReference = keys.Find(one.Value.Reference),
                })
                .Where(one =>
                    one.target != null
                    && !now.Exists(has => has.target == one.target && has.propertyPath == one.propertyPath)
                )
                .ToList();
            return missing.Count == 0
                ? Verdict.Already
                : new Verdict
                {
                    Apply = () =>
                        PrefabUtility.SetPropertyModifications(
                            subject,
                            (PrefabUtility.GetPropertyModifications(subject) ?? new PropertyModification[0])
                                .Concat(missing)
                                .ToArray()
                        ),
                };
        }
    }
}
