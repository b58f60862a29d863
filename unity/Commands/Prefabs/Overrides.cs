#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>One way in which an instance differs from its prefab: a property, or an added or removed object.</summary>
    internal sealed class Difference
    {
        public Difference(string kind, Object subject, string target, string property, PrefabOverride? unitys)
        {
            (Subject, Unitys) = (subject, unitys);
            Listed = new ListedOverride
            {
                Kind = kind,
                Target = target,
                Property = property,
            };
        }

        public ListedOverride Listed { get; }

        /// <summary>For what was removed, the GameObject that had it.</summary>
        public Object Subject { get; }

        /// <summary>Null for a property.</summary>
        public PrefabOverride? Unitys { get; }
    }

    /// <summary>The overrides of the outermost instance that a target and a property select.</summary>
    internal sealed class Overrides
    {
        public Overrides(EditSite site, ObjectRef reference, List<PropertyStep> property)
        {
            Target = site.Target(reference);
            var place = site.Place;
            if (place.IsTemporary)
                throw Refuse(Codes.NotInThisMode, NoPrefabsInPlayMode);
            var holders = DeleteObjects.HoldersOf(Target).Prepend(Target);
            Root = holders
                .Where(PrefabUtility.IsPartOfPrefabInstance)
                .Select(PrefabUtility.GetOutermostPrefabInstanceRoot)
                .FirstOrDefault()
                ?? throw Invalid(NoInstance, ("name", place.Label(Target)));
            if (PrefabUtility.IsPrefabAssetMissing(Root))
                throw Refuse(Codes.AssetNotFound, PrefabMissing, ("name", place.Label(Root)));
            Prefab = PrefabUtility.GetPrefabAssetPathOfNearestInstanceRoot(Root);
            Found = property.Count == 0 ? All(place).Where(IsInTarget).ToList() : One(place, property);
        }

        public Object Target { get; }
        public GameObject Root { get; }
        public string Prefab { get; }
        public List<Difference> Found { get; }

        [Command(nameof(Request.ListOverrides), "prefabs", CommandKind.Read)]
        static ListOverridesReply List(ListOverridesRequest request)
        {
            using var site = new EditSite(request.Scene);
            var overrides = new Overrides(site, request.Target!, request.Property);
            var reply = new ListOverridesReply { Prefab = overrides.Prefab, Total = (uint)overrides.Found.Count };
            using var reader = PropertyReader.ForValues(site.Place);
            foreach (var one in overrides.Found.Take((int)request.Limit))
            {
                reply.Overrides.Add(one.Listed);
                if (one.Unitys != null)
                    continue;
                one.Listed.Value = reader.Read(reader.Open(one.Subject), one.Listed.Property);
                if (PrefabUtility.GetCorrespondingObjectFromSource(one.Subject) is var source && source != null)
                    one.Listed.PrefabValue = reader.Read(reader.Open(source), one.Listed.Property);
            }
            reader.ReadBelow();
            return reply;
        }

        // The name and place of an instance's root are always its own, and are never applied or reverted.
        public static bool IsOverridden(SerializedProperty property)
        {
            if (!property.prefabOverride || property.isDefaultOverride)
                return false;
            var children = PropertyNames.Children(property).ToList();
            return children.Count == 0
                || children.Exists(IsOverridden)
                || !children.Exists(child => child.prefabOverride);
        }

        bool IsInTarget(Difference one) =>
            one.Subject == Target || DeleteObjects.HoldersOf(one.Subject).Contains(Target);

        List<Difference> One(Place place, List<PropertyStep> path)
        {
            var holder = Target is GameObject owner ? Assignment.HolderOf(owner, path[0]) : Target;
            using var serialized = new SerializedObject(holder);
            var named = new PropertyWriter(serialized).Find(path).propertyPath;
            var property = serialized.FindProperty(ManagedReferences.SmallestOverride(serialized, named));
            return IsOverridden(property)
                ? new List<Difference> { new("property", holder, place.Label(holder), property.propertyPath, null) }
                : new List<Difference>();
        }

        IEnumerable<Difference> All(Place place)
        {
            Difference Added(Object subject, PrefabOverride one) =>
                new("added", subject, place.Label(subject), "", one);
            Difference Removed(GameObject holder, string end, PrefabOverride one) =>
                new("removed", holder, place.Label(holder) + end, "", one);

            foreach (var changed in PrefabUtility.GetObjectOverrides(Root).Select(one => one.instanceObject))
            {
                using var serialized = new SerializedObject(changed);
                foreach (var field in PropertyNames.Top(serialized).Where(IsOverridden))
                    yield return new Difference("property", changed, place.Label(changed), field.name, null);
            }
            foreach (var one in PrefabUtility.GetAddedComponents(Root))
                yield return Added(one.instanceComponent, one);
            foreach (var one in PrefabUtility.GetAddedGameObjects(Root))
                yield return Added(one.instanceGameObject, one);
            foreach (var one in PrefabUtility.GetRemovedComponents(Root))
                yield return Removed(one.containingInstanceGameObject, "::" + one.assetComponent.GetType().Name, one);
            foreach (var one in PrefabUtility.GetRemovedGameObjects(Root))
                yield return Removed(one.parentOfRemovedGameObjectInInstance, "/" + one.assetGameObject.name, one);
        }
    }
}
