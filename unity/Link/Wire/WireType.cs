#nullable enable

namespace Sceneward.Protocol
{
    /// <summary>The low three bits of a protobuf tag.</summary>
    internal enum WireType
    {
        Varint = 0,
        Fixed64 = 1,
        Delimited = 2,
        StartGroup = 3,
        EndGroup = 4,
        Fixed32 = 5,
    }
}
