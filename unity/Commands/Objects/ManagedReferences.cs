#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using Kind = UnityEditor.SerializedPropertyType;

namespace Sceneward.Commands
{
    /// <summary>What [SerializeReference] fields need besides being written: they hold objects, which have an identity.</summary>
    internal static class ManagedReferences
    {
        /// <summary>Unity fills a list with copies of its last element. Their managed references become null, since they would share its objects.</summary>
        public static void Resize(SerializedProperty list, int size)
        {
            var before = list.arraySize;
            list.arraySize = size;
            if (before > 0)
                for (var index = before; index < size; index++)
                    Detach(list.GetArrayElementAtIndex(index));
        }

        /// <summary>As Resize, given the property that is a list's size.</summary>
        public static void SetSize(SerializedProperty size, int count)
        {
            var path = size.propertyPath;
            Resize(size.serializedObject.FindProperty(path.Substring(0, path.Length - ".Array.size".Length)), count);
        }

        /// <summary>
        /// The path itself, unless it leads into a managed object that the prefab doesn't have in that place. Such an
        /// object is one override, and Unity opens a dialog if a part of it is to be applied or reverted.
        /// </summary>
        public static string SmallestOverride(SerializedObject instance, string path)
        {
            var steps = path.Split('.');
            var way = Enumerable
                .Range(1, steps.Length)
                .Select(count => string.Join(".", steps.Take(count)))
                .Where(one => !one.EndsWith(".Array", StringComparison.Ordinal))
                .ToList();
            bool IsManaged(string at) => instance.FindProperty(at)?.propertyType == Kind.ManagedReference;
            var original = PrefabUtility.GetCorrespondingObjectFromSource(instance.targetObject);
            if (original == null || !way.Exists(at => at != path && IsManaged(at)))
                return path;
            using var source = new SerializedObject(original);
            var shared = way.TakeWhile(at => source.FindProperty(at) != null).ToList();
            return shared.Find(at =>
                IsManaged(at)
                && instance.FindProperty(at).managedReferenceId != source.FindProperty(at).managedReferenceId
            )
                ?? shared.LastOrDefault()
                ?? path;
        }

        static void Detach(SerializedProperty property)
        {
            if (property.propertyType == Kind.ManagedReference)
                property.managedReferenceValue = null;
            else if (property.propertyType == Kind.Generic)
                foreach (var inner in PartsOf(property).ToList())
                    Detach(inner);
        }

        static IEnumerable<SerializedProperty> PartsOf(SerializedProperty property) =>
            PropertyNames.IsList(property)
                ? Enumerable.Range(0, property.arraySize).Select(property.GetArrayElementAtIndex)
                : PropertyNames.Children(property);
    }
}
