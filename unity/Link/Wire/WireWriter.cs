#nullable enable

using System;
using System.Text;

namespace Sceneward.Protocol
{
    /// <summary>Writes protobuf in one pass over the objects.</summary>
    internal sealed class WireWriter
    {
        // The largest byte array that every runtime allows.
        private const int MaxBytes = 0x7FFFFFC7;
        private const int MaxVarintBytes = 10;

        private byte[] _buffer = new byte[256];
        private int _position;
        private int _depth;

        private WireWriter() { }

        /// <summary>The message's bytes, after <paramref name="headerBytes"/> zeros for the caller to fill.</summary>
        public static byte[] Serialize(IWireMessage message, int headerBytes = 0)
        {
            var writer = new WireWriter();
            writer.Reserve(headerBytes);
            writer._position = headerBytes;
            writer.WriteFields(message);
            Array.Resize(ref writer._buffer, writer._position);
            return writer._buffer;
        }

        /// <summary>Negative zero equals the default, but must be sent all the same.</summary>
        public static bool IsPositiveZero(double value) => BitConverter.DoubleToInt64Bits(value) == 0;

        public WireWriter Tag(int fieldNumber, WireType wireType)
        {
            WriteUInt64(((ulong)fieldNumber << 3) | (uint)wireType);
            return this;
        }

        public void WriteInt32(int value) => WriteInt64(value);

        public void WriteInt64(long value) => WriteUInt64(unchecked((ulong)value));

        public void WriteUInt32(uint value) => WriteUInt64(value);

        public void WriteUInt64(ulong value)
        {
            Reserve(MaxVarintBytes);
            _position = PutVarint(_position, value);
        }

        public void WriteSInt32(int value) => WriteSInt64(value);

        public void WriteSInt64(long value) => WriteInt64((value << 1) ^ (value >> 63));

        public void WriteBool(bool value) => WriteUInt32(value ? 1u : 0u);

        public void WriteFixed32(uint value) => WriteLittleEndian(value, 4);

        public void WriteFixed64(ulong value) => WriteLittleEndian(value, 8);

        public void WriteSFixed32(int value) => WriteFixed32(unchecked((uint)value));

        public void WriteSFixed64(long value) => WriteFixed64(unchecked((ulong)value));

        public void WriteFloat(float value) => WriteFixed32(new WireFloat { Value = value }.Bits);

        public void WriteDouble(double value) => WriteSFixed64(BitConverter.DoubleToInt64Bits(value));

        /// <summary>A lone surrogate becomes U+FFFD, and null in a list or map is sent as empty.</summary>
        public void WriteString(string? value)
        {
            value ??= "";
            int length = Encoding.UTF8.GetByteCount(value);
            WriteInt32(length);
            Reserve(length);
            _position += Encoding.UTF8.GetBytes(value, 0, value.Length, _buffer, _position);
        }

        public void WriteBytes(byte[]? value)
        {
            value ??= Array.Empty<byte>();
            WriteInt32(value.Length);
            Reserve(value.Length);
            Buffer.BlockCopy(value, 0, _buffer, _position, value.Length);
            _position += value.Length;
        }

        public void WriteMessage(IWireMessage message)
        {
            int start = LeaveRoomForLength();
            WriteFields(message);
            EndDelimited(start);
        }

        /// <summary>Opens a packed list or a map entry. The result is for <see cref="EndDelimited"/>.</summary>
        public int BeginDelimited(int fieldNumber) => Tag(fieldNumber, WireType.Delimited).LeaveRoomForLength();

        /// <summary>
        /// Puts the length before what was written since <paramref name="start"/>. That moves up if the length needs
        /// more than one byte, so a byte moves at most once for each field around it.
        /// </summary>
        public void EndDelimited(int start)
        {
            int length = _position - start;
            int extraBytes = 0;
            for (int rest = length >> 7; rest != 0; rest >>= 7)
                extraBytes++;
            if (extraBytes > 0)
            {
                Reserve(extraBytes);
                Buffer.BlockCopy(_buffer, start, _buffer, start + extraBytes, length);
                _position += extraBytes;
            }
            PutVarint(start - 1, (ulong)length);
        }

        private int LeaveRoomForLength()
        {
            Reserve(1);
            return ++_position;
        }

        // The limit also stops a message that contains itself, whose stack overflow would end the Editor.
        private void WriteFields(IWireMessage message)
        {
            if (++_depth > WireReader.MaxDepth)
                throw new WireException($"A message is nested more than {WireReader.MaxDepth} levels deep.");
            message.WriteFields(this);
            _depth--;
        }

        private int PutVarint(int at, ulong value)
        {
            for (; value >= 0x80; value >>= 7)
                _buffer[at++] = (byte)((value & 0x7F) | 0x80);
            _buffer[at++] = (byte)value;
            return at;
        }

        private void WriteLittleEndian(ulong value, int size)
        {
            Reserve(size);
            for (int i = 0; i < size; i++)
                _buffer[_position++] = (byte)((value >> (8 * i)) & 0xFF);
        }

        private void Reserve(int count)
        {
            long needed = (long)_position + count;
            if (needed <= _buffer.Length)
                return;
            if (needed > MaxBytes)
                throw new WireException("A message is larger than 2 GiB.");
            Array.Resize(ref _buffer, (int)Math.Min(MaxBytes, Math.Max(needed, 2L * _buffer.Length)));
        }
    }
}
