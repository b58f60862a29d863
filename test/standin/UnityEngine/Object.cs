#nullable disable
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using Standin;

namespace UnityEngine
{
    [Flags]
    public enum HideFlags
    {
        None = 0,
        HideInHierarchy = 1,
        HideInInspector = 2,
        DontSaveInEditor = 4,
        NotEditable = 8,
        DontSaveInBuild = 16,
        DontUnloadUnusedAsset = 32,
        DontSave = 52,
        HideAndDontSave = 61,
    }

    public partial class Object
    {
        internal int id;
        internal bool destroyed;

        public string name
        {
            get => Native.Get(Objects.Name, id);
            set => Native.Do(Objects.SetName, id, value ?? "");
        }

        public HideFlags hideFlags
        {
            get => (HideFlags)Read("m_ObjectHideFlags").AsLong();
            set => Write("m_ObjectHideFlags", new Scalar((long)value));
        }

        internal Node Read(string key, [CallerMemberName] string caller = "") =>
            Native.Get(Objects.Field, id, key, caller);

        internal void Write(string key, Node value, [CallerMemberName] string caller = "") =>
            Native.Do(Objects.SetField, id, key, value, caller);

        internal static int IdOf(Object item) => item ? item.id : 0;

        public int GetInstanceID()
        {
            Native.RequireMainThread();
            return id;
        }

        public static void DestroyImmediate(Object obj)
        {
            if (!obj)
                return;
            if (obj is ScriptableObject)
                Wrappers.Send(obj, "OnDisable");
            if (Native.Get(Assets.PathOf, obj.id) != "")
                Debug.LogError("Destroying assets is not permitted to avoid data loss.");
            else
                Native.Do(Objects.Destroy, obj.id);
        }

        public static T[] FindObjectsOfType<T>()
            where T : Object =>
            Resources
                .FindObjectsOfTypeAll<T>()
                .Where(item => Native.Get(GameObjects.ActiveInHierarchy, item.id))
                .ToArray();

        public static T FindObjectOfType<T>()
            where T : Object => FindObjectsOfType<T>().FirstOrDefault();

        public static implicit operator bool(Object exists) => exists is { destroyed: false, id: not 0 };

        public static bool operator ==(Object x, Object y) => x is null || y is null ? !(x ?? y) : x.id == y.id;

        public static bool operator !=(Object x, Object y) => !(x == y);

        public override bool Equals(object other) => (other is null || other is Object) && this == (Object)other;

        public override int GetHashCode() => id;

        public override string ToString() => this ? $"{name} ({GetType().FullName})" : "null";
    }

    public partial class ScriptableObject : Object
    {
        public static ScriptableObject CreateInstance(Type type) =>
            (ScriptableObject)Wrappers.MakeScript(type, Native.Get(Objects.CreateScript, type.FullName, type.Name));

        public static T CreateInstance<T>()
            where T : ScriptableObject => (T)CreateInstance(typeof(T));
    }

    public sealed partial class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>()
            where T : Object =>
            (
                typeof(ScriptableObject).IsAssignableFrom(typeof(T))
                    ? Wrappers.Scripts
                    : Native.Get(Objects.All).Select(Wrappers.Of)
            )
                .OfType<T>()
                .ToArray();
    }

    public partial class UnityException : Exception
    {
        public UnityException(string message)
            : base(message) { }
    }

    public partial class MissingReferenceException : Exception
    {
        public MissingReferenceException(string message)
            : base(message) { }
    }
}
