#nullable disable
using System;
using System.Runtime.InteropServices;

namespace UnityEngine
{
    /// <summary>It is saved as one number, whose lowest byte is red.</summary>
    [Standin.SerializedVersion(2), StructLayout(LayoutKind.Explicit)]
    public partial struct Color32
    {
        [SerializeField, FieldOffset(0)]
        internal uint rgba;

        [NonSerialized, FieldOffset(0)]
        public byte r;

        [NonSerialized, FieldOffset(1)]
        public byte g;

        [NonSerialized, FieldOffset(2)]
        public byte b;

        [NonSerialized, FieldOffset(3)]
        public byte a;

        public Color32(byte r, byte g, byte b, byte a)
            : this() => (this.r, this.g, this.b, this.a) = (r, g, b, a);

        static byte Byte(float part) => (byte)Math.Round(Math.Max(0, Math.Min(1, part)) * 255);

        public static implicit operator Color32(Color c) => new Color32(Byte(c.r), Byte(c.g), Byte(c.b), Byte(c.a));

        public static implicit operator Color(Color32 c) => new Color(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);

        public override string ToString() => $"RGBA({r}, {g}, {b}, {a})";
    }
}
