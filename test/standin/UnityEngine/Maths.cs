#nullable disable
using System;

namespace UnityEngine
{
    [Serializable]
    public partial struct Vector2
    {
        public float x,
            y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 zero => default;
        public static Vector2 one => new Vector2(1, 1);

        public static Vector2 Scale(Vector2 a, Vector2 b) => new Vector2(a.x * b.x, a.y * b.y);

        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);

        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);

        public static Vector2 operator *(Vector2 a, float d) => new Vector2(a.x * d, a.y * d);

        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);

        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);

        public override string ToString() => FormattableString.Invariant($"({x:F2}, {y:F2})");
    }

    [Serializable]
    public partial struct Vector3
    {
        public float x,
            y,
            z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 up => new Vector3(0, 1, 0);

        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;

        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);

        public override string ToString() => FormattableString.Invariant($"({x:F2}, {y:F2}, {z:F2})");
    }

    [Serializable]
    public partial struct Vector4
    {
        public float x,
            y,
            z,
            w;

        public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    [Serializable]
    public partial struct Color
    {
        public float r,
            g,
            b,
            a;

        public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);

        public Color(float r, float g, float b)
            : this(r, g, b, 1) { }

        public static Color white => new Color(1, 1, 1);
        public static Color red => new Color(1, 0, 0);
    }

    [Serializable]
    public partial struct Quaternion
    {
        const double Degree = Math.PI / 180;

        public float x,
            y,
            z,
            w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        /// <summary>Each angle is from 0 to 360. Straight up or down, all of the turn is given to y.</summary>
        public Vector3 eulerAngles
        {
            get
            {
                static float Degrees(double radians) => (float)(radians / Degree + (radians < -1e-6 ? 360 : 0));
                var sine = 2.0 * w * x - 2.0 * y * z;
                if (Math.Abs(sine) > 0.999999)
                    return new Vector3(
                        sine > 0 ? 90 : 270,
                        Degrees(Math.Atan2(2.0 * (w * y - x * z), 1 - 2.0 * (y * y + z * z))),
                        0
                    );
                return new Vector3(
                    Degrees(Math.Asin(sine)),
                    Degrees(Math.Atan2(2.0 * (x * z + w * y), 1 - 2.0 * (x * x + y * y))),
                    Degrees(Math.Atan2(2.0 * (x * y + w * z), 1 - 2.0 * (x * x + z * z)))
                );
            }
        }

        public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);

        /// <summary>Turns about z, then x, then y.</summary>
        public static Quaternion Euler(float x, float y, float z)
        {
            static float Sin(float angle) => (float)Math.Sin(angle * Degree / 2);
            static float Cos(float angle) => (float)Math.Cos(angle * Degree / 2);
            return new Quaternion(0, Sin(y), 0, Cos(y))
                * new Quaternion(Sin(x), 0, 0, Cos(x))
                * new Quaternion(0, 0, Sin(z), Cos(z));
        }

        public static Quaternion Inverse(Quaternion rotation) =>
            new Quaternion(-rotation.x, -rotation.y, -rotation.z, rotation.w);

        public static Quaternion operator *(Quaternion a, Quaternion b) =>
            new Quaternion(
                a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z
            );

        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            var turned = rotation * new Quaternion(point.x, point.y, point.z, 0) * Inverse(rotation);
            return new Vector3(turned.x, turned.y, turned.z);
        }
    }

    [Standin.SerializedVersion(2)]
    public partial struct LayerMask
    {
        [SerializeField]
        uint m_Bits;

        public int value
        {
            get => (int)m_Bits;
            set => m_Bits = (uint)value;
        }

        public static string LayerToName(int layer)
        {
            var names = Standin.Native.Get(Standin.Assets.Settings, "TagManager").ItemsAt("layers");
            var builtIn = new[] { "Default", "TransparentFX", "Ignore Raycast", "", "Water", "UI" };
            return layer < 0 ? ""
                : layer < names.Length ? names[layer].Text
                : layer < builtIn.Length ? builtIn[layer]
                : "";
        }
    }
}
