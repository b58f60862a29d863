#nullable disable
using System.Linq;
using Standin;
using UnityEngine;

namespace UnityEditor
{
    public partial class SessionState
    {
        static T Get<T>(string key, T fallback) =>
            Native.Get(Session.Get, $"{typeof(T).Name}:{key}", "SessionState") is T value ? value : fallback;

        static void Set<T>(string key, object value) =>
            Native.Do(Session.Set, $"{typeof(T).Name}:{key}", value, "SessionState");

        public static bool GetBool(string key, bool defaultValue) => Get(key, defaultValue);

        public static void SetBool(string key, bool value) => Set<bool>(key, value);

        public static void EraseBool(string key) => Set<bool>(key, null);

        public static int GetInt(string key, int defaultValue) => Get(key, defaultValue);

        public static void SetInt(string key, int value) => Set<int>(key, value);

        public static void EraseInt(string key) => Set<int>(key, null);

        public static int[] GetIntArray(string key, int[] defaultValue) => Get(key, defaultValue);

        public static void SetIntArray(string key, int[] value) => Set<int[]>(key, value);

        public static void EraseIntArray(string key) => Set<int[]>(key, null);

        public static string GetString(string key, string defaultValue) => Get(key, defaultValue);

        public static void SetString(string key, string value) => Set<string>(key, value ?? "");

        public static void EraseString(string key) => Set<string>(key, null);
    }

    public sealed partial class EditorPrefs
    {
        static T Get<T>(string key, T fallback) =>
            Native.Get(Session.Get, $"prefs:{key}", "EditorPrefs") is T value ? value : fallback;

        static void Set(string key, object value) => Native.Do(Session.Set, $"prefs:{key}", value, "EditorPrefs");

        public static bool GetBool(string key, bool defaultValue) => Get(key, defaultValue);

        public static void SetBool(string key, bool value) => Set(key, value);

        public static int GetInt(string key, int defaultValue) => Get(key, defaultValue);

        public static void SetInt(string key, int value) => Set(key, value);

        public static string GetString(string key, string defaultValue) => Get(key, defaultValue);

        public static void SetString(string key, string value) => Set(key, value);

        public static void DeleteKey(string key) => Set(key, null);
    }

    public partial class ScriptableSingleton<T> : ScriptableObject
        where T : ScriptableObject
    {
        static T existing;

        protected ScriptableSingleton() => existing ??= this as T;

        public static T instance => existing ? existing : existing = CreateInstance<T>();
    }

    public sealed partial class Selection
    {
        public static System.Action selectionChanged;

        public static Object[] objects
        {
            get =>
                (Native.Get(Session.Get, "selection") as int[] ?? new int[0])
                    .Select(Wrappers.Of)
                    .Where(item => item)
                    .ToArray();
            set => Native.Do(Session.Set, "selection", (object)value.Select(Object.IdOf).ToArray());
        }

        public static GameObject[] gameObjects => objects.OfType<GameObject>().ToArray();

        public static GameObject activeGameObject
        {
            get => gameObjects.FirstOrDefault();
            set => objects = new Object[] { value };
        }

        public static bool Contains(Object obj) => objects.Contains(obj);
    }
}
