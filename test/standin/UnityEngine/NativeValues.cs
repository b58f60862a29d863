#nullable disable
using System;
using System.Linq;
using UnityEngine;

namespace Standin
{
    /// <summary>The types that Unity saves in a form of its own, whatever fields they have in C#.</summary>
    static class NativeValues
    {
        public static bool Has(Type type) => type == typeof(Color32) || type == typeof(Rect);

        public static Type TypeOf(Type holder, string key) => holder == typeof(Color32) ? typeof(uint) : typeof(float);

        public static Node ToNode(object value) =>
            value switch
            {
                Color32 color => Versioned(2, ("rgba", new Scalar((long)Packed(color)))),
                Rect rect => Versioned(
                    2,
                    ("x", new Scalar(rect.x)),
                    ("y", new Scalar(rect.y)),
                    ("width", new Scalar(rect.width)),
                    ("height", new Scalar(rect.height))
                ),
                _ => throw new ArgumentException($"{value.GetType()} has no form of its own"),
            };

        public static object FromNode(Node node, Type type) =>
            type == typeof(Color32)
                ? Unpacked(node["rgba"]?.AsLong() ?? 0)
                : (object)new Rect(node.FloatAt("x"), node.FloatAt("y"), node.FloatAt("width"), node.FloatAt("height"));

        static uint Packed(Color32 color) => (uint)(color.r | color.g << 8 | color.b << 16 | color.a << 24);

        static Color32 Unpacked(long rgba) =>
            new Color32((byte)rgba, (byte)(rgba >> 8), (byte)(rgba >> 16), (byte)(rgba >> 24));

        static Map Versioned(int version, params (string Key, Node Value)[] fields) =>
            fields.Aggregate(Map.Empty.With("serializedVersion", new Scalar(version)), (map, field) =>
                map.With(field.Key, field.Value)
            );
    }
}
