#nullable enable
using System;

namespace Sceneward.Link
{
    internal static class Text
    {
        public static string Hex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

        /// <summary>Returns at most this many UTF-16 units, and never half of a surrogate pair.</summary>
        public static string Cut(string text, int length) =>
            text.Length <= length
                ? text
                : text.Substring(0, char.IsHighSurrogate(text[length - 1]) ? length - 1 : length);

        /// <summary>The root cause's type and first line.</summary>
        public static string Summary(Exception error)
        {
            var cause = error.GetBaseException();
            return Cut($"{cause.GetType().Name}: {cause.Message.Split('\r', '\n')[0]}", 500);
        }
    }
}
