#nullable enable

using System.IO;

namespace Sceneward.Protocol
{
    /// <summary>A frame is a 4-byte big-endian length, and an Envelope of that many bytes.</summary>
    internal static class Frames
    {
        private const int HeaderBytes = 4;

        public static byte[] Encode(Envelope envelope)
        {
            byte[] frame = WireWriter.Serialize(envelope, HeaderBytes);
            int length = frame.Length - HeaderBytes;
            for (int i = HeaderBytes - 1; i >= 0; i--, length >>= 8)
                frame[i] = (byte)(length & 0xFF);
            return frame;
        }

        /// <summary>The next frame's payload, or null if the stream ends between frames.</summary>
        /// <exception cref="WireException">The frame is cut short, or its payload is over the limit.</exception>
        public static byte[]? Read(Stream stream, int maxBytes)
        {
            var header = new byte[HeaderBytes];
            int received = Fill(stream, header);
            if (received == 0)
                return null;
            if (received < HeaderBytes)
                throw new WireException("A frame is truncated within its length.");

            long length = 0;
            foreach (byte next in header)
                length = (length << 8) | next;
            if (length > maxBytes)
                throw new WireException($"A frame of {length} bytes is over the limit of {maxBytes}.");

            var payload = new byte[length];
            received = Fill(stream, payload);
            if (received < length)
                throw new WireException($"A frame is truncated, with {received} of {length} bytes.");
            return payload;
        }

        private static int Fill(Stream stream, byte[] buffer)
        {
            int filled = 0;
            while (filled < buffer.Length)
            {
                int count = stream.Read(buffer, filled, buffer.Length - filled);
                if (count == 0)
                    break;
                filled += count;
            }
            return filled;
        }
    }
}
