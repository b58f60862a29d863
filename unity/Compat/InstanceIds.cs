#nullable enable
using System.Globalization;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Compat
{
    /// <summary>Instance ids are obsolete from 6000.4 and errors from 6000.5, where EntityId has 64 bits.</summary>
    internal static class InstanceIds
    {
#if UNITY_6000_4_OR_NEWER
        public static string Of(Object target) =>
            EntityId.ToULong(target.GetEntityId()).ToString(CultureInfo.InvariantCulture);

        public static bool IsSet(SerializedProperty reference) =>
            reference.objectReferenceEntityIdValue != EntityId.None;

        public static Object? Find(string id) =>
            EditorUtility.EntityIdToObject(EntityId.FromULong(ulong.Parse(id, CultureInfo.InvariantCulture)));
#else
        public static string Of(Object target) => target.GetInstanceID().ToString(CultureInfo.InvariantCulture);

        public static bool IsSet(SerializedProperty reference) => reference.objectReferenceInstanceIDValue != 0;

#if UNITY_6000_3_OR_NEWER
        public static Object? Find(string id) =>
            EditorUtility.EntityIdToObject(int.Parse(id, CultureInfo.InvariantCulture));
#else
        public static Object? Find(string id) =>
            EditorUtility.InstanceIDToObject(int.Parse(id, CultureInfo.InvariantCulture));
#endif
#endif
    }
}
