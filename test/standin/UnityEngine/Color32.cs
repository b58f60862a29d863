#nullable disable
using System;

namespace UnityEngine
{
    public partial struct Color32
    {
        public byte r,
            g,
            b,
            a;

        public Color32(byte r, byte g, byte b, byte a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);

        static byte Byte(float part) => (byte)Math.Round(Math.Max(0, Math.Min(1, part)) * 255);

        public static implicit operator Color32(Color c) => new Color32(Byte(c.r), Byte(c.g), Byte(c.b), Byte(c.a));

        public static implicit operator Color(Color32 c) => new Color(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);

        public override string ToString() => $"RGBA({r}, {g}, {b}, {a})";
    }
}
