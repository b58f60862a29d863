#nullable enable
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Sceneward.Link
{
    /// <summary>Writes one JSON object on one line.</summary>
    internal sealed class Json
    {
        readonly StringBuilder text = new();

        public Json Add(string name, string? value) => Raw(name, value == null ? "null" : Quote(value));

        public Json Add(string name, long value) => Raw(name, value.ToString(CultureInfo.InvariantCulture));

        public Json Add(string name, bool value) => Raw(name, value ? "true" : "false");

        public Json Add(string name, Json value) => Raw(name, value.ToString());

        public Json Add(string name, IEnumerable<Json> items) => Raw(name, $"[{string.Join(",", items)}]");

        public Json Add(string name, IEnumerable<string> items) =>
            Raw(name, $"[{string.Join(",", items.Select(Quote))}]");

        public override string ToString() => "{" + text + "}";

        Json Raw(string name, string value)
        {
            text.Append(text.Length > 0 ? "," : "").Append(Quote(name)).Append(':').Append(value);
            return this;
        }

        static string Quote(string value)
        {
            var quoted = new StringBuilder("\"", value.Length + 2);
            foreach (var c in value)
            {
                if (c == '"' || c == '\\')
                    quoted.Append('\\').Append(c);
                else if (c < ' ' || char.IsSurrogate(c))
                    quoted.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture));
                else
                    quoted.Append(c);
            }
            return quoted.Append('"').ToString();
        }
    }
}
