#nullable disable
using System;
using System.Linq;
using Standin;

namespace UnityEngine
{
    [SerializedVersion(3)]
    public struct Keyframe
    {
        public float time,
            value;

        [SerializeField]
        internal float inSlope,
            outSlope;

        [SerializeField]
        internal int tangentMode,
            weightedMode;

        public float inWeight,
            outWeight;

        public Keyframe(float time, float value, float inTangent = 0, float outTangent = 0)
            : this() => (this.time, this.value, inSlope, outSlope) = (time, value, inTangent, outTangent);
    }

    /// <summary>Its keys are saved and read. It can't be evaluated.</summary>
    [SerializedVersion(2)]
    public class AnimationCurve
    {
        [SerializeField]
        Keyframe[] m_Curve;

        [SerializeField]
        internal int m_PreInfinity = 2,
            m_PostInfinity = 2,
            m_RotationOrder = 4;

        public AnimationCurve()
            : this(Array.Empty<Keyframe>()) { }

        public AnimationCurve(params Keyframe[] keys) => m_Curve = keys.OrderBy(key => key.time).ToArray();

        public Keyframe[] keys => m_Curve.ToArray();
        public int length => m_Curve.Length;
    }

    /// <summary>Its keys are saved and read. Colors and alphas share the eight slots, and a time is from 0 to 65535.</summary>
    [SerializedVersion(2)]
    public class Gradient
    {
        // csharpier-ignore
        [SerializeField]
        internal Color key0 = Color.white, key1 = Color.white, key2, key3, key4, key5, key6, key7;

        // csharpier-ignore
        [SerializeField]
        internal ushort ctime0, ctime1 = ushort.MaxValue, ctime2, ctime3, ctime4, ctime5, ctime6, ctime7,
            atime0, atime1 = ushort.MaxValue, atime2, atime3, atime4, atime5, atime6, atime7;

        [SerializeField]
        internal int m_Mode,
            m_ColorSpace = -1;

        [SerializeField]
        internal byte m_NumColorKeys = 2,
            m_NumAlphaKeys = 2;
    }
}
