#nullable enable
namespace Sceneward.Link
{
    internal static class Text
    {
        /// <summary>At most this many UTF-16 units, and never half of a surrogate pair.</summary>
        public static string Cut(string text, int length) =>
            text.Length <= length
                ? text
                : text.Substring(0, char.IsHighSurrogate(text[length - 1]) ? length - 1 : length);
    }
}
