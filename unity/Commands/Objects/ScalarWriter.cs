#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditorInternal;
using UnityEngine;
using static Sceneward.Commands.PropertyWriter;
using Given = Sceneward.Protocol.Value.KindOneofCase;
using Kind = UnityEditor.SerializedPropertyType;
using Numeric = UnityEditor.SerializedPropertyNumericType;

namespace Sceneward.Commands
{
    /// <summary>Writes numbers, flags, texts and enums. Unity would clamp or drop what doesn't fit; this refuses it.</summary>
    internal static class ScalarWriter
    {
        public const double LargestExact = 9007199254740991;

        static readonly CultureInfo invariant = CultureInfo.InvariantCulture;
        static readonly Regex hexColor = new("^#([0-9a-fA-F]{2}){3,4}$");

        /// <summary>False if the property is made of others.</summary>
        public static bool TryWrite(SerializedProperty property, Value value)
        {
            switch (property.propertyType)
            {
                case Kind.Boolean:
                    property.boolValue = Flag(property, value);
                    return true;
                case Kind.Float when property.numericType == Numeric.Double:
                    property.doubleValue = Real(property, value);
                    return true;
                case Kind.Float:
                    property.floatValue = (float)Real(property, value);
                    return true;
                case Kind.String:
                    property.stringValue = Text(property, value);
                    return true;
                case Kind.Character:
                    property.intValue =
                        value.Text.Length == 1 ? value.Text[0] : (int)Whole(property, value, 0, char.MaxValue);
                    return true;
                case Kind.Enum:
                    property.longValue = IsNamed(value)
                        ? Combine(value, name => Member(property, name))
                        : (long)Whole(property, value, int.MinValue, uint.MaxValue);
                    return true;
                case Kind.LayerMask when value.Fields == null:
                    property.intValue = unchecked(
                        (int)(
                            IsNamed(value)
                                ? Combine(value, name => 1L << Layer(property, name))
                                : (long)Whole(property, value, int.MinValue, uint.MaxValue)
                        )
                    );
                    return true;
                case Kind.Integer when property.numericType == Numeric.UInt64:
                    property.ulongValue = (ulong)Whole(property, value, 0, ulong.MaxValue);
                    return true;
                case Kind.Integer:
                    property.longValue = Integer(property, value);
                    return true;
                default:
                    return false;
            }
        }

        public static double Real(SerializedProperty property, Value value)
        {
            var number = value.Number;
            if (
                value.KindCase != Given.Number
                && !double.TryParse(value.Text, NumberStyles.Float, invariant, out number)
            )
                throw Invalid(property, "takes a number.");
            var fits = property.numericType == Numeric.Double || Math.Abs(number) <= float.MaxValue;
            if (double.IsNaN(number) || (double.IsInfinity(number) ? IsPlacement(property) : !fits))
                throw Invalid(property, $"can't hold {number.ToString(invariant)}.");
            return number;
        }

        public static decimal Whole(SerializedProperty property, Value value, decimal least, decimal most)
        {
            if (Math.Abs(value.Number) > LargestExact)
                throw Invalid(property, "takes so large a number only as a string, since JSON would round it.");
            var text = value.KindCase == Given.Number ? value.Number.ToString("G17", invariant) : value.Text;
            return
                decimal.TryParse(text, NumberStyles.Float, invariant, out var number)
                && number == decimal.Truncate(number)
                && number >= least
                && number <= most
                ? number
                : throw Invalid(property, FormattableString.Invariant($"takes a whole number from {least} to {most}."));
        }

        /// <summary>The four parts of "#RRGGBB", "#RRGGBBAA" or [r, g, b]. Null for any other value.</summary>
        public static List<Value>? ColorParts(Value value)
        {
            var parts = hexColor.Match(value.Text) is { Success: true } match
                ? match
                    .Groups[1]
                    .Captures.Cast<Capture>()
                    .Select(pair => new Value { Number = Convert.ToInt32(pair.Value, 16) / 255.0 })
                    .ToList()
                : value.List?.Items;
            return parts?.Count == 3 ? parts.Append(new Value { Number = 1 }).ToList() : parts;
        }

