#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;
using Sceneward.Link;

namespace Sceneward.Window
{
    /// <summary>Escapes an agent's text for display, so that nothing in it can hide, reorder or imitate other text.</summary>
    internal static class PlainText
    {
        const int LineLength = 200;

        // IMGUI draws only so many characters in one label.
        const int PageLength = 4000;

        public static string Line(string text)
        {
            var kept = Text.Cut(text, LineLength);
            return Visible(kept).Replace("\n", "\\n") + (kept.Length < text.Length ? "…" : "");
        }

        /// <summary>A line break follows each \n in a string, to make code readable.</summary>
        public static List<string> JsonPages(string json) =>
            Pages(Regex.Replace(json, @"\\.", escape => escape.Value == "\\n" ? "\\n\n" : escape.Value));

        public static List<string> Pages(string whole)
        {
            var text = Visible(whole.Replace("\t", "    "));
            var pages = new List<string>();
            for (var at = 0; at < text.Length || pages.Count == 0; at += pages[pages.Count - 1].Length)
                pages.Add(Text.Cut(text.Substring(at, Math.Min(PageLength + 1, text.Length - at)), PageLength));
            return pages;
        }

        // Characters beyond the Basic Multilingual Plane are escaped too: some of them are invisible.
        static string Visible(string text) =>
            Regex.Replace(text, @"[\p{C}\p{Zl}\p{Zp}-[\n]]", hidden =>
                "\\u" + ((int)hidden.Value[0]).ToString("x4", CultureInfo.InvariantCulture)
            );
    }
}
