#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>
    /// Compares RectTransforms with how an edit left them. Canvases and layouts set some of their values a frame later,
    /// and that is nobody's change.
    /// </summary>
    internal sealed class RectLayouts
    {
        static readonly HashSet<string> paths = new(DrivenValues.Drivable.Select(one => one.Path));

        readonly Dictionary<RectTransform, HashSet<string>> driven = new();

        /// <summary>A local x and y are included, since Unity works them out from the others.</summary>
        public static bool IsLayout(string path) =>
            paths.Contains(path) || path.StartsWith("m_LocalPosition.", StringComparison.Ordinal);

        public static string TextOf(Dictionary<string, Leaf> leaves) =>
            string.Join(
                " ",
                DrivenValues.Drivable.Select(one => leaves.TryGetValue(one.Path, out var leaf) ? leaf.Text : "")
            );

        /// <summary>Call it before anything is taken back. Removing a layout leaves the values that it has set.</summary>
        public void NoteDriven(IEnumerable<RectTransform> rects)
        {
            foreach (var rect in rects)
                DrivenIn(rect);
        }

        public bool IsDriven(RectTransform rect, string path) => DrivenIn(rect).Contains(path);

        /// <param name="earlier">What <see cref="TextOf"/> gave for it.</param>
        public bool IsUnchanged(RectTransform rect, Dictionary<string, Leaf> leaves, string earlier)
        {
            var (now, then) = (TextOf(leaves).Split(' '), earlier.Split(' '));
            return Enumerable
                .Range(0, now.Length)
                .All(index =>
                    now[index] == then.ElementAtOrDefault(index) || IsDriven(rect, DrivenValues.Drivable[index].Path)
                );
        }

        HashSet<string> DrivenIn(RectTransform rect) =>
            driven.TryGetValue(rect, out var known) ? known : driven[rect] = new HashSet<string>(DrivenValues.Of(rect));
    }
}
