#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Sceneward.Link
{
    /// <summary>Reads one JSON object whose values are strings, booleans, whole numbers and lists of strings.</summary>
    internal sealed class JsonReader
    {
        readonly string text;
        int at;

        JsonReader(string text) => this.text = text;

        /// <summary>Returns a lookup by name, which gives null for a missing field. Invalid text has no fields.</summary>
        public static Func<string, object?> Read(string text)
        {
            var reader = new JsonReader(text);
            var fields = new Dictionary<string, object>();
            try
            {
                reader.Each('{', '}', () =>
                {
                    var name = reader.String();
                    reader.Expect(':');
                    fields[name] = reader.Value();
                });
                if (text.Substring(reader.at).Trim() != "")
                    fields.Clear();
            }
            catch (Exception error) when (error is FormatException or OverflowException)
            {
                fields.Clear();
            }
            return name => fields.TryGetValue(name, out var value) ? value : null;
        }

        object Value()
        {
            if (Peek() == '"')
                return String();
            if (Peek() == '[')
            {
                var items = new List<string>();
                Each('[', ']', () => items.Add(String()));
                return items;
            }
            var start = at;
            while (at < text.Length && char.IsLetterOrDigit(text[at]))
                at++;
            var word = text.Substring(start, at - start);
            return word is "true" or "false"
                ? (object)(word == "true")
                : long.Parse(word, CultureInfo.InvariantCulture);
        }

        string String()
        {
            Expect('"');
            var value = new StringBuilder();
            for (var c = Next(); c != '"'; c = Next())
                value.Append(c == '\\' ? Escaped() : c);
            return value.ToString();
        }

        char Escaped()
        {
            var c = Next();
            if (c == 'u')
                return (char)
                    int.Parse(
                        $"{Next()}{Next()}{Next()}{Next()}",
                        NumberStyles.AllowHexSpecifier,
                        CultureInfo.InvariantCulture
                    );
            var known = "\"\\/bfnrt".IndexOf(c);
            return known >= 0 ? "\"\\/\b\f\n\r\t"[known] : throw new FormatException();
        }

        void Each(char open, char close, Action read)
        {
            Expect(open);
            for (var isFirst = true; Peek() != close; isFirst = false)
            {
                if (!isFirst)
                    Expect(',');
                read();
            }
            at++;
        }

        void Expect(char wanted)
        {
            if (Peek() != wanted)
                throw new FormatException();
            at++;
        }

        char Peek()
        {
            while (char.IsWhiteSpace(Next())) { }
            return text[--at];
        }

        char Next() => at < text.Length ? text[at++] : throw new FormatException();
    }
}
