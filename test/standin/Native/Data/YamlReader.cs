using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace Standin
{
    sealed class Document
    {
        public int ClassId;
        public long FileId;
        public bool Stripped;
        public string Type = "";
        public Map Data = Map.Empty;
    }

    /// <summary>Reads the block structure of the YAML that Unity writes.</summary>
    sealed class YamlReader
    {
        readonly string[] lines;
        int row;

        YamlReader(string text) => lines = text.Replace("\r\n", "\n").Split('\n');

        public static Map ReadMap(string text) => new YamlReader(text).Mapping(0);

        public static List<Document> ReadDocuments(string text)
        {
            var reader = new YamlReader(text);
            var documents = new List<Document>();
            while (reader.row < reader.lines.Length)
            {
                var line = reader.lines[reader.row++];
                if (!line.StartsWith("--- !u!", StringComparison.Ordinal))
                    continue;
                var header = line.Substring(7).Split(' ');
                var body = reader.Mapping(0);
                if (header.Length < 2 || body.Keys.Length != 1)
                    throw reader.Malformed();
                documents.Add(
                    new Document
                    {
                        ClassId = int.Parse(header[0]),
                        FileId = new Scalar(header[1].TrimStart('&')).AsLong(),
                        Stripped = header.Length > 2 && header[2] == "stripped",
                        Type = body.Keys[0],
                        Data = body.Values[0] as Map ?? Map.Empty,
                    }
                );
            }
            return documents;
        }

        FormatException Malformed() => new FormatException($"Parser Failure at line {row + 1}");

        /// <summary>Moves to the next line with content, and gives its indent, or -1 at the end of the document.</summary>
        int Indent()
        {
            for (; row < lines.Length && !lines[row].StartsWith("---", StringComparison.Ordinal); row++)
            {
                var indent = 0;
                while (indent < lines[row].Length && lines[row][indent] == ' ')
                    indent++;
                if (indent < lines[row].Length)
                    return indent;
            }
            return -1;
        }

        bool IsItem(int indent) =>
            lines[row][indent] == '-' && (lines[row].Length == indent + 1 || lines[row][indent + 1] == ' ');

        static int KeyEnd(string line, int start)
        {
            var colon = line.IndexOf(": ", start, StringComparison.Ordinal);
            return colon < 0 && line.EndsWith(":", StringComparison.Ordinal) ? line.Length - 1 : colon;
        }

        Map Mapping(int indent)
        {
            var keys = new List<string>();
            var values = new List<Node>();
            while (Indent() == indent && !IsItem(indent))
            {
                var colon = KeyEnd(lines[row], indent);
                if (colon < 0)
                    throw Malformed();
                keys.Add(string.Intern(lines[row].Substring(indent, colon - indent)));
                values.Add(Value(lines[row].Substring(colon + 1).Trim(' '), indent, true));
            }
            return new Map(keys.ToArray(), values.ToArray());
        }

        Seq Sequence(int indent)
        {
            var items = new List<Node>();
            while (Indent() == indent && IsItem(indent))
            {
                var rest = lines[row].Substring(indent + 1).Trim(' ');
                var nested = rest.StartsWith("- ", StringComparison.Ordinal);
                if (nested || (rest != "" && "{['\"".IndexOf(rest[0]) < 0 && KeyEnd(rest, 0) >= 0))
                {
                    lines[row] = new string(' ', indent + 2) + rest;
                    items.Add(nested ? Sequence(indent + 2) : (Node)Mapping(indent + 2));
                }
                else
                    items.Add(Value(rest, indent, false));
            }
            return new Seq(items);
        }

        Node Value(string text, int indent, bool afterKey)
        {
            row++;
            if (text == "")
            {
                var next = Indent();
                if (next > indent)
                    return IsItem(next) ? Sequence(next) : (Node)Mapping(next);
                return afterKey && next == indent && IsItem(next) ? Sequence(next) : (Node)Scalar.Empty;
            }
            if (text[0] == '\'' || text[0] == '"')
            {
                // The closing quote of a text that ends in a line break stands at the margin.
                while (!FlowReader.IsClosed(text))
                    text += "\n" + (row < lines.Length ? lines[row++].TrimStart(' ') : throw Malformed());
                return FlowReader.Read(Fold(text));
            }
            while (Indent() > indent)
                text += " " + lines[row++].Trim(' ');
            return text[0] == '{' || text[0] == '[' ? FlowReader.Read(text) : new Scalar(text);
        }

        static string Fold(string text) =>
            text.IndexOf('\n') < 0
                ? text
                : Regex.Replace(text, "\n(\n*)", breaks => breaks.Length == 1 ? " " : breaks.Groups[1].Value);
    }
}
