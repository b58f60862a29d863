#nullable enable
#if UNITY_EDITOR
using System;
using System.Globalization;
using System.Text;

namespace Sceneward
{
    /// <summary>The text of the spool's files, which src/store/named-logs-spool.ts reads.</summary>
    internal static class SpoolText
    {
        const int MaxMessageLength = 16 * 1024;
        const int MaxNameLength = 200;

        public static string Of(object? message)
        {
            string text;
            try
            {
                text = message is null ? "null" : Convert.ToString(message, CultureInfo.InvariantCulture) ?? "null";
            }
            catch (Exception error)
            {
                // A Unity object's ToString throws off the main thread.
                return $"({message?.GetType()}.ToString threw {error.GetType().Name})";
            }
            if (text.Length <= MaxMessageLength)
                return text;
            var kept = char.IsHighSurrogate(text[MaxMessageLength - 1]) ? MaxMessageLength - 1 : MaxMessageLength;
            return $"{text.Substring(0, kept)}\u2026 (+{text.Length - kept} characters)";
        }

        public static string Name(string? log) => log?.Substring(0, Math.Min(log.Length, MaxNameLength)) ?? "";

        public static byte[] Entry(string log, string message) => Line(log, "\"message\":" + Quote(message));

        /// <summary>A tally is never shorter than one with a lower count, so it can overwrite that in place.</summary>
        public static byte[] Tally(string log, long dropped) =>
            Line(log, "\"dropped\":" + dropped.ToString(CultureInfo.InvariantCulture));

        static byte[] Line(string log, string field)
        {
            var time = DateTime.UtcNow.ToString("yyyy-MM-dd'T'HH:mm:ss.fff'Z'", CultureInfo.InvariantCulture);
            return Encoding.UTF8.GetBytes("{\"log\":" + Quote(log) + ",\"time\":\"" + time + "\"," + field + "}\n");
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
#endif
