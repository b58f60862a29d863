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
                        (field.IsPublic || field.IsDefined(typeof(SerializeField)))
                        && !field.IsInitOnly
                        && !field.IsNotSerialized
                    )
                    .Where(field => IsSupported(ElementType(field.FieldType) ?? field.FieldType));
                return serialized[type] = In(type.BaseType).Concat(own).ToArray();
            }
        }

        /// <summary>The type of what is saved under this key, or null if that is not known.</summary>
        public static Type TypeOf(Type holder, string key) =>
            NativeValues.Has(holder)
                ? NativeValues.TypeOf(holder, key)
                : In(holder).FirstOrDefault(field => field.Name == key)?.FieldType;

        public static Type ElementType(Type type) =>
            type.IsArray ? type.GetElementType()
            : type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>) ? type.GetGenericArguments()[0]
            : null;

        static bool IsSupported(Type type) =>
            type.IsPrimitive
            || type.IsEnum
            || type == typeof(string)
            || typeof(Object).IsAssignableFrom(type)
            || NativeValues.Has(type)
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
        public static Map Of(object holder, Node before = null, int depth = 0)
        {
            (holder as ISerializationCallbackReceiver)?.OnBeforeSerialize();
            var fields = depth > MaxDepth ? Array.Empty<FieldInfo>() : In(holder.GetType());
            var values = fields.Select(field =>
                ToNode(field.GetValue(holder), field.FieldType, before?[field.Name], depth)
            );
            return new Map(fields.Select(field => field.Name).ToArray(), values.ToArray(), IsFlow(holder.GetType()));
        }

        public static Node Default(Type type) => ToNode(type.IsValueType ? Make(type) : null, type, null, 0);

        static Node ToNode(object value, Type type, Node before, int depth)
        {
            if (typeof(Object).IsAssignableFrom(type))
                return value is Object target ? new Ref(target.id)
                    : before is Ref { IsNull: false } old && Wrappers.Of(Native.Get(Assets.IdOf, old)) is null ? old
                    : Ref.Null;
            if (ElementType(type) is Type element)
                return new Seq(
                    ((IList)value ?? Array.Empty<object>())
                        .Cast<object>()
                        .Select((item, index) => ToNode(item, element, before?.Items.ElementAtOrDefault(index), depth))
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
            return NativeValues.Has(type)
                ? NativeValues.ToNode(value ?? Make(type))
                : Of(value ?? Make(type), before, depth + 1);
        }

        static object Make(Type type) =>
            type.IsValueType || type.GetConstructor(Type.EmptyTypes) != null
                ? Activator.CreateInstance(type)
                : System.Runtime.Serialization.FormatterServices.GetUninitializedObject(type);

        /// <summary>A field that the data lacks keeps its initial value.</summary>
        public static object Fill(object holder, Node data)
        {
            foreach (var field in In(holder.GetType()))
                if (data[field.Name] is Node value)
                    field.SetValue(holder, FromNode(value, field.FieldType));
            (holder as ISerializationCallbackReceiver)?.OnAfterDeserialize();
            return holder;
        }

        static object FromNode(Node node, Type type)
        {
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
                    items.SetValue(FromNode(nodes[index], element), index);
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
            if (NativeValues.Has(type))
                return NativeValues.FromNode(node, type);
            return type.IsPrimitive ? Convert.ChangeType(node.AsLong(), type) : Fill(Make(type), node);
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
