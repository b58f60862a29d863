#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Sceneward.Commands
{
    /// <summary>The three functions that a lookup shares with src/scene/. A test holds them equal.</summary>
    internal static class ObjectNames
    {
        const int PartLength = 8;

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

        /// <summary>A component's id is its GameObject's, a dot, and this end of an id of its own.</summary>
        public static string PartOf(string id) => id.Substring(id.Length - PartLength);

        /// <summary>Without "m_", a property's backing-field marks, spaces, underscores and letter case.</summary>
        public static string Plain(string name)
        {
            var bare = name.StartsWith("m_", StringComparison.Ordinal) ? name.Substring(2) : name;
            return string.Concat(bare.Replace(">k__BackingField", "").Where(char.IsLetterOrDigit)).ToLowerInvariant();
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
