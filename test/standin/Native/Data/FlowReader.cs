using System;
using System.Collections.Generic;
using System.Text;

namespace Standin
{
    /// <summary>Reads YAML's one-line values, and JSON, which is the same with every text in double quotes.</summary>
    public sealed class FlowReader
    {
        readonly string text;
        readonly bool json;
        int at;

        FlowReader(string text, bool json)
        {
            this.text = text;
            this.json = json;
        }

        internal static Node Read(string text) => new FlowReader(text, false).Value();

        public static Map ReadJson(string text)
        {
            var reader = new FlowReader(text, true);
            var value = reader.Value() as Map;
            return value != null && text.Substring(reader.at).Trim() == "" ? value : throw reader.Malformed();
        }

        internal static bool IsClosed(string quoted)
        {
            var quote = quoted[0];
            for (var index = 1; index < quoted.Length; index++)
            {
                if (quote == '"' && quoted[index] == '\\')
                    index++;
                else if (quoted[index] != quote)
                    continue;
                else if (quote == '\'' && index + 1 < quoted.Length && quoted[index + 1] == quote)
                    index++;
                else
                    return true;
            }
            return false;
        }

        FormatException Malformed() =>
            new FormatException(json ? "JSON parse error: Invalid value." : $"Parser Failure in {text}");

        char Next() => at < text.Length ? text[at++] : throw Malformed();

        char Peek()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at]))
                at++;
            return at < text.Length ? text[at] : throw Malformed();
        }

        bool Take(char expected)
        {
            if (Peek() != expected)
                return false;
            at++;
            return true;
        }

        Node Value()
        {
            var values = new List<Node>();
            if (Take('['))
            {
                while (!Take(']'))
                    values.Add(values.Count == 0 || Take(',') ? Value() : throw Malformed());
                return new Seq(values);
            }
            if (!Take('{'))
                return new Scalar(Word(",]}"));
            var keys = new List<string>();
            while (!Take('}'))
            {
                if ((keys.Count > 0 && !Take(',')) || (json && Peek() != '"'))
                    throw Malformed();
                keys.Add(string.Intern(Word(":")));
                values.Add(Take(':') ? Value() : throw Malformed());
            }
            var map = new Map(keys.ToArray(), values.ToArray(), true);
            return !json && map["fileID"] is Node fileId
                ? new Ref(fileId.AsLong(), map.TextAt("guid"), (int)map.FloatAt("type"))
                : (Node)map;
        }

        string Word(string stops)
        {
            if (Take('"'))
                return Quoted('"');
            if (!json && Take('\''))
                return Quoted('\'');
            var start = at;
            while (at < text.Length && stops.IndexOf(text[at]) < 0)
                at++;
            var word = text.Substring(start, at - start).Trim();
            var literal =
                word == "true"
                || word == "false"
                || word == "null"
                || (word != "" && (word[0] == '-' || char.IsDigit(word[0])));
            return !json || literal ? word : throw Malformed();
        }

        string Quoted(char quote)
        {
            var result = new StringBuilder();
            while (true)
            {
                var letter = Next();
                if (letter == quote && quote == '\'' && at < text.Length && text[at] == quote)
                    result.Append(Next());
                else if (letter == quote)
                    return result.ToString();
                else if (letter == '\\' && quote == '"')
                    result.Append(Escaped(Next()));
                else
                    result.Append(letter);
            }
        }

        string Escaped(char code)
        {
            var digits =
                code == 'x' ? 2
                : code == 'u' ? 4
                : code == 'U' ? 8
                : 0;
            if (digits == 0)
            {
                var known = "nrtbf0".IndexOf(code);
                return (known < 0 ? code : "\n\r\t\b\f\0"[known]).ToString();
            }
            var value = 0;
            while (digits-- > 0)
                value = value * 16 + Convert.ToInt32(Next().ToString(), 16);
            return value > char.MaxValue ? char.ConvertFromUtf32(value) : ((char)value).ToString();
        }
    }
}
