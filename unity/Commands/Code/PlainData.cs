#nullable enable
using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Sceneward.Compat;

namespace Sceneward.Commands
{
    /// <summary>Reads objects by reflection, without running any of the project's code.</summary>
    internal static class PlainData
    {
        const BindingFlags OwnFields = Internals.AnyAccess | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        static readonly HashSet<Type> collections = new()
        {
            typeof(List<>),
            typeof(HashSet<>),
            typeof(Queue<>),
            typeof(Stack<>),
            typeof(LinkedList<>),
            typeof(SortedSet<>),
            typeof(Dictionary<,>),
            typeof(Dictionary<,>.KeyCollection),
            typeof(Dictionary<,>.ValueCollection),
            typeof(SortedDictionary<,>),
            typeof(SortedList<,>),
            typeof(ConcurrentDictionary<,>),
            typeof(ConcurrentQueue<>),
            typeof(ArraySegment<>),
            typeof(ArrayList),
            typeof(Hashtable),
        };

        static readonly Dictionary<Type, (string Name, FieldInfo Field)[]> shownFields = new();

        public static Type Definition(Type type) => type.IsGenericType ? type.GetGenericTypeDefinition() : type;

        /// <summary>One of .NET's own collections. A subclass is not, since it may enumerate in its own way.</summary>
        public static bool IsCollection(Type type) => type.IsArray || collections.Contains(Definition(type));

        /// <summary>Returns the list behind a ReadOnlyCollection, which may be a project's class, or else the value.</summary>
        public static object Unwrap(object value) =>
            Definition(value.GetType()) == typeof(ReadOnlyCollection<>)
                ? value.GetType().GetProperty("Items", OwnFields)?.GetValue(value) ?? value
                : value;

        /// <summary>Whether it is an anonymous type, a tuple or a key-value pair.</summary>
        public static bool IsTupleLike(Type type) =>
            type.Name.StartsWith("<>f__AnonymousType", StringComparison.Ordinal)
            || Definition(type) == typeof(KeyValuePair<,>)
            || (type.Assembly == typeof(object).Assembly && typeof(ITuple).IsAssignableFrom(type));

        /// <summary>The field that the compiler made for an auto-property.</summary>
        public static FieldInfo? BackingField(PropertyInfo property) =>
            property.GetMethod?.IsDefined(typeof(CompilerGeneratedAttribute), false) == true
                ? property.DeclaringType?.GetField($"<{property.Name}>k__BackingField", OwnFields | BindingFlags.Static)
                : null;

        /// <summary>Public fields and auto-properties. A type with none, such as Rect, shows its private fields.</summary>
        public static (string Name, FieldInfo Field)[] ShownFields(Type type)
        {
            if (shownFields.TryGetValue(type, out var known))
                return known;
            var all = new List<FieldInfo>();
            for (var owner = type; owner != null; owner = owner.BaseType)
                all.InsertRange(0, owner.GetFields(OwnFields).Where(field => !field.FieldType.IsPointer));
            var open = all.FindAll(field => field.IsPublic || field.Name[0] == '<');
            return shownFields[type] = (open.Count > 0 ? open : all).Select(field => (NameOf(field), field)).ToArray();
        }

        public static string NameOf(Type type) =>
            type.IsArray ? NameOf(type.GetElementType()!) + "[]"
            : !type.IsGenericType ? type.Name
            : $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(NameOf))}>";

        static string NameOf(FieldInfo field)
        {
            var name = field.Name;
            if (name[0] == '<' && name.IndexOf('>') > 1)
                return name.Substring(1, name.IndexOf('>') - 1);
            return !field.IsPublic && name.Length > 2 && name.StartsWith("m_", StringComparison.Ordinal)
                ? char.ToLowerInvariant(name[2]) + name.Substring(3)
                : name;
        }
    }
}
