#nullable enable
using System.Globalization;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Commands
{
    internal static class PropertyValues
    {
        const int MaxTextLength = 16_384;

        static readonly CultureInfo invariant = CultureInfo.InvariantCulture;

        /// <summary>False if the property has no value of its own, but children.</summary>
        public static bool Read(SerializedProperty source, Property into, ObjectIds ids)
        {
            switch (source.propertyType)
            {
                case SerializedPropertyType.Integer when source.numericType == SerializedPropertyNumericType.UInt64:
                    into.Number = source.ulongValue.ToString(invariant);
                    return true;
                case SerializedPropertyType.Integer:
                case SerializedPropertyType.LayerMask when !source.hasChildren:
                    into.Number = source.longValue.ToString(invariant);
                    return true;
                case SerializedPropertyType.Character:
                case SerializedPropertyType.ArraySize:
                case SerializedPropertyType.FixedBufferSize:
                    into.Number = source.intValue.ToString(invariant);
                    return true;
                case SerializedPropertyType.Boolean:
                    into.Number = source.boolValue ? "1" : "0";
                    return true;
                case SerializedPropertyType.Float:
                    into.Number =
                        source.numericType == SerializedPropertyNumericType.Double
                            ? Numbers.Shortest(source.doubleValue)
                            : Numbers.Shortest(source.floatValue);
                    return true;
                case SerializedPropertyType.Enum:
                    into.Number = source.longValue.ToString(invariant);
                    // Flags in combination have no index.
                    var (index, names) = (source.enumValueIndex, source.enumNames);
                    into.Label = index >= 0 && index < names.Length ? names[index] : "";
                    return true;
                case SerializedPropertyType.String:
                    var text = source.stringValue ?? "";
                    into.Text = Text.Cut(text, MaxTextLength);
                    into.TextLength = (uint)text.Length;
                    return true;
                case SerializedPropertyType.ObjectReference:
                    var target = source.objectReferenceValue;
                    if (target != null)
                        into.Reference = Describe(target, ids);
                    else if (InstanceIds.IsSet(source))
                        into.Reference = new ObjectReference { Missing = true };
                    return true;
                case SerializedPropertyType.ManagedReference:
                    // "Assembly Namespace.Type"
                    var type = source.managedReferenceFullTypename ?? "";
                    into.Label = type.Substring(type.IndexOf(' ') + 1);
                    return type == "";
                default:
                    return false;
            }
        }

        public static ObjectReference Describe(Object target, ObjectIds ids)
        {
            var reference = new ObjectReference { Name = target.name, Type = target.GetType().Name };
            if (EditorUtility.IsPersistent(target))
            {
                reference.AssetPath = AssetDatabase.GetAssetPath(target);
                if (AssetDatabase.TryGetGUIDAndLocalFileIdentifier(target, out string guid, out long fileId))
                    (reference.Guid, reference.FileId) = (guid, fileId);
            }
            else if ((target is Component component ? component.gameObject : target as GameObject) is { } owner)
            {
                var scope = SceneScope.Of(owner);
                reference.Id = ids.Of(scope, owner);
                reference.HierarchyPath = scope.PathOf(owner);
            }
            return reference;
        }
    }
}
