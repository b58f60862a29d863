#nullable enable
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using UnityEditor;
using Kind = UnityEditor.SerializedPropertyType;
using Numeric = UnityEditor.SerializedPropertyNumericType;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>A serialized value that has no parts: a number, a text, a reference, a list's size, a managed type.</summary>
    internal readonly struct Leaf
    {
        public Leaf(string text, Object? target, bool overridden, bool isManaged = false) =>
            (Text, Target, Overridden, IsManaged) = (text, target, overridden, isManaged);

        public string Text { get; }
        public Object? Target { get; }
        public bool Overridden { get; }

        /// <summary>It is a managed reference, whose object's leaves follow it. Inverses don't store this.</summary>
        public bool IsManaged { get; }

        public bool SameAs(Leaf other) => Text == other.Text && Target == other.Target;
    }

    /// <summary>Reads and writes serialized data exactly, leaf by leaf.</summary>
    internal static class Leaves
    {
        // Starts the text of a managed reference to an object that came earlier, whose path then follows.
        const string SameAs = "=";

        static readonly CultureInfo invariant = CultureInfo.InvariantCulture;

        /// <summary>By path, with each list's size and each managed type before what it holds.</summary>
        /// <param name="fields">Top-level fields. Null is all that may be written.</param>
        public static List<(string Path, Leaf Leaf)> Of(Object target, ICollection<string>? fields = null)
        {
            using var serialized = new SerializedObject(target);
            var leaves = new List<(string, Leaf)>();
            var isInstance = PrefabUtility.IsPartOfPrefabInstance(target);
            foreach (var step in PropertyNames.Top(serialized).Where(top => fields?.Contains(top.name) != false))
            {
                var pathsById = new Dictionary<long, string>();
                bool enter;
                do
                {
                    var text = TextOf(step);
                    var reference = step.propertyType == Kind.ObjectReference ? step.objectReferenceValue : null;
                    var isManaged = step.propertyType == Kind.ManagedReference;
                    // Managed references can share an object, and form cycles.
                    enter =
                        isManaged && text != ""
                            ? pathsById.TryAdd(step.managedReferenceId, step.propertyPath)
                            : text == null;
                    if (isManaged && text != "" && !enter)
                        text = SameAs + pathsById[step.managedReferenceId];
                    if (text != null)
                        leaves.Add(
                            (step.propertyPath, new Leaf(text, reference, isInstance && step.prefabOverride, isManaged))
                        );
                } while (step.Next(enter) && step.propertyPath.Contains("."));
            }
            return leaves;
        }

        public static bool AreSame(List<(string Path, Leaf Leaf)> left, List<(string Path, Leaf Leaf)> right) =>
            left.Count == right.Count
            && left.Zip(right, (one, other) => one.Path == other.Path && one.Leaf.SameAs(other.Leaf)).All(same => same);

        public static void Write(SerializedObject serialized, IEnumerable<(string Path, Leaf Leaf)> leaves)
        {
            foreach (var (path, leaf) in leaves)
                if (serialized.FindProperty(path) is { } property)
                    Write(property, leaf);
        }

        static void Write(SerializedProperty property, Leaf leaf)
        {
            switch (property.propertyType)
            {
                case Kind.ObjectReference:
                    property.objectReferenceValue = leaf.Target;
                    break;
                case Kind.String:
                    property.stringValue = leaf.Text;
                    break;
                case Kind.Boolean:
                    property.boolValue = leaf.Text == "1";
                    break;
                case Kind.ManagedReference when leaf.Text.StartsWith(SameAs, System.StringComparison.Ordinal):
                    if (property.serializedObject.FindProperty(leaf.Text.Substring(SameAs.Length)) is { } first)
                        property.managedReferenceId = first.managedReferenceId;
                    break;
                case Kind.ManagedReference when property.managedReferenceFullTypename != leaf.Text:
                    var type = TypeNames.OfManagedReference(leaf.Text);
                    property.managedReferenceValue = type == null ? null : System.Activator.CreateInstance(type, true);
                    break;
                case Kind.Float when property.numericType == Numeric.Double:
                    property.doubleValue = double.Parse(leaf.Text, invariant);
                    break;
                case Kind.Float:
                    property.floatValue = float.Parse(leaf.Text, invariant);
                    break;
                case Kind.Integer when property.numericType == Numeric.UInt64:
                    property.ulongValue = ulong.Parse(leaf.Text, invariant);
                    break;
                case Kind.Integer or Kind.Enum:
                    property.longValue = long.Parse(leaf.Text, invariant);
                    break;
                case Kind.ArraySize:
                    ManagedReferences.SetSize(property, int.Parse(leaf.Text, invariant));
                    break;
                case Kind.Character or Kind.LayerMask:
                    property.intValue = int.Parse(leaf.Text, invariant);
                    break;
            }
        }

        static string? TextOf(SerializedProperty property) =>
            property.propertyType switch
            {
                Kind.ObjectReference => "",
                Kind.String => property.stringValue ?? "",
                Kind.ManagedReference => property.managedReferenceFullTypename ?? "",
                _ => PropertyValues.NumberOf(property),
            };
    }
}
