using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Sceneward.CodecTests
{
    /// <summary>Messages to and from the words of object-text.ts, through their public properties alone.</summary>
    internal static class ObjectText
    {
        public static string ToHex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

        public static byte[] FromHex(string hex) =>
            Enumerable.Range(0, hex.Length / 2).Select(i => Convert.ToByte(hex.Substring(2 * i, 2), 16)).ToArray();

        public static string Describe(object? value) =>
            value switch
            {
                null => "null",
                string text => "x" + ToHex(Encoding.Unicode.GetBytes(text)),
                byte[] bytes => "x" + ToHex(bytes),
                bool flag => flag ? "true" : "false",
                float number => Describe((double)number),
                double number => double.IsNaN(number) ? "NaN" : Describe(BitConverter.DoubleToInt64Bits(number)),
                Enum member => Describe(Convert.ToInt32(member)),
                IFormattable integer => integer.ToString(null, CultureInfo.InvariantCulture),
                IList list => Enclose(list.Cast<object>().Select(Describe)),
                IDictionary map => Sorted(map.Keys.Cast<object>().Select(key => (Describe(key), map[key]))),
                _ => Sorted(value.GetType().GetProperties().Select(each => (each.Name, each.GetValue(value)))),
            };

        public static object Build(Type type, Queue<string> words)
        {
            string word = words.Dequeue();
            if (word == "[")
                return Fill(Activator.CreateInstance(type), words);
            if (type == typeof(byte[]))
                return FromHex(word.Substring(1));
            if (type == typeof(string))
            {
                // Not through an Encoding, which would replace lone surrogates before the codec saw them.
                byte[] units = FromHex(word.Substring(1));
                var chars = new char[units.Length / 2];
                Buffer.BlockCopy(units, 0, chars, 0, units.Length);
                return new string(chars);
            }
            if (type.IsEnum)
                return Enum.ToObject(type, int.Parse(word, CultureInfo.InvariantCulture));
            if (type == typeof(float) || type == typeof(double))
            {
                double number = word == "NaN" ? double.NaN : BitConverter.Int64BitsToDouble(long.Parse(word));
                return Convert.ChangeType(number, type);
            }
            return Convert.ChangeType(word, type, CultureInfo.InvariantCulture);
        }

        private static object Fill(object target, Queue<string> words)
        {
            var itemTypes = target.GetType().GetGenericArguments();
            while (words.Peek() != "]")
            {
                if (target is IList list)
                    list.Add(Build(itemTypes[0], words));
                else if (target is IDictionary map)
                    map.Add(Build(itemTypes[0], words), Build(itemTypes[1], words));
                else
                    SetProperty(target, words.Dequeue(), words);
            }
            words.Dequeue();
            return target;
        }

        private static void SetProperty(object message, string name, Queue<string> words)
        {
            var property = message.GetType().GetProperty(name);
            if (property.CanWrite)
            {
                property.SetValue(message, Build(property.PropertyType, words));
                return;
            }
            words.Dequeue();
            Fill(property.GetValue(message), words);
        }

        private static string Sorted(IEnumerable<(string Key, object Value)> pairs) =>
            Enclose(pairs.Select(pair => $"{pair.Key} {Describe(pair.Value)}").OrderBy(x => x, StringComparer.Ordinal));

        private static string Enclose(IEnumerable<string> items) => string.Join(" ", items.Prepend("[").Append("]"));
    }
}
