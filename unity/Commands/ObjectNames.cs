#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Sceneward.Commands
{
    /// <summary>The two ways to name an object, exactly as src/common/object-id.ts and hierarchy-path.ts define them.</summary>
    internal static class ObjectNames
    {
        const int IdLength = 11;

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
        public static string? AsId(string reference)
        {
            var id = reference.StartsWith("#", StringComparison.Ordinal) ? reference.Substring(1) : reference;
            return id.Length == IdLength && id.All(letter => letter is >= 'a' and <= 'z') ? id : null;
        }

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
