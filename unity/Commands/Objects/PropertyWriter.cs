#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using Given = Sceneward.Protocol.Value.KindOneofCase;
using Kind = UnityEditor.SerializedPropertyType;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Writes values into a SerializedObject. The object itself changes only when that is applied.</summary>
    internal sealed class PropertyWriter
    {
        const int MaxListLength = 100_000;
        const string TypeKey = "$type";

        readonly SerializedObject serialized;
        readonly SceneLookup? inScene;

        public PropertyWriter(SerializedObject serialized, SceneLookup? inScene = null)
        {
            this.serialized = serialized;
            this.inScene = inScene;
        }

        /// <summary>The top-level fields that were written to.</summary>
        public HashSet<string> Fields { get; } = new();

        /// <summary>For an asset: writes all the values or none, with no Undo.</summary>
        public static void Apply(SerializedObject serialized, ValueMap values)
        {
            var writer = new PropertyWriter(serialized);
            foreach (var entry in InOrder(values))
                writer.Write(entry.Key, entry.Value);
            serialized.ApplyModifiedPropertiesWithoutUndo();
        }

        /// <summary>A map has no order. A whole comes before its parts, and a list's size before its elements.</summary>
        public static IEnumerable<KeyValuePair<string, Value>> InOrder(ValueMap values) =>
            values
                .Entries.OrderBy(entry => PropertyNames.Steps(entry.Key).Length)
                .ThenBy(entry => !entry.Key.EndsWith(".size", StringComparison.Ordinal))
                .ThenBy(entry => entry.Key.Length)
                .ThenBy(entry => entry.Key, StringComparer.Ordinal);

        /// <returns>The path of the property that was written.</returns>
        public string Write(string key, Value value)
        {
            var property = Find(key);
            var path = property.propertyPath;
            Fields.Add(path.Split('.')[0]);
            Set(property, value);
            return path;
        }

        /// <summary>The index after a list's last adds an element.</summary>
        public SerializedProperty Find(string key)
        {
            var steps = PropertyNames.Steps(key);
            var top = PropertyNames.FindTop(serialized, steps[0])
                ?? throw PropertyNames.NotFound(
                    serialized.targetObject.GetType().Name,
                    steps[0],
                    PropertyNames.Top(serialized)
                );
            return steps.Skip(1).Aggregate(top, Step);
        }

        public static CommandException Invalid(SerializedProperty property, string problem) =>
            new(Codes.InvalidArgument, $"{property.propertyPath.Replace(".Array.data[", "[")} {problem}");

        /// <summary>The object that a value names, if the property can keep a reference to it.</summary>
        public Object? Reference(SerializedProperty property, Value value, string typeName)
        {
            if (value.KindCase == Given.None)
                return null;
            if (value.KindCase != Given.Text || value.Text == "")
                throw Invalid(property, "takes an id, a hierarchy path, an asset's path, or null.");
            var target = References.Resolve(value.Text, typeName, inScene);
            var (holder, owner) = (References.OwnerOf(serialized.targetObject), References.OwnerOf(target));
            // Unity would take such a reference, and lose it at the next save.
            if (!EditorUtility.IsPersistent(target) && !EditorApplication.isPlaying)
                if (holder == null || owner == null || holder.scene != owner.scene)
                    throw Invalid(property, $"can't refer to {value.Text}, which is in another scene.");
            return target;
        }

        static SerializedProperty Step(SerializedProperty parent, string step)
        {
            if (PropertyNames.IsList(parent) && step == "size")
                return parent.FindPropertyRelative("Array.size");
            if (!step.StartsWith("[", StringComparison.Ordinal))
                return PropertyNames.Child(parent, step);
            if (!PropertyNames.IsList(parent) && !parent.isFixedBuffer)
                throw Invalid(parent, "is no list.");
            var size = parent.isFixedBuffer ? parent.fixedBufferSize : parent.arraySize;
            var last = parent.isFixedBuffer ? size - 1 : size;
            if (!int.TryParse(step.Trim('[', ']'), NumberStyles.None, null, out var index) || index > last)
                throw Invalid(parent, $"has {size} elements, so there is no {step}.");
            if (parent.isFixedBuffer)
                return parent.GetFixedBufferElementAtIndex(index);
            if (index == size)
                parent.arraySize++;
            return parent.GetArrayElementAtIndex(index);
        }

        void Set(SerializedProperty property, Value value)
        {
            if (property.propertyType == Kind.ObjectReference)
                SetReference(property, value);
            else if (property.propertyType == Kind.ManagedReference)
                SetManaged(property, value);
            else if (property.propertyType == Kind.ArraySize)
                property.intValue = (int)ScalarWriter.Whole(property, value, 0, MaxListLength);
            else if (ScalarWriter.TryWrite(property, value))
                return;
            else if (PropertyNames.IsList(property))
                SetList(property, value.List ?? throw Invalid(property, "takes a list."));
            else if (value.Fields != null)
                SetFields(property, value.Fields.Entries);
            else if (value.List != null && Listeners.CallsOf(property) != null)
                Listeners.Write(property, value.List, this);
            else if (property.FindPropertyRelative("m_Texture") is { propertyType: Kind.ObjectReference } texture)
                SetReference(texture, value);
            else
                SetParts(property, value);
        }

        void SetReference(SerializedProperty property, Value value)
        {
            // "PPtr<$Name>" in a script, and "PPtr<Name>" in a built-in class, whose name C# may not have.
            var declared = property.type.Replace("PPtr<", "").TrimEnd('>');
            var isKnown = declared.StartsWith("$", StringComparison.Ordinal) || TypeNames.IsObjectType(declared);
            var target = Reference(property, value, isKnown ? declared.TrimStart('$') : "Object");
            property.objectReferenceValue = target;
            if (property.objectReferenceValue != target)
                throw Invalid(property, $"takes a {declared.TrimStart('$')}, which {value.Text} is not.");
        }

        void SetManaged(SerializedProperty property, Value value)
        {
            if (value.KindCase == Given.None)
            {
                property.managedReferenceValue = null;
                return;
            }
            var fields = value.Fields?.Entries ?? throw Invalid(property, $"takes null, or an object with {TypeKey}.");
            if (fields.TryGetValue(TypeKey, out var name))
            {
                var declared = TypeNames.OfManagedReference(property.managedReferenceFieldTypename) ?? typeof(object);
                property.managedReferenceValue = Activator.CreateInstance(TypeNames.Find(name.Text, declared), true);
            }
            SetFields(property, fields.Where(field => field.Key != TypeKey));
        }

        void SetList(SerializedProperty property, ValueList list)
        {
            if (list.Items.Count > MaxListLength)
                throw Invalid(property, $"may be given {MaxListLength} elements at most.");
            // Emptied first, so that no element keeps fields of the one that had its place.
            property.arraySize = 0;
            property.arraySize = list.Items.Count;
            for (var index = 0; index < list.Items.Count; index++)
                Set(property.GetArrayElementAtIndex(index), list.Items[index]);
        }

        void SetFields(SerializedProperty property, IEnumerable<KeyValuePair<string, Value>> fields)
        {
            foreach (var field in fields)
                Set(PropertyNames.Steps(field.Key).Aggregate(property, Step), field.Value);
        }

        // A vector, color or rectangle as a list of its numbers.
        void SetParts(SerializedProperty property, Value value)
        {
            var parts = PropertyNames.Children(property).ToList();
            var items = value.List?.Items;
            if (property.propertyType == Kind.Color)
                items = ScalarWriter.ColorParts(value) ?? items;
            if (property.propertyType == Kind.Quaternion && items?.Count == 3)
            {
                var angles = items.ConvertAll(item => (float)ScalarWriter.Real(property, item));
                var turn = Quaternion.Euler(angles[0], angles[1], angles[2]);
                // The Inspector shows the hint, and so the angles as they were given.
                if (property.propertyPath == "m_LocalRotation" && serialized.targetObject is Transform)
                    if (serialized.FindProperty("m_LocalEulerAnglesHint") != null)
                        Write("m_LocalEulerAnglesHint", value);
                items = new[] { turn.x, turn.y, turn.z, turn.w }.Select(one => new Value { Number = one }).ToList();
            }
            var names = string.Join(", ", parts.Select(part => part.name));
            if (property.propertyType == Kind.Generic)
                throw Invalid(property, $"takes an object with any of {names}.");
            if (items?.Count != parts.Count)
                throw Invalid(property, $"takes {parts.Count} values, [{names}], or an object with any of them.");
            for (var index = 0; index < parts.Count; index++)
                Set(parts[index], items[index]);
        }
    }
}
