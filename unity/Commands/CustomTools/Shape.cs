#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Sceneward.Commands.CustomTools
{
    /// <summary>Says why a class can't be a tool.</summary>
    internal sealed class BrokenToolException : Exception
    {
        public BrokenToolException(string message)
            : base(message) { }
    }

    internal enum ShapeKind
    {
        Boolean,
        Integer,
        Number,
        String,
        Enum,
        Flags,
        Reference,
        Vector,
        List,
        Object,
    }

    internal sealed class Parameter
    {
        public Parameter(string name, MemberInfo member, Shape shape) => (Name, Member, Shape) = (name, member, shape);

        public string Name { get; }
        public MemberInfo Member { get; }
        public Shape Shape { get; }
        public bool IsRequired => Attribute.IsDefined(Member, typeof(ToolRequiredAttribute));

        /// <summary>The value of a field or auto-property. No getter of the project's is run.</summary>
        public object? Stored(object owner) =>
            (Member as FieldInfo ?? PlainData.BackingField((PropertyInfo)Member))?.GetValue(owner);

        /// <returns>The owner.</returns>
        public object Set(object owner, object value)
        {
            if (Member is FieldInfo field)
                field.SetValue(owner, value);
            else
                ((PropertyInfo)Member).SetValue(owner, value);
            return owner;
        }
    }

    /// <summary>How a parameter's type travels as JSON. The schema and the reading of arguments both follow it.</summary>
    internal sealed class Shape
    {
        const int MaxDepth = 8;
        const int MaxParameters = 200;

        static readonly Dictionary<string, string[]> vectors = new()
        {
            ["UnityEngine.Vector2"] = new[] { "x", "y" },
            ["UnityEngine.Vector2Int"] = new[] { "x", "y" },
            ["UnityEngine.Vector3"] = new[] { "x", "y", "z" },
            ["UnityEngine.Vector3Int"] = new[] { "x", "y", "z" },
            ["UnityEngine.Vector4"] = new[] { "x", "y", "z", "w" },
            ["UnityEngine.Quaternion"] = new[] { "x", "y", "z" },
            ["UnityEngine.Color"] = new[] { "r", "g", "b", "a" },
            ["UnityEngine.Rect"] = new[] { "x", "y", "width", "height" },
        };

        Shape(ShapeKind kind, Type type) => (Kind, Type) = (kind, type);

        public ShapeKind Kind { get; }
        public Type Type { get; }

        /// <summary>The shape of the items of a list or a vector.</summary>
        public Shape? Item { get; private set; }

        /// <summary>An enum's names, or those of a vector's parts.</summary>
        public string[] Names { get; private set; } = Array.Empty<string>();
        public List<Parameter> Parameters { get; } = new();

        /// <summary>Runs none of the project's code.</summary>
        public static Shape OfParameters(Type type)
        {
            var count = 0;
            var shape = Of(type, "", new List<Type>(), ref count);
            return shape.Kind == ShapeKind.Object ? shape : throw Unsupported(type, "");
        }

        static Shape Of(Type type, string path, List<Type> enclosing, ref int count)
        {
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (Simple(type) is { } simple)
                return simple;
            if (enclosing.Contains(type))
                throw new BrokenToolException($"its parameter {path} makes {PlainData.NameOf(type)} contain itself.");
            if (enclosing.Count == MaxDepth)
                throw new BrokenToolException($"its parameter {path} is nested more than {MaxDepth} deep.");
            enclosing = new List<Type>(enclosing) { type };
            if (ItemType(type) is { } item)
                return new Shape(ShapeKind.List, type) { Item = Of(item, path, enclosing, ref count) };
            if (!IsPlainClass(type))
                throw Unsupported(type, path);

            var shape = new Shape(ShapeKind.Object, type);
            foreach (var (member, memberType) in Settable(type))
            {
                if (++count > MaxParameters)
                    throw new BrokenToolException($"it has more than {MaxParameters} parameters.");
                var name = CamelCase(member.Name);
                var inner = Of(memberType, path == "" ? name : $"{path}.{name}", enclosing, ref count);
                shape.Parameters.Add(new Parameter(name, member, inner));
            }
            return shape;
        }

        static Shape? Simple(Type type)
        {
            if (type.IsEnum)
            {
                var kind = type.IsDefined(typeof(FlagsAttribute), false) ? ShapeKind.Flags : ShapeKind.Enum;
                return new Shape(kind, type) { Names = Enum.GetNames(type) };
            }
            if (typeof(UnityEngine.Object).IsAssignableFrom(type))
                return new Shape(ShapeKind.Reference, type);
            if (vectors.TryGetValue(type.FullName ?? "", out var parts))
            {
                var part = type.Name.EndsWith("Int", StringComparison.Ordinal) ? typeof(int) : typeof(float);
                return new Shape(ShapeKind.Vector, type) { Names = parts, Item = Simple(part) };
            }
            return Type.GetTypeCode(type) switch
            {
                TypeCode.Boolean => new Shape(ShapeKind.Boolean, type),
                >= TypeCode.SByte and <= TypeCode.UInt64 => new Shape(ShapeKind.Integer, type),
                TypeCode.Single or TypeCode.Double or TypeCode.Decimal => new Shape(ShapeKind.Number, type),
                TypeCode.String => new Shape(ShapeKind.String, type),
                _ => null,
            };
        }

        /// <summary>For an array, a List, or an interface of List.</summary>
        static Type? ItemType(Type type)
        {
            if (type.IsArray)
                return type.GetArrayRank() == 1 ? type.GetElementType() : null;
            var arguments = type.GetGenericArguments();
            return arguments.Length == 1 && type.IsAssignableFrom(typeof(List<>).MakeGenericType(arguments))
                ? arguments[0]
                : null;
        }

        // Library types such as DateTime or AnimationCurve can't be built by setting their public members.
        static bool IsPlainClass(Type type) =>
            type.Namespace?.Split('.')[0] is not ("System" or "UnityEngine" or "UnityEditor")
            && !type.IsAbstract
            && !typeof(IEnumerable).IsAssignableFrom(type)
            && (type.IsValueType || type.GetConstructor(Type.EmptyTypes) != null);

        // They are sorted because reflection promises no order, and a new order would look like a changed tool.
        static IEnumerable<(MemberInfo Member, Type Type)> Settable(Type type)
        {
            const BindingFlags open = BindingFlags.Public | BindingFlags.Instance;
            var fields = type.GetFields(open)
                .Where(field => !field.IsInitOnly)
                .Select(field => (Member: (MemberInfo)field, Type: field.FieldType));
            var properties = type.GetProperties(open)
                .Where(property => property.GetSetMethod() != null && property.GetIndexParameters().Length == 0)
                .Select(property => (Member: (MemberInfo)property, Type: property.PropertyType));
            return fields.Concat(properties).OrderBy(one => one.Member.MetadataToken);
        }

        /// <summary>MaxCount is maxCount, URL is url, and UVScale is uvScale.</summary>
        static string CamelCase(string name)
        {
            var capitals = name.TakeWhile(char.IsUpper).Count();
            if (capitals > 1 && capitals < name.Length && char.IsLower(name[capitals]))
                capitals--;
            return name.Substring(0, capitals).ToLowerInvariant() + name.Substring(capitals);
        }

        static BrokenToolException Unsupported(Type type, string path) =>
            new(
                path == ""
                    ? $"its parameters must be a class of your own, and {PlainData.NameOf(type)} is not."
                    : $"its parameter {path} has the type {PlainData.NameOf(type)}, which is not supported."
            );
    }
}
