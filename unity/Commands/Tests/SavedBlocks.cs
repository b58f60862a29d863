#nullable enable
using System.IO;

namespace Sceneward.Commands
{
    /// <summary>A run of bytes, or none, inside what a job saves for the next domain.</summary>
    internal static class SavedBlocks
    {
        public static void WriteBlock(this BinaryWriter writer, byte[]? block)
        {
            writer.Write(block?.Length ?? -1);
            if (block != null)
                writer.Write(block);
        }

        public static byte[]? ReadBlock(this BinaryReader reader) =>
            reader.ReadInt32() is var length and >= 0 ? reader.ReadBytes(length) : null;
    }
}
