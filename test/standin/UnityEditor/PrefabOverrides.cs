#nullable disable
using System.Collections.Generic;
using System.Linq;
using Standin;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace UnityEditor
{
    public enum InteractionMode
    {
        AutomatedAction,
        UserAction,
    }

    public enum PrefabUnpackMode
    {
        OutermostRoot,
    }

    public sealed class PropertyModification
    {
        public Object target;
        public string propertyPath;
        public string value;
        public Object objectReference;
    }

    public sealed partial class PrefabUtility
    {
        public static List<ObjectOverride> GetObjectOverrides(GameObject prefabInstance) =>
            Native
                .Get(PrefabOverrides.Changed, prefabInstance.id)
                .Select(id => new ObjectOverride { instanceObject = Wrappers.Of(id) })
                .ToList();

        static IEnumerable<T> Added<T>(GameObject instance) =>
            Native.Get(PrefabOverrides.Added, instance.id).Select(Wrappers.Of).OfType<T>();

        static IEnumerable<(GameObject Holder, T Source)> Removed<T>(GameObject instance)
            where T : Object
        {
            var pairs = Native.Get(PrefabOverrides.Removed, instance.id);
            for (var index = 0; index < pairs.Length; index += 2)
                if (Wrappers.Of(pairs[index + 1]) is T source)
                    yield return (Wrappers.Of<GameObject>(pairs[index]), source);
        }

        public static List<AddedComponent> GetAddedComponents(GameObject prefabInstance) =>
            Added<Component>(prefabInstance).Select(each => new AddedComponent { instanceComponent = each }).ToList();

        public static List<AddedGameObject> GetAddedGameObjects(GameObject prefabInstance) =>
            Added<GameObject>(prefabInstance)
                .Select(each => new AddedGameObject { instanceGameObject = each })
                .ToList();

        public static List<RemovedComponent> GetRemovedComponents(GameObject prefabInstance) =>
            Removed<Component>(prefabInstance)
                .Select(each => new RemovedComponent
                {
                    containingInstanceGameObject = each.Holder,
                    assetComponent = each.Source,
                })
                .ToList();

        public static List<RemovedGameObject> GetRemovedGameObjects(GameObject prefabInstance) =>
            Removed<GameObject>(prefabInstance)
                .Select(each => new RemovedGameObject
                {
                    parentOfRemovedGameObjectInInstance = each.Holder,
                    assetGameObject = each.Source,
                })
                .ToList();

        public static PropertyModification[] GetPropertyModifications(Object targetPrefab) =>
            !IsPartOfPrefabInstance(targetPrefab)
                ? null
                : Native
                    .Get(PrefabOverrides.Modifications, targetPrefab.id)
                    .Cast<Modification>()
                    .Select(each => new PropertyModification
                    {
                        target = Wrappers.Of(each.Target),
                        propertyPath = each.Path,
                        value = each.Value,
                        objectReference = Wrappers.Of(each.Reference),
                    })
                    .ToArray();

        public static void SetPropertyModifications(Object targetPrefab, PropertyModification[] modifications) =>
            Native.Do(
                PrefabOverrides.SetModifications,
                targetPrefab.id,
                modifications
                    .Select(each =>
                        (object)
                            new Modification
                            {
                                Target = Object.IdOf(each.target),
                                Path = each.propertyPath,
                                Value = each.value,
                                Reference = Object.IdOf(each.objectReference),
                            }
                    )
                    .ToArray()
            );

        public static void ApplyPrefabInstance(GameObject instanceRoot, InteractionMode action) =>
            Native.Do(PrefabOverrides.ApplyAll, instanceRoot.id);

        public static void ApplyPropertyOverride(
            SerializedProperty instanceProperty,
            string assetPath,
            InteractionMode action
        )
        {
            if (!RefusesPartOfReplaced(instanceProperty, action))
                Native.Do(
                    PrefabOverrides.ApplyProperty,
                    instanceProperty.serializedObject.targetObject.id,
                    instanceProperty.StoredPaths
                );
        }

        public static void RevertPropertyOverride(SerializedProperty instanceProperty, InteractionMode action)
        {
            if (!AnimationMode.BlocksOverrides(action) && !RefusesPartOfReplaced(instanceProperty, action))
                Native.Do(
                    PrefabOverrides.RevertProperty,
                    instanceProperty.serializedObject.targetObject.id,
                    instanceProperty.StoredPaths
                );
        }

        static bool RefusesPartOfReplaced(SerializedProperty property, InteractionMode action)
        {
            if (!property.IsInReplacedObject)
                return false;
            if (action == InteractionMode.AutomatedAction)
                throw new System.InvalidOperationException("A replaced managed object is one override.");
            Native.Get(Modal.Show, "Mismatching Objects");
            return true;
        }
    }
}

