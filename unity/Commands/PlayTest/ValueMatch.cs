#nullable enable
using System;
using System.Linq;
using Sceneward.Protocol;
using Kind = Sceneward.Protocol.Value.KindOneofCase;

namespace Sceneward.Commands
{
    internal static class ValueMatch
    {
        /// <summary>An expected object needs only the fields that matter, and a vector or a colour may be a list.</summary>
        public static bool Matches(Value actual, Value expected, double tolerance) =>
            (actual.KindCase, expected.KindCase) switch
            {
                (Kind.None, Kind.None) => true,
                (Kind.Flag, Kind.Flag) => actual.Flag == expected.Flag,
                (Kind.Text, Kind.Text) => actual.Text == expected.Text,
                (Kind.Number, Kind.Number) => Math.Abs(actual.Number - expected.Number) <= tolerance,
                (Kind.List, Kind.List) => AllMatch(actual.List!.Items.ToArray(), expected.List!, tolerance),
                (Kind.Fields, Kind.List) => Parts(actual.Fields!) is { } parts
                    && AllMatch(parts, expected.List!, tolerance),
                (Kind.Fields, Kind.Fields) => expected.Fields!.Entries.All(field =>
                    actual.Fields!.Entries.TryGetValue(field.Key, out var value)
                    && Matches(value, field.Value, tolerance)
                ),
                _ => false,
            };

        static bool AllMatch(Value[] actual, ValueList expected, double tolerance) =>
            actual.Length == expected.Items.Count
            && actual.Zip(expected.Items, (one, other) => Matches(one, other, tolerance)).All(same => same);

        static Value[]? Parts(ValueMap vector)
        {
            var names = "x y z w r g b a".Split(' ').Where(vector.Entries.ContainsKey).ToArray();
            return names.Length > 1 && names.Length == vector.Entries.Count
                ? names.Select(name => vector.Entries[name]).ToArray()
                : null;
        }
    }
}