        static bool IsPlacement(SerializedProperty property) => property.serializedObject.targetObject is Transform;

        static bool IsOfGameObject(SerializedProperty property, string path) =>
            property.serializedObject.targetObject is GameObject && property.propertyPath == path;

        static bool Flag(SerializedProperty property, Value value)
        {
            if (value.KindCase == Given.Flag)
                return value.Flag;
            return (value.KindCase == Given.Number ? value.Number.ToString(invariant) : value.Text) switch
            {
                "true" or "1" => true,
                "false" or "0" => false,
                _ => throw Invalid(property, "takes true or false."),
            };
        }

        static string Text(SerializedProperty property, Value value)
        {
            if (value.KindCase != Given.Text)
                throw Invalid(property, "takes a string.");
            if (IsOfGameObject(property, "m_TagString") && !InternalEditorUtility.tags.Contains(value.Text))
                throw Invalid(
                    property,
                    $"takes one of the project's tags: {string.Join(", ", InternalEditorUtility.tags)}."
                );
            return value.Text;
        }

        static long Integer(SerializedProperty property, Value value)
        {
            if (IsOfGameObject(property, "m_Layer"))
                return IsNamed(value) ? Layer(property, value.Text) : (long)Whole(property, value, 0, 31);
            // Built-in classes keep many flags and enums as plain numbers.
            if (value.KindCase == Given.Flag && property.serializedObject.targetObject is not MonoBehaviour)
                return value.Flag ? 1 : 0;
            if (IsNamed(value) && ApiEnum(property) is { } type)
                return Combine(value, name =>
                    Convert.ToInt64(Enum.Parse(type, OneOf(property, name, Enum.GetNames(type))))
                );
            var (least, most) = property.numericType switch
            {
                Numeric.Int8 => (sbyte.MinValue, sbyte.MaxValue),
                Numeric.UInt8 => (0, byte.MaxValue),
                Numeric.Int16 => (short.MinValue, short.MaxValue),
                Numeric.UInt16 => (0, ushort.MaxValue),
                Numeric.UInt32 => (0, uint.MaxValue),
                Numeric.Int64 => (long.MinValue, long.MaxValue),
                _ => ((long)int.MinValue, (long)int.MaxValue),
            };
            return (long)Whole(property, value, least, most);
        }

        // The enum of the scripting API's property of that name. Only its type is read.
        static Type? ApiEnum(SerializedProperty property) =>
            property
                .serializedObject.targetObject.GetType()
                .GetProperties()
                .FirstOrDefault(one =>
                    one.PropertyType.IsEnum && PropertyNames.Plain(one.Name) == PropertyNames.Plain(property.name)
                )
                ?.PropertyType;

        static bool IsNamed(Value value) =>
            value.List != null
            || (value.KindCase == Given.Text && !double.TryParse(value.Text, NumberStyles.Float, invariant, out _));

        static long Combine(Value value, Func<string, long> valueOf) =>
            (value.List?.Items.Select(item => item.Text) ?? value.Text.Split('|', ','))
                .Select(name => valueOf(name.Trim()))
                .Aggregate(0L, (all, one) => all | one);

        static long Member(SerializedProperty property, string name)
        {
            var names = property.enumNames;
            property.enumValueIndex = Array.IndexOf(names, OneOf(property, name, names));
            return property.longValue;
        }

        static string OneOf(SerializedProperty property, string name, string[] names) =>
            names.FirstOrDefault(one => one == name)
            ?? names.FirstOrDefault(one => PropertyNames.Plain(one) == PropertyNames.Plain(name))
            ?? throw Invalid(property, $"has no value \"{name}\". It has {string.Join(", ", names.Take(60))}.");

        static int Layer(SerializedProperty property, string name) =>
            name != "" && LayerMask.NameToLayer(name) is var layer and >= 0
                ? layer
                : throw Invalid(property, $"names the layer \"{name}\", which the project does not have.");
    }
}
