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
        const int LongestMessage = 16 * 1024;
        const int LongestName = 200;

        public static string Of(object? message)
        {
            string text;
            try
            {
                text = message is null ? "null" : Convert.ToString(message, CultureInfo.InvariantCulture) ?? "null";
            }
            catch (Exception error)
            {
                // As a Unity object's does off the main thread.
                return $"({message?.GetType()}.ToString threw {error.GetType().Name})";
            }
            if (text.Length <= LongestMessage)
                return text;
            var kept = char.IsHighSurrogate(text[LongestMessage - 1]) ? LongestMessage - 1 : LongestMessage;
            return $"{text.Substring(0, kept)}\u2026 (+{text.Length - kept} characters)";
        }

        public static string Name(string? log) => log?.Substring(0, Math.Min(log.Length, LongestName)) ?? "";

        public static byte[] Entry(string log, string message) => Line(log, "\"message\":" + Quote(message));

        /// <summary>Never shorter than one with a lower count, so it can be written over that.</summary>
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
