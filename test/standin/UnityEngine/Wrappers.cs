#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.Serialization;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Standin
{
    /// <summary>This domain's one managed object for each native one, made when it is first asked for.</summary>
    static class Wrappers
    {
        const BindingFlags OwnMembers =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        static readonly Dictionary<int, Object> byId = new Dictionary<int, Object>();
        static readonly Dictionary<string, Type> classes = new Dictionary<string, Type>();

        public static Assembly EditorAssembly;
        public static Assembly[] ScriptAssemblies = { };

        public static IEnumerable<Object> Scripts => byId.Values.Where(IsScript).ToList();

        static bool IsScript(Object item) => item is MonoBehaviour || item is ScriptableObject;

        public static void Register(Object item, int id)
        {
            item.id = id;
            byId[id] = item;
        }

        public static T Of<T>(int id)
            where T : Object => Of(id) as T;

        /// <summary>Null for an object that is gone, and for one whose script is missing.</summary>
        public static Object Of(int id)
        {
            if (id == 0)
                return null;
            if (byId.TryGetValue(id, out var item))
                return item;
            var typeName = Native.Get(Objects.TypeOf, id);
            if (typeName == "")
                return null;
            if (typeName == "MonoBehaviour")
                return ScriptClass(Native.Get(Objects.ScriptClass, id)) is Type script ? MakeScript(script, id) : null;
            var type = BuiltInClass(typeName)
                ?? (typeName.EndsWith("Importer") ? BuiltInClass("AssetImporter") : null)
                ?? (Native.Get(GameObjects.Owner, id) == 0 ? typeof(Object) : typeof(Component));
            Register(item = (Object)FormatterServices.GetUninitializedObject(type), id);
            return item;
        }

        public static Object MakeScript(Type type, int id)
        {
            classes[type.FullName] = type;
            var script = (Object)Activator.CreateInstance(type, true);
            Register(script, id);
            Load(script);
            if (script is not ScriptableObject)
                return script;
            Send(script, "Awake");
            Send(script, "OnEnable");
            return script;
        }

        static Type BuiltInClass(string name)
        {
            if (!classes.TryGetValue($"!{name}", out var type))
                classes[$"!{name}"] = type = typeof(Object).Assembly.GetType($"UnityEngine.{name}")
                    ?? EditorAssembly.GetType($"UnityEditor.{name}");
            return type;
        }

        public static Type ScriptClass(string name)
        {
            if (!classes.TryGetValue(name, out var type))
                classes[name] = type = ScriptAssemblies
                    .SelectMany(assembly => assembly.GetTypes())
                    .FirstOrDefault(each =>
                        (each.Name == name || each.FullName == name)
                        && !each.IsAbstract
                        && typeof(Object).IsAssignableFrom(each)
                    );
            return type;
        }

        static void Load(Object script) => Fields.Fill(script, Native.Get(Objects.StoredFields, script.id));

        public static void LoadFields(int[] ids)
        {
            foreach (var id in ids)
                if (byId.TryGetValue(id, out var script))
                    Load(script);
        }

        public static void StoreFields(int id)
        {
            foreach (var script in id == 0 ? Scripts : new[] { Of(id) }.Where(IsScript))
                Native.Do(
                    Objects.StoreFields,
                    script.id,
                    Fields.Of(script, Native.Get(Objects.StoredFields, script.id))
                );
        }

        public static void Destroyed(int[] ids)
        {
            foreach (var id in ids)
                if (byId.Remove(id, out var item))
                    item.destroyed = true;
        }

        /// <summary>Calls a script's method such as OnEnable, if it has one.</summary>
        public static void Send(Object script, string message)
        {
            for (var type = script.GetType(); type != null; type = type.BaseType)
            {
                if (type.GetMethod(message, OwnMembers, null, Type.EmptyTypes, null) is not MethodInfo method)
                    continue;
                Debug.Guard(() => method.Invoke(script, null));
                return;
            }
        }
    }
}