namespace UnityEditor.SceneManagement
{
    public abstract class PrefabOverride
    {
        public abstract void Apply(string prefabAssetPath, InteractionMode mode);

        public abstract void Revert(InteractionMode mode);
    }

    public class ObjectOverride
    {
        public Object instanceObject { get; set; }
    }

    public class AddedComponent : PrefabOverride
    {
        public Component instanceComponent { get; set; }

        public override void Apply(string prefabAssetPath, InteractionMode mode) =>
            Native.Do(PrefabOverrides.ApplyAdded, instanceComponent.id);

        public override void Revert(InteractionMode mode) => Undo.DestroyObjectImmediate(instanceComponent);
    }

    public class AddedGameObject : PrefabOverride
    {
        public GameObject instanceGameObject { get; set; }

        public override void Apply(string prefabAssetPath, InteractionMode mode) =>
            Native.Do(PrefabOverrides.ApplyAdded, instanceGameObject.id);

        public override void Revert(InteractionMode mode) => Undo.DestroyObjectImmediate(instanceGameObject);
    }

    public class RemovedComponent : PrefabOverride
    {
        public GameObject containingInstanceGameObject { get; set; }
        public Component assetComponent { get; set; }

        public override void Apply(string prefabAssetPath, InteractionMode mode) =>
            Native.Do(PrefabOverrides.ApplyRemoved, containingInstanceGameObject.id, assetComponent.id);

        /// <summary>It can't come back while a component of exactly a type that it requires is still removed.</summary>
        public override void Revert(InteractionMode mode)
        {
            var required = assetComponent
                .GetType()
                .GetCustomAttributes(typeof(RequireComponent), true)
                .Cast<RequireComponent>()
                .SelectMany(needs => new[] { needs.m_Type0, needs.m_Type1, needs.m_Type2 });
            var removed = PrefabUtility
                .GetRemovedComponents(containingInstanceGameObject)
                .Select(each => each.assetComponent)
                .Where(other => other != assetComponent && other.gameObject == assetComponent.gameObject);
            if (!removed.Any(other => required.Contains(other.GetType())))
                Native.Do(PrefabOverrides.RevertRemoved, containingInstanceGameObject.id, assetComponent.id);
            else if (mode == InteractionMode.UserAction)
                Native.Get(Modal.Show, "Can't revert removed component");
            else
                Debug.LogError("A component that this one requires is still removed.");
        }
    }

    public class RemovedGameObject : PrefabOverride
    {
        public GameObject parentOfRemovedGameObjectInInstance { get; set; }
        public GameObject assetGameObject { get; set; }

        public override void Apply(string prefabAssetPath, InteractionMode mode) =>
            Native.Do(PrefabOverrides.ApplyRemoved, parentOfRemovedGameObjectInInstance.id, assetGameObject.id);

        public override void Revert(InteractionMode mode) =>
            Native.Do(PrefabOverrides.RevertRemoved, parentOfRemovedGameObjectInInstance.id, assetGameObject.id);
    }
}
