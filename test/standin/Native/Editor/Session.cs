using System.Collections.Generic;

namespace Standin
{
    /// <summary>SessionState, EditorPrefs and the selection: small state that lasts until the Editor exits.</summary>
    public static class Session
    {
        static readonly Dictionary<string, object?> values = new Dictionary<string, object?>();

        public static object? Get(string key) => values.TryGetValue(key, out var value) ? value : null;

        /// <summary>Null erases.</summary>
        public static void Set(string key, object? value)
        {
            if (value == null)
                values.Remove(key);
            else
                values[key] = value;
        }
    }
}
