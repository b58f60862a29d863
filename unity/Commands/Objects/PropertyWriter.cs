#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using static Sceneward.Protocol.FailureReason;
using Kind = UnityEditor.SerializedPropertyType;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Writes values into a SerializedObject. The object itself changes only when that is applied.</summary>
    internal sealed class PropertyWriter
    {
        const int MaxListLength = 100_000;

        readonly SerializedObject serialized;
        readonly EditSite? site;
        readonly List<GivenField> given = new();

        /// <param name="site">Unless it has a place in a scene or prefab, references can name only assets.</param>
        public PropertyWriter(SerializedObject serialized, EditSite? site = null) =>
            (this.serialized, this.site) = (serialized, site);

        /// <summary>The top-level fields that were written to.</summary>
        public HashSet<string> Fields { get; } = new();

        /// <summary>For an asset, or an object that is new.</summary>
        /// <returns>A warning, if a material could not be given the keywords that follow from its values.</returns>
        public Failure? ApplyWithoutUndo()
        {
            var material = serialized.targetObject as Material;
            if (material != null && Fields.Contains("m_Shader") && MaterialProperties.SwitchShader(serialized))
            {
                serialized.Update();
                given.ToList().ForEach(field => Write(field));
            }
            serialized.ApplyModifiedPropertiesWithoutUndo();
            return material == null || MaterialProperties.Validate(material) ? null : Refusals.Warning(KeywordsNotSet);
        }

        /// <returns>The path of the property that was written.</returns>
        public string Write(GivenField field)
        {
            var top = Find(field.Path.GetRange(0, 1));
            given.Add(field);
            Fields.Add(top.propertyPath.Split('.')[0]);
            return SetBelow(top, field.Path.Skip(1).ToList(), field.Value!);
        }

        /// <summary>The index after a list's last adds an element. A material also has its shader's properties.</summary>
        public SerializedProperty Find(List<PropertyStep> path)
        {
            var top = PropertyNames.FindTop(serialized, path[0]);
            top ??=
                serialized.targetObject is Material
                    ? MaterialProperties.Find(serialized, path[0])
                    : throw PropertyNames.NotFound(
                        serialized.targetObject.GetType().Name,
                        path[0],
                        PropertyNames.Top(serialized)
                    );
            return path.Skip(1).Aggregate(top, Step);
        }

        /// <summary>The refusal of a value that doesn't fit this property.</summary>
        public static CommandException Misfit(
            SerializedProperty property,
            FailureReason reason,
            params (string, string)[] fields
        ) => Refusals.Invalid(reason, fields.Append(("property", property.propertyPath)).ToArray());

        /// <summary>The object that a value names, if the property can keep a reference to it.</summary>
        public Object? Reference(SerializedProperty property, GivenValue value, string typeName)
        {
            if (value.Kind == GivenKind.Unspecified)
                return null;
            var reference = value.Reference ?? throw Misfit(property, NeedsReference);
            var target = References.Resolve(
                reference,
                typeName,
                site?.Found == null ? null : new Func<ObjectRef, Object>(site.Lookup)
            );
            var (holder, owner) = (References.OwnerOf(serialized.targetObject), References.OwnerOf(target));
            // Unity would take such a reference, and lose it at the next save.
            if (!EditorUtility.IsPersistent(target) && !EditorApplication.isPlaying)
                if (holder == null || owner == null || holder.scene != owner.scene)
                    throw Misfit(property, ReferenceAcrossScenes, ("name", reference.Text));
            return target;
        }

        static SerializedProperty Step(SerializedProperty parent, PropertyStep step)
        {
            if (step.IsSize && PropertyNames.IsList(parent))
                return parent.FindPropertyRelative("Array.size");
            if (!step.HasIndex && !step.IsAppend)
                return PropertyNames.Child(parent, step);
            if (!PropertyNames.IsList(parent) && !parent.isFixedBuffer)
                throw Misfit(parent, NotAList);
            var size = parent.isFixedBuffer ? parent.fixedBufferSize : parent.arraySize;
            var index = step.IsAppend ? size : (int)step.Index;
            if (index > (parent.isFixedBuffer ? size - 1 : size))
                throw Misfit(parent, NoSuchElement, ("count", $"{size}"), ("element", step.Name));
            if (parent.isFixedBuffer)
                return parent.GetFixedBufferElementAtIndex(index);
            if (index == size)
                ManagedReferences.Resize(parent, size + 1);
            return parent.GetArrayElementAtIndex(index);
        }

        string SetBelow(SerializedProperty start, List<PropertyStep> steps, GivenValue value)
        {
            var parent = steps.Take(steps.Count - 1).Aggregate(start, Step);
            var last = steps.LastOrDefault();
            var addsListener = last?.IsAppend == true && !parent.isArray && Listeners.CallsOf(parent) != null;
            var property = last == null || addsListener ? parent : Step(parent, last);
            var path = property.propertyPath;
            if (addsListener)
                Listeners.Append(property, new List<GivenValue> { value }, this);
            else
                Set(property, value);
            return path;
        }

        public void Set(SerializedProperty property, GivenValue value)
        {
            if (site?.Earlier.NamedBy(value.Reference) is { } earlier)
                value.Text = earlier.Id;
            if (
                serialized.targetObject is RectTransform
                && property.propertyPath is "m_LocalPosition.x" or "m_LocalPosition.y"
            )
                throw Refusals.Invalid(PositionIsAnchored);
            if (property.propertyType == Kind.ObjectReference)
                SetReference(property, value);
            else if (property.propertyType == Kind.ManagedReference)
                SetManaged(property, value);
            else if (property.propertyType == Kind.ArraySize)
                ManagedReferences.SetSize(property, (int)ScalarWriter.Whole(property, value, 0, MaxListLength));
            else if (ScalarWriter.TryWrite(property, value))
                return;
            else if (PropertyNames.IsList(property))
                SetList(property, value);
            else if (value.Kind == GivenKind.Fields && !value.HasTypeName)
                SetFields(property, value.Fields);
            else if (value.Kind == GivenKind.List && Listeners.CallsOf(property) != null)
                Listeners.Write(property, value.Items, this);
            else if (property.FindPropertyRelative("m_Texture") is { propertyType: Kind.ObjectReference } texture)
                SetReference(texture, value);
            else if (PropertyValues.IsColor32(property))
                property.colorValue = ColorOf(property, value);
            else
                SetParts(property, value);
        }

        void SetReference(SerializedProperty property, GivenValue value)
        {
            // "PPtr<$Name>" in a script, and "PPtr<Name>" in a built-in class, whose name C# may not have.
            var declared = property.type.Replace("PPtr<", "").TrimEnd('>');
            // Natively, a ScriptableObject such as a render pipeline's asset is a MonoBehaviour too.
            var isKnown =
                declared.StartsWith("$", StringComparison.Ordinal)
                || (declared != nameof(MonoBehaviour) && TypeNames.IsObjectType(declared));
            var target = Reference(property, value, isKnown ? declared.TrimStart('$') : "Object");
            property.objectReferenceValue = target;
            if (property.objectReferenceValue != target)
                throw Misfit(property, ReferenceOfWrongType, ("type", declared.TrimStart('$')), ("name", value.Text));
        }

        void SetManaged(SerializedProperty property, GivenValue value)
        {
            if (value.Kind == GivenKind.Unspecified)
                property.managedReferenceValue = null;
            else if (
                value.Kind != GivenKind.Fields
                || (!value.HasTypeName && property.managedReferenceFullTypename == "")
            )
                throw Misfit(property, NeedsTypeName);
            else if (value.HasTypeName)
            {
                var declared = TypeNames.OfManagedReference(property.managedReferenceFieldTypename) ?? typeof(object);
                property.managedReferenceValue = Activator.CreateInstance(
                    TypeNames.Find(value.TypeName, declared),
                    true
                );
            }
            SetFields(property, value.Fields);
        }

        void SetList(SerializedProperty property, GivenValue list)
        {
            if (list.Kind != GivenKind.List || list.Items.Count > MaxListLength)
                throw Misfit(property, NeedsList, ("most", $"{MaxListLength}"));
            // Emptied first, so that no element keeps fields of the one that had its place.
            property.arraySize = 0;
            property.arraySize = list.Items.Count;
            for (var index = 0; index < list.Items.Count; index++)
                Set(property.GetArrayElementAtIndex(index), list.Items[index]);
        }

        void SetFields(SerializedProperty property, List<GivenField> fields) =>
            fields.ForEach(field => SetBelow(property, field.Path, field.Value!));

        static Color ColorOf(SerializedProperty property, GivenValue value) =>
            value.Color.Count == 4 && value.Color.TrueForAll(part => part is >= 0 and <= 1)
                ? new Color((float)value.Color[0], (float)value.Color[1], (float)value.Color[2], (float)value.Color[3])
                : throw Misfit(property, NeedsColor);

        // A vector, color or rectangle as a list of its numbers.
        void SetParts(SerializedProperty property, GivenValue value)
        {
            var parts = PropertyNames.Children(property).ToList();
            var items = value.Items;
            if (property.propertyType == Kind.Color && value.Color.Count > 0)
                items = value.Color.ConvertAll(one => new GivenValue { Number = one });
            if (property.propertyType == Kind.Quaternion && items.Count == 3)
            {
                var angles = items.ConvertAll(item => (float)ScalarWriter.Real(property, item));
                var turn = Quaternion.Euler(angles[0], angles[1], angles[2]);
                // The Inspector shows the hint, and so the angles as they were given.
                if (property.propertyPath == "m_LocalRotation" && serialized.targetObject is Transform)
                    if (serialized.FindProperty("m_LocalEulerAnglesHint") is { } hint)
                    {
                        Fields.Add(hint.name);
                        Set(hint, value);
                    }
                items = new[] { turn.x, turn.y, turn.z, turn.w }
                    .Select(one => new GivenValue { Number = one })
                    .ToList();
            }
            var names = ("names", string.Join(", ", parts.Select(part => part.name)));
            if (property.propertyType is Kind.Generic or Kind.AnimationCurve or Kind.Gradient)
                throw Misfit(property, NeedsFields, names);
            if (items.Count == 0 || items.Count != parts.Count)
                throw Misfit(property, NeedsTuple, names, ("count", $"{parts.Count}"));
            for (var index = 0; index < parts.Count; index++)
                Set(parts[index], items[index]);
        }
    }
}
