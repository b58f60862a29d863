#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using Kind = UnityEditor.SerializedPropertyType;

namespace Sceneward.Commands
{
    /// <summary>Reads a property in the form that PropertyWriter takes. One instance reads a bounded amount.</summary>
    internal sealed class PropertyJson
    {
        const int MaxDepth = 10;
        const int MaxTextLength = 2000;

        readonly Func<GameObject, string> pathOf;
        int allowance = 2000;

        public PropertyJson(Func<GameObject, string> pathOf) => this.pathOf = pathOf;

        /// <param name="given">What was written. A rotation that was given as angles is read as angles.</param>
        public Value Read(SerializedProperty property, Value? given = null, int depth = 0)
        {
            allowance--;
            switch (property.propertyType)
            {
                case Kind.Boolean:
                    return new Value { Flag = property.boolValue };
                case Kind.String:
                    var text = property.stringValue;
                    return Of(text.Length > MaxTextLength ? Link.Text.Cut(text, MaxTextLength) + "…" : text);
                case Kind.ObjectReference:
                    var target = property.objectReferenceValue;
                    return target == null ? new Value() : Of(References.Spell(target, pathOf));
                case Kind.Enum when property.enumValueIndex >= 0:
                    return Of(property.enumNames[property.enumValueIndex]);
                case Kind.LayerMask:
                    return new Value { Number = property.intValue };
                case Kind.ManagedReference when property.managedReferenceFullTypename == "":
                    return new Value();
                case Kind.Quaternion when given?.List?.Items.Count == 3:
                    var parts = PropertyNames.Children(property).Select(part => part.floatValue).ToArray();
                    var angles = new Quaternion(parts[0], parts[1], parts[2], parts[3]).eulerAngles;
                    return List(
                        new[] { angles.x, angles.y, angles.z }.Select(one => new Value { Number = Math.Round(one, 3) })
                    );
            }
            if (Leaves.NumberOf(property) is { } digits)
                return
                    double.TryParse(digits, NumberStyles.Float, CultureInfo.InvariantCulture, out var number)
                    && Math.Abs(number)
                        <= (property.propertyType == Kind.Float ? double.MaxValue : ScalarWriter.LargestExact)
                    ? new Value { Number = number }
                    : Of(digits);
            if (depth > MaxDepth || allowance < 0)
                return Of("…");
            if (PropertyNames.IsList(property))
                return Elements(property, element => Read(element, null, depth + 1));
            if (Listeners.CallsOf(property) is { } calls)
                return Elements(calls, Listener);
            var children = PropertyNames.Children(property);
            if (property.propertyType is Kind.Vector2 or Kind.Vector3 or Kind.Vector4 or Kind.Quaternion or Kind.Color)
                return List(children.Select(child => Read(child)));
            var fields = new ValueMap();
            foreach (var child in children)
                fields.Entries[child.name] = Read(child, null, depth + 1);
            return new Value { Fields = fields };
        }

        public static string Show(Value value) =>
            value.KindCase switch
            {
                Value.KindOneofCase.Flag => value.Flag ? "true" : "false",
                Value.KindOneofCase.Number => Numbers.Shortest(value.Number),
                Value.KindOneofCase.Text => $"\"{value.Text}\"",
                Value.KindOneofCase.List => $"[{string.Join(", ", value.List!.Items.Select(Show))}]",
                Value.KindOneofCase.Fields => "{"
                    + string.Join(", ", value.Fields!.Entries.Select(field => $"{field.Key}: {Show(field.Value)}"))
                    + "}",
                _ => "null",
            };

        static Value Of(string text) => new() { Text = text };

        static Value List(IEnumerable<Value> items)
        {
            var list = new ValueList();
            list.Items.AddRange(items);
            return new Value { List = list };
        }

        Value Elements(SerializedProperty list, Func<SerializedProperty, Value> read)
        {
            var size = list.arraySize;
            var items = new List<Value>();
            while (items.Count < size && allowance > 0)
                items.Add(read(list.GetArrayElementAtIndex(items.Count)));
            return List(items.Count < size ? items.Append(Of($"…{size - items.Count} more")) : items);
        }

        Value Listener(SerializedProperty call)
        {
            var fields = new ValueMap();
            fields.Entries["target"] = Read(call.FindPropertyRelative("m_Target"));
            fields.Entries["method"] = Read(call.FindPropertyRelative("m_MethodName"));
            if (Listeners.ArgumentOf(call) is { } argument)
                fields.Entries["argument"] = Read(argument);
            return new Value { Fields = fields };
        }
    }
}
