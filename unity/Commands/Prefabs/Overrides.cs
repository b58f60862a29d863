#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>One way in which an instance differs from its prefab: a property, or an added or removed object.</summary>
    internal sealed class Difference
    {
        public Difference(string kind, Object subject, string target, string property, PrefabOverride? unitys) =>
            (Kind, Subject, Target, Property, Unitys) = (kind, subject, target, property, unitys);

        public string Kind { get; }

        /// <summary>For what was removed, the GameObject that had it.</summary>
        public Object Subject { get; }
        public string Target { get; }
        public string Property { get; }

        /// <summary>Null for a property.</summary>
        public PrefabOverride? Unitys { get; }

        public override string ToString() => Unitys == null ? $"{Target} {Property}" : $"{Kind} {Target}";
    }

    /// <summary>The overrides of the outermost instance that a target and a property select.</summary>
    internal sealed class Overrides
    {
        public Overrides(EditSite site, string reference, string property)
        {
            Target = site.Target(reference);
            var place = site.Place;
            if (place.IsTemporary)
                throw new CommandException(Codes.NotInThisMode, "In play mode a scene has no links to prefabs.");
            var holders = DeleteObjects.HoldersOf(Target).Prepend(Target);
            Root = holders
                .Where(PrefabUtility.IsPartOfPrefabInstance)
                .Select(PrefabUtility.GetOutermostPrefabInstanceRoot)
                .FirstOrDefault()
                ?? throw ObjectEdit.Invalid($"{place.Label(Target)} is no part of a prefab instance.");
            if (PrefabUtility.IsPrefabAssetMissing(Root))
                throw new CommandException(Codes.AssetNotFound, $"The prefab of {place.Label(Root)} is missing.");
            Prefab = PrefabUtility.GetPrefabAssetPathOfNearestInstanceRoot(Root);
            Found = property == "" ? All(place).Where(IsInTarget).ToList() : One(place, property);
        }

        public Object Target { get; }
        public GameObject Root { get; }
        public string Prefab { get; }
        public List<Difference> Found { get; }

        [Command(nameof(Request.ListOverrides), "prefabs", CommandKind.Read)]
        static ListOverridesReply List(ListOverridesRequest request)
        {
            using var site = new EditSite(request.Scene, EditorServices.Ids);
            var overrides = new Overrides(site, request.Target, request.Property);
            var reply = new ListOverridesReply { Prefab = overrides.Prefab, Total = (uint)overrides.Found.Count };
            var json = new PropertyJson(site.Place.PathOf);
            Value? Read(Object? holder, string path)
            {
                if (holder == null || path == "")
                    return null;
                using var serialized = new SerializedObject(holder);
                return serialized.FindProperty(path) is { } found ? json.Read(found) : null;
            }
            foreach (var one in overrides.Found.Take((int)request.Limit))
                reply.Overrides.Add(
                    new ListedOverride
                    {
                        Kind = one.Kind,
                        Target = one.Target,
                        Property = one.Property,
                        Value = Read(one.Subject, one.Property),
                        PrefabValue = Read(PrefabUtility.GetCorrespondingObjectFromSource(one.Subject), one.Property),
                    }
                );
            return reply;
        }

        // The name and place of an instance's root are always its own, and are never applied or reverted.
        static bool IsOverridden(SerializedProperty property)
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

        List<Difference> One(Place place, string key)
        {
            var holder = Target is GameObject owner ? Assignment.HolderOf(owner, key) : Target;
            using var serialized = new SerializedObject(holder);
            var property = new PropertyWriter(serialized).Find(key);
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
