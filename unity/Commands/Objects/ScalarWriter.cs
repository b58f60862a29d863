#nullable enable
using System;
using System.Globalization;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditorInternal;
using UnityEngine;
using static Sceneward.Commands.PropertyWriter;
using static Sceneward.Protocol.FailureReason;
using Kind = UnityEditor.SerializedPropertyType;
using Numeric = UnityEditor.SerializedPropertyNumericType;

namespace Sceneward.Commands
{
    /// <summary>Writes numbers, flags, texts and enums. Unity would clamp or drop what doesn't fit; this refuses it.</summary>
    internal static class ScalarWriter
    {
        /// <summary>False if the property is made of others.</summary>
        public static bool TryWrite(SerializedProperty property, GivenValue value)
        {
            switch (property.propertyType)
            {
                case Kind.Boolean:
                    property.boolValue = value.HasFlag ? value.Flag : throw Misfit(property, NeedsFlag);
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
                    property.longValue = value.IsNamed
                        ? Combine(value, name => Member(property, name))
                        : (long)Whole(property, value, int.MinValue, uint.MaxValue);
                    return true;
                case Kind.LayerMask when value.Kind != GivenKind.Fields:
                    var mask = value.IsNamed
                        ? Combine(value, name => 1L << Layer(property, name))
                        : (long)Whole(property, value, int.MinValue, uint.MaxValue);
                    property.intValue = unchecked((int)mask);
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

        public static double Real(SerializedProperty property, GivenValue value)
        {
            var number = value.HasNumber ? value.Number : throw Misfit(property, NeedsNumber);
            var fits = double.IsInfinity(number)
                ? property.serializedObject.targetObject is not Transform
                : property.numericType == Numeric.Double || Math.Abs(number) <= float.MaxValue;
            return fits ? number : throw Misfit(property, NumberOutOfRange, ("number", Numbers.Shortest(number)));
        }

        public static decimal Whole(SerializedProperty property, GivenValue value, decimal least, decimal most)
        {
            if (value.IsRounded)
                throw Misfit(property, NumberWasRounded);
            var invariant = CultureInfo.InvariantCulture;
            var isWhole = decimal.TryParse(value.Whole, NumberStyles.Integer, invariant, out var number);
            return isWhole && number >= least && number <= most
                ? number
                : throw Misfit(property, NeedsWholeNumber, ("least", least.ToString(invariant)), ("most", $"{most}"));
        }

        static bool IsOfGameObject(SerializedProperty property, string path) =>
            property.serializedObject.targetObject is GameObject && property.propertyPath == path;

        static string Text(SerializedProperty property, GivenValue value)
        {
            if (value.Kind != GivenKind.Text)
                throw Misfit(property, NeedsText);
            if (IsOfGameObject(property, "m_TagString") && !InternalEditorUtility.tags.Contains(value.Text))
                throw Misfit(property, NoSuchTag, ("names", string.Join(", ", InternalEditorUtility.tags)));
            return value.Text;
        }

        static long Integer(SerializedProperty property, GivenValue value)
        {
            if (IsOfGameObject(property, "m_Layer"))
                return value.IsNamed ? Layer(property, value.Text) : (long)Whole(property, value, 0, 31);
            // Built-in classes keep many flags and enums as plain numbers.
            if (value.Kind == GivenKind.Flag && property.serializedObject.targetObject is not MonoBehaviour)
                return value.Flag ? 1 : 0;
            if (value.IsNamed && ApiEnum(property) is { } type)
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
                    one.PropertyType.IsEnum && ObjectNames.Plain(one.Name) == ObjectNames.Plain(property.name)
                )
                ?.PropertyType;

        static long Combine(GivenValue value, Func<string, long> valueOf) =>
            value.Names.Select(valueOf).Aggregate(0L, (all, one) => all | one);

        static long Member(SerializedProperty property, string name)
        {
            var names = property.enumNames;
            property.enumValueIndex = Array.IndexOf(names, OneOf(property, name, names));
            return property.longValue;
        }

        static string OneOf(SerializedProperty property, string name, string[] names) =>
            names.FirstOrDefault(one => one == name)
            ?? names.FirstOrDefault(one => ObjectNames.Plain(one) == ObjectNames.Plain(name))
            ?? throw Misfit(property, NoSuchMember, ("name", name), ("names", string.Join(", ", names.Take(60))));

        static int Layer(SerializedProperty property, string name) =>
            name != "" && LayerMask.NameToLayer(name) is var layer and >= 0
                ? layer
                : throw Misfit(property, NoSuchLayer, ("name", name));
    }
}
