#nullable enable
using System.Globalization;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using Kind = UnityEditor.SerializedPropertyType;
using Numeric = UnityEditor.SerializedPropertyNumericType;

namespace Sceneward.Commands
{
    internal static class PropertyValues
    {
        const int MaxTextLength = 16_384;

        static readonly CultureInfo invariant = CultureInfo.InvariantCulture;

        /// <summary>False if the property has no value of its own, but children.</summary>
        public static bool Read(SerializedProperty source, Property into, System.Func<Object, ObjectReference> describe)
        {
            into.Form = FormOf(source);
            if (source.propertyType == Kind.LayerMask && source.hasChildren)
                return false;
            if (NumberOf(source) is { } number)
                into.Number = number;
            switch (source.propertyType)
            {
                case Kind.FixedBufferSize:
                    into.Number = source.intValue.ToString(invariant);
                    return true;
                case Kind.LayerMask:
                    into.Number = source.longValue.ToString(invariant);
                    return true;
                case Kind.Enum:
                    // Flags in combination have no index.
                    var (index, names) = (source.enumValueIndex, source.enumNames);
                    into.Label = index >= 0 && index < names.Length ? names[index] : "";
                    return true;
                case Kind.String:
                    var text = source.stringValue ?? "";
                    into.Text = Text.Cut(text, MaxTextLength);
                    into.TextLength = (uint)text.Length;
                    return true;
                case Kind.ObjectReference:
                    var target = source.objectReferenceValue;
                    if (target != null)
                        into.Reference = describe(target);
                    else if (InstanceIds.IsSet(source))
                        into.Reference = new ObjectReference { Missing = true };
                    return true;
                case Kind.ManagedReference:
                    // "Assembly Namespace.Type"
                    var type = source.managedReferenceFullTypename ?? "";
                    into.Label = type.Substring(type.IndexOf(' ') + 1);
                    return type == "";
                default:
                    return into.Number != "";
            }
        }

        /// <summary>Null if the property is no number. A bool is 0 or 1.</summary>
        public static string? NumberOf(SerializedProperty property) =>
            property.propertyType switch
            {
                Kind.Boolean => property.boolValue ? "1" : "0",
                Kind.Integer when property.numericType == Numeric.UInt64 => property.ulongValue.ToString(invariant),
                Kind.Integer or Kind.Enum => property.longValue.ToString(invariant),
                Kind.Character or Kind.ArraySize or Kind.LayerMask => property.intValue.ToString(invariant),
                Kind.Float when property.numericType == Numeric.Double => Numbers.Shortest(property.doubleValue),
                Kind.Float => Numbers.Shortest(property.floatValue),
                _ => null,
            };

        /// <summary>Its four bytes are saved as one number.</summary>
        public static bool IsColor32(SerializedProperty property) =>
            property.propertyType == Kind.Color && property.FindPropertyRelative("rgba") != null;

        static PropertyForm FormOf(SerializedProperty property) =>
            property.propertyType switch
            {
                Kind.Boolean => PropertyForm.Flag,
                Kind.Float => PropertyForm.Float,
                Kind.LayerMask => PropertyForm.LayerMask,
                Kind.Color when IsColor32(property) => PropertyForm.Unspecified,
                Kind.Vector2 or Kind.Vector3 or Kind.Vector4 or Kind.Quaternion or Kind.Color => PropertyForm.Tuple,
                Kind.Generic when PropertyNames.KeyOf(property) != null => PropertyForm.Pair,
                _ => PropertyForm.Unspecified,
            };

        public static ObjectReference Describe(Object target)
        {
            var reference = new ObjectReference { Name = target.name, Type = target.GetType().Name };
            if (EditorUtility.IsPersistent(target))
            {
                reference.AssetPath = AssetDatabase.GetAssetPath(target);
                if (AssetDatabase.TryGetGUIDAndLocalFileIdentifier(target, out string guid, out long fileId))
                    (reference.Guid, reference.FileId) = (guid, fileId);
            }
            else if (References.OwnerOf(target) is { } owner)
            {
                var scope = SceneScope.Of(owner);
                reference.Id = EditorServices.Ids.Of(scope, owner);
                reference.HierarchyPath = scope.PathOf(owner);
            }
            return reference;
        }
    }
}
