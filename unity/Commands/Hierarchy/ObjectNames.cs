#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Sceneward.Commands
{
    /// <summary>The two ways to name an object, exactly as src/scene/object-id.ts and hierarchy-path.ts define them.</summary>
    internal static class ObjectNames
    {
        const int PartLength = 8;

        static readonly Regex idPattern = new(@"^#?([a-z]{11})(?:\.([a-z]{8}))?\z");

        public static string IdPrefix(string fileGuid) => Letters(Hash(fileGuid, 0x811c9dc5, 0x01000193), 3);

        public static string Id(string fileGuid, string key)
        {
            var text = fileGuid + ":" + key;
            return IdPrefix(fileGuid)
                + Letters(Hash(text, 0x811c9dc5, 0x01000193), 4)
                + Letters(Hash(text, 0x9747b28c, 0x5bd1e995), 4);
        }

        /// <summary>From the two numbers of a GlobalObjectId.</summary>
        public static string Key(ulong fileId, ulong prefabInstanceId) =>
            (prefabInstanceId == 0 ? fileId : (fileId ^ prefabInstanceId) & long.MaxValue).ToString(
                CultureInfo.InvariantCulture
            );

        /// <summary>The id in a reference, if it has the form of one. Without its '#' it may also be a name.</summary>
        public static string? AsId(string reference) =>
            idPattern.Match(reference) is { Success: true } match ? match.Groups[1].Value : null;

        /// <summary>A component's id is its GameObject's, a dot, and the end of an id of its own.</summary>
        public static string ComponentId(string ownerId, string ownId) => $"{ownerId}.{PartOf(ownId)}";

        public static string PartOf(string id) => id.Substring(id.Length - PartLength);

        /// <summary>What follows the dot of a component's id. Empty for any other reference.</summary>
        public static string ComponentPart(string reference) => idPattern.Match(reference).Groups[2].Value;

        public static List<T> MatchPath<T>(string wanted, List<T> objects, Func<T, string> pathOf)
        {
            var rooted = wanted.StartsWith("/", StringComparison.Ordinal);
            var unrooted = rooted ? wanted.Substring(1) : wanted;
            var exact = objects.FindAll(one => pathOf(one) is var path && (path == wanted || path == unrooted));
            var ending = "/" + wanted;
            return exact.Count > 0 || rooted
                ? exact
                : objects.FindAll(one => pathOf(one).EndsWith(ending, StringComparison.Ordinal));
        }

        static uint Hash(string text, uint seed, uint multiplier)
        {
            unchecked
            {
                var state = seed;
                foreach (var unit in text)
                    state = (state ^ unit) * multiplier;
                state = (state ^ (state >> 16)) * 0x85ebca6b;
                state = (state ^ (state >> 13)) * 0xc2b2ae35;
                return state ^ (state >> 16);
            }
        }

        static string Letters(uint value, int count)
        {
            var letters = new char[count];
            for (var index = 0; index < count; index++, value /= 26)
                letters[index] = (char)('a' + value % 26);
            return new string(letters);
        }
    }
}
