#nullable disable
using System;

namespace UnityEngine
{
    /// <summary>A seed fixes the numbers, but they are not Unity's.</summary>
    public static partial class Random
    {
        public struct State
        {
            internal uint seed;
        }

        public static State state { get; set; } = new State { seed = (uint)Guid.NewGuid().GetHashCode() };

        public static float value
        {
            get
            {
                state = new State { seed = unchecked(state.seed * 1664525 + 1013904223) };
                return (state.seed >> 8) / (float)(1 << 24);
            }
        }

        public static void InitState(int seed) => state = new State { seed = unchecked((uint)seed) };
    }
}
