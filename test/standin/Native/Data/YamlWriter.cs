using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Standin
{
    static class YamlWriter
    {
        public static string Write(IEnumerable<Document> documents)
        {
            var text = new StringBuilder("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n");
            foreach (var document in documents)
            {
                text.Append(
                    $"--- !u!{document.ClassId} &{document.FileId}{(document.Stripped ? " stripped" : "")}\n{document.Type}:\n"
                );
                WriteMap(text, document.Data, "  ", "  ");
            }
            return text.ToString();
        }

        public static string WriteMap(Map map)
        {
            var text = new StringBuilder();
            WriteMap(text, map, "", "");
            return text.ToString();
        }

        static void WriteMap(StringBuilder text, Map map, string firstIndent, string indent)
        {
            for (var index = 0; index < map.Keys.Length; index++)
            {
                var value = map.Values[index];
                text.Append(index == 0 ? firstIndent : indent).Append(map.Keys[index]).Append(':');
                if (IsBlock(value))
                    WriteMap(text.Append('\n'), (Map)value, indent + "  ", indent + "  ");
                else if (value.Items.Length > 0)
                    WriteItems(text.Append('\n'), value.Items, indent);
                else
                    text.Append(' ').Append(Inline(value)).Append('\n');
            }
        }

        static void WriteItems(StringBuilder text, Node[] items, string indent)
        {
            foreach (var item in items)
            {
                if (IsBlock(item))
                    WriteMap(text, (Map)item, indent + "- ", indent + "  ");
                else
                    text.Append(indent).Append("- ").Append(Inline(item)).Append('\n');
            }
        }

        static bool IsBlock(Node node) => node is Map map && !map.Flow && map.Keys.Length > 0;

        static string Inline(Node node) =>
            node switch
            {
                Ref { Guid: "" } local => $"{{fileID: {local.FileId}}}",
                Ref other => $"{{fileID: {other.FileId}, guid: {other.Guid}, type: {other.Type}}}",
                Map map =>
                    $"{{{string.Join(", ", map.Keys.Select((key, index) => $"{key}: {Inline(map.Values[index])}"))}}}",
                Seq _ => $"[{string.Join(", ", node.Items.Select(Inline))}]",
                _ => Quote(node.Text),
            };

        static string Quote(string text)
        {
            if (text.Any(letter => letter < ' ' || letter > '~'))
                return DoubleQuote(text);
            var plain =
                text == ""
                || (
                    "[]{},#&*!|>'\"%@`?: ".IndexOf(text[0]) < 0
                    && text != "-"
                    && !text.StartsWith("- ", StringComparison.Ordinal)
                    && ": ".IndexOf(text[text.Length - 1]) < 0
                    && !text.Contains(": ")
                    && !text.Contains(" #")
                );
            return plain ? text : $"'{text.Replace("'", "''")}'";
        }

        /// <summary>Valid as YAML and as JSON.</summary>
        public static string DoubleQuote(string text) =>
            '"'
            + string.Concat(
                text.Select(letter =>
                    letter == '\n' ? "\\n"
                    : letter == '"' || letter == '\\' ? $"\\{letter}"
                    : letter < ' ' || letter > '~' ? $"\\u{(int)letter:X4}"
                    : letter.ToString()
                )
            )
            + '"';
    }
}
