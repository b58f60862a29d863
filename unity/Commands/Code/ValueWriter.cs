#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>
    /// Turns any object into a bounded Value. It reads fields, and calls no getter or ToString of the project's: a
    /// getter can recurse for ever (Vector3.normalized), make an object (Renderer.material) or crash the Editor.
    /// </summary>
    internal sealed class ValueWriter
    {
        const int MaxDepth = 12;
        const int MaxItems = 1000;
        const int MaxValues = 20_000;
        const int MaxTextLength = 65_536;
        const int MaxTotalText = 500_000;
        const int ShortTextLength = 100;
        const long MaxExactInteger = (1L << 53) - 1;

        static readonly CultureInfo invariant = CultureInfo.InvariantCulture;

        readonly List<object> ancestors = new();
        int valuesLeft = MaxValues;
        int textLeft = MaxTotalText;

        /// <summary>
        /// Converts what a snippet or tool returned. A lazy sequence, alone or in a collection, tuple or anonymous
        /// object, counts as part of that code: it is enumerated, and its exceptions propagate.
        /// </summary>
        public static Value From(object? value) => new ValueWriter().Write(value, isReturned: true);

        /// <summary>Converts what a query read. Lazy sequences are not enumerated.</summary>
        public static Value FromRead(object? value) => new ValueWriter().Write(value, isReturned: false);

        Value Write(object? value, bool isReturned)
        {
            valuesLeft--;
            if (value == null)
                return new Value();
            if (Simple(value) is { } simple)
                return simple;
            value = PlainData.Unwrap(value);
            var type = value.GetType();
            if (ancestors.Exists(ancestor => ReferenceEquals(ancestor, value)))
                return Note($"cycle: {PlainData.NameOf(type)}");
            if (ancestors.Count == MaxDepth)
                return Note($"too deep: {PlainData.NameOf(type)}");
            ancestors.Add(value);
            var written =
                value is IEnumerable items && (isReturned || PlainData.IsCollection(type))
                    ? Sequence(items, isReturned)
                    : Fields(value, isReturned && PlainData.IsTupleLike(type));
            ancestors.RemoveAt(ancestors.Count - 1);
            return written;
        }

        Value? Simple(object value) =>
            value switch
            {
                bool flag => new Value { Flag = flag },
                string text => TextValue(text),
                char or Enum or Guid or Version or IntPtr or UIntPtr => TextValue(value.ToString()),
                // It goes through its shortest text, or else 0.1f would be 0.10000000149011612.
                float single when !float.IsNaN(single) && !float.IsInfinity(single) => Number(
                    double.Parse(Numbers.Shortest(single), invariant)
                ),
                long whole when whole is > MaxExactInteger or < -MaxExactInteger => TextValue(
                    whole.ToString(invariant)
                ),
                ulong whole when whole > MaxExactInteger => TextValue(whole.ToString(invariant)),
                sbyte or byte or short or ushort or int or uint or long or ulong or float or double or decimal =>
                    Number(Convert.ToDouble(value, invariant)),
                DateTime or DateTimeOffset => TextValue(((IFormattable)value).ToString("O", invariant)),
                TimeSpan span => TextValue(span.ToString("c", invariant)),
                UnityEngine.Object target => target == null ? new Value() : Reference(target),
                Scene scene => scene.IsValid() ? Map(("name", scene.name), ("path", scene.path)) : new Value(),
                MemberInfo
                or Assembly
                or Uri
                or System.Text.StringBuilder
                or System.IO.FileSystemInfo when IsCoreLibraryValue(value) => TextValue(value.ToString()),
                Exception error when IsCoreLibraryValue(value) => TextValue($"{error.GetType().Name}: {error.Message}"),
                Delegate or Task => Note(PlainData.NameOf(value.GetType())),
                _ => null,
            };

        static bool IsCoreLibraryValue(object value) =>
            value.GetType().Assembly is var home && (home == typeof(object).Assembly || home == typeof(Uri).Assembly);

        static Value Number(double number) =>
            double.IsNaN(number) || double.IsInfinity(number)
                ? new Value { Text = number.ToString(invariant) }
                : new Value { Number = number };

        static Value Note(string note) => new() { Text = $"({note})" };

        Value TextValue(string text) => new() { Text = Bounded(text) };

        string Bounded(string text)
        {
            var kept = Text.Cut(text, Math.Min(MaxTextLength, Math.Max(textLeft, ShortTextLength)));
            textLeft -= kept.Length;
            return kept.Length == text.Length ? text : $"{kept}… ({text.Length - kept.Length} more characters)";
        }

        Value Map(params (string Key, string? Text)[] entries)
        {
            var map = new ValueMap();
            foreach (var (key, text) in entries.Where(entry => !string.IsNullOrEmpty(entry.Text)))
                map.Entries[key] = TextValue(text!);
            return new Value { Fields = map };
        }

        Value Reference(UnityEngine.Object target)
        {
            var found = PropertyValues.Describe(target);
            return Map(
                ("type", found.Type),
                ("name", found.Name),
                ("id", found.Id),
                ("path", found.HierarchyPath),
                ("asset", found.AssetPath)
            );
        }

        Value Sequence(IEnumerable items, bool isReturned)
        {
            var taken = new List<Value>();
            var keys = items is IDictionary ? new List<Value>() : null;
            var isCut = false;
            var cursor = items is IDictionary dictionary ? dictionary.GetEnumerator() : items.GetEnumerator();
            using (cursor as IDisposable)
            {
                while (cursor.MoveNext() && !(isCut = taken.Count == MaxItems || valuesLeft <= 0))
                {
                    var entry = keys == null ? null : (IDictionaryEnumerator)cursor;
                    keys?.Add(Write(entry!.Key, isReturned));
                    taken.Add(Write(entry == null ? cursor.Current : entry.Value, isReturned));
                }
            }
            var rest =
                !isCut ? null
                : items is ICollection counted ? Note($"{counted.Count - taken.Count} more")
                : Note("more");
            if (keys != null && ByName(keys, taken, rest) is { } map)
                return new Value { Fields = map };
            var list = new ValueList();
            list.Items.AddRange(keys == null ? taken : keys.Zip(taken, Pair));
            if (rest != null)
                list.Items.Add(rest);
            return new Value { List = list };
        }

        /// <summary>Returns null unless every key has a distinct text.</summary>
        static ValueMap? ByName(List<Value> keys, List<Value> values, Value? rest)
        {
            var map = new ValueMap();
            for (var index = 0; index < keys.Count; index++)
            {
                var name = keys[index].KindCase switch
                {
                    Value.KindOneofCase.Text => keys[index].Text,
                    Value.KindOneofCase.Number => Numbers.Shortest(keys[index].Number),
                    _ => null,
                };
                // JavaScript would take "__proto__" for the object's prototype.
                if (name is null or "__proto__" or "…" || map.Entries.ContainsKey(name))
                    return null;
                map.Entries[name] = values[index];
            }
            if (rest != null)
                map.Entries["…"] = rest;
            return map;
        }

        static Value Pair(Value key, Value value) =>
            new() { Fields = new ValueMap { Entries = { ["key"] = key, ["value"] = value } } };

        Value Fields(object value, bool isReturned)
        {
            var map = new ValueMap();
            foreach (var (name, field) in PlainData.ShownFields(value.GetType()))
            {
                if (valuesLeft <= 0)
                {
                    map.Entries["…"] = Note("more");
                    break;
                }
                map.Entries[name] = Write(field.GetValue(value), isReturned);
            }
            return new Value { Fields = map };
        }
    }
}
