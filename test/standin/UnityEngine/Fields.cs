#nullable disable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Standin
{
    /// <summary>Marks one of Unity's own types, whose saved fields follow a version.</summary>
    sealed class SerializedVersion : Attribute
    {
        public SerializedVersion(int number) => Number = number;

        public int Number { get; }
    }

    /// <summary>Unity's rules for which fields are serialized, and their conversion to and from native data.</summary>
    static class Fields
    {
        const int MaxDepth = 10;

        static readonly Dictionary<Type, FieldInfo[]> serialized = new Dictionary<Type, FieldInfo[]>();

        public static FieldInfo[] In(Type type)
        {
            if (type == null)
                return Array.Empty<FieldInfo>();
            lock (serialized)
            {
                if (serialized.TryGetValue(type, out var fields))
                    return fields;
                var own = type.GetFields(
                        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly
                    )
                    .Where(field =>
                        (field.IsPublic || field.IsDefined(typeof(SerializeField)) || IsManaged(field))
                        && !field.IsInitOnly
                        && !field.IsNotSerialized
                    )
                    .Where(field => IsManaged(field) || IsSupported(ElementType(field.FieldType) ?? field.FieldType));
                return serialized[type] = In(type.BaseType).Concat(own).ToArray();
            }
        }

        /// <summary>Null if the type has no such field.</summary>
        public static FieldInfo Named(Type holder, string key) =>
            In(holder).FirstOrDefault(field => KeyOf(field) == key);

        static string KeyOf(FieldInfo field) =>
            field.DeclaringType == typeof(Rect) ? Rect.Keys[field.Name] : field.Name;

        public static bool IsManaged(FieldInfo field) => field?.IsDefined(typeof(SerializeReference)) == true;

        public static Type ElementType(Type type) =>
            type.IsArray ? type.GetElementType()
            : type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>) ? type.GetGenericArguments()[0]
            : null;

        static bool IsSupported(Type type) =>
            type.IsPrimitive
            || type.IsEnum
            || type == typeof(string)
            || typeof(Object).IsAssignableFrom(type)
            || type.IsDefined(typeof(SerializedVersion))
            || (
                type.IsSerializable
                && !type.IsAbstract
                && !type.IsArray
                && !typeof(Delegate).IsAssignableFrom(type)
                && type.Namespace?.Split('.')[0] != "System"
            );

        static bool IsFlow(Type type) =>
            type == typeof(Vector2)
            || type == typeof(Vector3)
            || type == typeof(Vector4)
            || type == typeof(Quaternion)
            || type == typeof(Color);

        /// <summary><paramref name="before"/> keeps a reference to something missing, which a field shows as null.</summary>
        public static Map Of(object holder, Node before = null)
        {
            var registry = new ManagedObjects(Map.Empty);
            return registry.AddTo(Of(holder, before, registry, 0));
        }

        public static Map Of(object holder, Node before, ManagedObjects registry, int depth)
        {
            (holder as ISerializationCallbackReceiver)?.OnBeforeSerialize();
            var fields = depth > MaxDepth ? Array.Empty<FieldInfo>() : In(holder.GetType());
            var keys = fields.Select(KeyOf);
            var values = fields.Select(field =>
                IsManaged(field)
                    ? registry.ToNode(field.GetValue(holder), field.FieldType)
                    : ToNode(field.GetValue(holder), field.FieldType, before?[field.Name], registry, depth)
            );
            if (holder.GetType().GetCustomAttribute<SerializedVersion>() is { } version)
                (keys, values) = (keys.Prepend("serializedVersion"), values.Prepend(new Scalar(version.Number)));
            return new Map(keys.ToArray(), values.ToArray(), IsFlow(holder.GetType()));
        }

        public static Node Default(Type type) =>
            ToNode(type.IsValueType ? Make(type) : null, type, null, new ManagedObjects(Map.Empty), 0);

        static Node ToNode(object value, Type type, Node before, ManagedObjects registry, int depth)
        {
            if (typeof(Object).IsAssignableFrom(type))
                return value is Object target ? new Ref(target.id)
                    : before is Ref { IsNull: false } old && Wrappers.Of(Native.Get(Assets.IdOf, old)) is null ? old
                    : Ref.Null;
            if (ElementType(type) is Type element)
                return new Seq(
                    ((IList)value ?? Array.Empty<object>())
                        .Cast<object>()
                        .Select(
                            (item, index) =>
                                ToNode(item, element, before?.Items.ElementAtOrDefault(index), registry, depth)
                        )
                );
            if (type == typeof(string))
                return new Scalar((string)value ?? "");
            if (value is float single)
                return new Scalar(single);
            if (value is double number)
                return new Scalar(number.ToString("R", CultureInfo.InvariantCulture));
            if (value is ulong large)
                return new Scalar(large.ToString());
            if (type.IsPrimitive || type.IsEnum)
                return new Scalar(Convert.ToInt64(value));
            return Of(value ?? Make(type), before, registry, depth + 1);
        }

        public static object Make(Type type) =>
            type.IsValueType || type.GetConstructor(Type.EmptyTypes) != null
                ? Activator.CreateInstance(type)
                : System.Runtime.Serialization.FormatterServices.GetUninitializedObject(type);

        /// <summary>A field that the data lacks keeps its initial value.</summary>
        public static object Fill(object holder, Node data) => Fill(holder, data, new ManagedObjects(data));

        public static object Fill(object holder, Node data, ManagedObjects registry)
        {
            foreach (var field in In(holder.GetType()))
                if (data[KeyOf(field)] is Node value)
                    field.SetValue(holder, FromNode(value, field.FieldType, registry, IsManaged(field)));
            (holder as ISerializationCallbackReceiver)?.OnAfterDeserialize();
            return holder;
        }

        static object FromNode(Node node, Type type, ManagedObjects registry, bool isManaged)
        {
            if (isManaged && ElementType(type) == null)
                return registry.Find(node);
            if (typeof(Object).IsAssignableFrom(type))
                return
                    node is Ref reference
                    && Wrappers.Of(Native.Get(Assets.IdOf, reference)) is var target
                    && type.IsInstanceOfType(target)
                    ? target
                    : null;
            if (ElementType(type) is Type element)
            {
                var nodes = node is Scalar ? Unpack(node.Text, element) : node.Items;
                var items = Array.CreateInstance(element, nodes.Length);
                for (var index = 0; index < nodes.Length; index++)
                    items.SetValue(FromNode(nodes[index], element, registry, isManaged), index);
                return type.IsArray ? items : Activator.CreateInstance(type, items);
            }
            if (type == typeof(string))
                return node.Text;
            if (type == typeof(bool))
                return node.AsLong() != 0;
            if (type == typeof(float))
                return (float)node.AsDouble();
            if (type == typeof(double))
                return node.AsDouble();
            if (type == typeof(ulong))
                return (ulong)node.AsLong();
            if (type.IsEnum)
                return Enum.ToObject(type, node.AsLong());
            return type.IsPrimitive ? Convert.ChangeType(node.AsLong(), type) : Fill(Make(type), node, registry);
        }

        /// <summary>Unity writes an array of whole numbers as little-endian hex.</summary>
        static Node[] Unpack(string hex, Type element)
        {
            var size =
                element == typeof(bool) || element == typeof(byte) ? 1
                : element == typeof(long) ? 8
                : 4;
            long Number(int index) =>
                Enumerable
                    .Range(0, size)
                    .Aggregate(0L, (sum, place) =>
                        sum | Convert.ToInt64(hex.Substring((index * size + place) * 2, 2), 16) << (8 * place)
                    );
            return Enumerable
                .Range(0, hex.Length / 2 / size)
                .Select(index => (Node)new Scalar(size == 4 ? (int)Number(index) : Number(index)))
                .ToArray();
        }
    }
}
