#nullable enable
using System;
using System.Globalization;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward
{
    /// <summary>Our part of SessionState, which outlives reloads and ends with the Editor. Main thread only.</summary>
    internal static class Session
    {
        const string Prefix = "Sceneward.";

        public static string Get(string key) => SessionState.GetString(Prefix + key, "");

        public static void Set(string key, string value) => SessionState.SetString(Prefix + key, value);

        public static string GetOrAdd(string key, Func<string> make)
        {
            if (Get(key) == "")
                Set(key, make());
            return Get(key);
        }

        public static ulong GetNumber(string key) => ulong.TryParse(Get(key), out var number) ? number : 0;

        public static void SetNumber(string key, ulong number) =>
            Set(key, number.ToString(CultureInfo.InvariantCulture));

        /// <summary>Null if none are kept, or if a release of the package with another schema kept them.</summary>
        public static byte[]? GetBytes(string key) =>
            Get(key).Split(' ') is { Length: 2 } parts && parts[0] == SchemaHash.Short
                ? Convert.FromBase64String(parts[1])
                : null;

        public static void SetBytes(string key, byte[]? bytes) =>
            Set(key, bytes == null ? "" : $"{SchemaHash.Short} {Convert.ToBase64String(bytes)}");

        public static byte[]? TakeBytes(string key)
        {
            var bytes = GetBytes(key);
            SessionState.EraseString(Prefix + key);
            return bytes;
        }
    }
}
