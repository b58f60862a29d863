#nullable enable

using System.Runtime.InteropServices;

namespace Sceneward.Protocol
{
    /// <summary>A float and its bits. The .NET Framework profile lacks BitConverter.SingleToInt32Bits.</summary>
    [StructLayout(LayoutKind.Explicit)]
    internal struct WireFloat
    {
        [FieldOffset(0)]
        public float Value;

        [FieldOffset(0)]
        public uint Bits;
    }
}
