#nullable enable

using System;
using System.Collections.Generic;
using System.Text;

namespace Sceneward.Protocol
{
    /// <summary>Reads protobuf. Every length is checked against the enclosing message before it is used.</summary>
    internal sealed class WireReader
    {
        /// <summary>Levels of messages, counted as protobuf-es does: the outermost is one, a map entry none.</summary>
        public const int MaxDepth = 100;

        private static readonly UTF8Encoding StrictUtf8 = new(false, throwOnInvalidBytes: true);

        private readonly byte[] _data;
        private int _position;
        private int _end;
        private int _depth;
        private WireType _wireType;

        private WireReader(byte[] data)
        {
            _data = data;
            _end = data.Length;
        }

        public int FieldNumber { get; private set; }

        public static T Parse<T>(byte[] data, T message)
            where T : IWireMessage
        {
            new WireReader(data).ReadFields(message);
            return message;
        }

        /// <summary>Moves to the next field of the current message or map entry, if there is one.</summary>
        public bool NextField()
        {
            if (_position == _end)
                return false;
            int start = _position;
            ulong tag = TakeVarint();
            if (_position - start > 5 || tag > uint.MaxValue || tag >> 3 == 0 || (tag & 7) > 5)
                throw Malformed("a tag is invalid");
            FieldNumber = (int)(tag >> 3);
            _wireType = (WireType)(tag & 7);
            return true;
        }

        public int ReadInt32() => unchecked((int)ReadUInt64());

        public long ReadInt64() => unchecked((long)ReadUInt64());

        public uint ReadUInt32() => unchecked((uint)ReadUInt64());

        public ulong ReadUInt64()
        {
            Expect(WireType.Varint);
            return TakeVarint();
        }

        public int ReadSInt32()
        {
            uint zigzag = ReadUInt32();
            return (int)(zigzag >> 1) ^ -(int)(zigzag & 1);
        }

        public long ReadSInt64()
        {
            ulong zigzag = ReadUInt64();
            return (long)(zigzag >> 1) ^ -(long)(zigzag & 1);
        }

        public bool ReadBool() => ReadUInt64() != 0;

        public uint ReadFixed32()
        {
            Expect(WireType.Fixed32);
            return (uint)TakeLittleEndian(4);
        }

        public ulong ReadFixed64()
        {
            Expect(WireType.Fixed64);
            return TakeLittleEndian(8);
        }

        public int ReadSFixed32() => unchecked((int)ReadFixed32());

        public long ReadSFixed64() => unchecked((long)ReadFixed64());

        public float ReadFloat() => new WireFloat { Bits = ReadFixed32() }.Value;

        public double ReadDouble() => BitConverter.Int64BitsToDouble(ReadSFixed64());

        public string ReadString()
        {
            int length = ReadLength();
            try
            {
                return StrictUtf8.GetString(_data, Take(length), length);
            }
            catch (DecoderFallbackException)
            {
                throw Malformed($"field {FieldNumber} is not valid UTF-8");
            }
        }

        public byte[] ReadBytes()
        {
            var bytes = new byte[ReadLength()];
            Buffer.BlockCopy(_data, Take(bytes.Length), bytes, 0, bytes.Length);
            return bytes;
        }

        /// <summary>Merges the current field into <paramref name="message"/>, and returns that.</summary>
        public T ReadMessage<T>(T message)
            where T : IWireMessage
        {
            int outerEnd = BeginDelimited();
            ReadFields(message);
            EndDelimited(outerEnd);
            return message;
        }

        /// <summary>Appends one number, or a packed run of them.</summary>
        public void ReadRepeated<T>(List<T> items, WireType itemType, Func<WireReader, T> readItem)
        {
            if (_wireType != WireType.Delimited)
            {
                items.Add(readItem(this));
                return;
            }
            int outerEnd = BeginDelimited();
            _wireType = itemType;
            while (_position < _end)
                items.Add(readItem(this));
            EndDelimited(outerEnd);
        }

        /// <summary>Confines reading to the current field. The result is for <see cref="EndDelimited"/>.</summary>
        public int BeginDelimited()
        {
            int length = ReadLength();
            int outerEnd = _end;
            _end = _position + length;
            return outerEnd;
        }

        public void EndDelimited(int outerEnd) => _end = outerEnd;

        public void SkipField()
        {
            switch (_wireType)
            {
                case WireType.Varint:
                    TakeVarint();
                    break;
                case WireType.Fixed64:
                    Take(8);
                    break;
                case WireType.Delimited:
                    Take(ReadLength());
                    break;
                case WireType.Fixed32:
                    Take(4);
                    break;
                case WireType.StartGroup:
                    SkipGroup();
                    break;
                default:
                    throw Malformed($"group {FieldNumber} ends without having started");
            }
        }

        private void SkipGroup()
        {
            int group = FieldNumber;
            Descend();
            while (NextField())
            {
                if (_wireType == WireType.EndGroup && FieldNumber == group)
                {
                    _depth--;
                    return;
                }
                SkipField();
            }
            throw Malformed($"group {group} is truncated");
        }

        private void ReadFields(IWireMessage message)
        {
            Descend();
            while (NextField())
                message.ReadField(this);
            _depth--;
        }

        private void Descend()
        {
            if (++_depth > MaxDepth)
                throw Malformed($"it is nested more than {MaxDepth} levels deep");
        }

        private void Expect(WireType expected)
        {
            if (_wireType != expected)
                throw Malformed($"field {FieldNumber} has wire type {_wireType}, not {expected}");
        }

        private int ReadLength()
        {
            Expect(WireType.Delimited);
            ulong length = TakeVarint();
            if (length > (ulong)(_end - _position))
                throw Malformed($"field {FieldNumber} is truncated, with {_end - _position} of {length} bytes");
            return (int)length;
        }

        private ulong TakeVarint()
        {
            ulong value = 0;
            for (int shift = 0; shift < 64; shift += 7)
            {
                byte next = _data[Take(1)];
                value |= (ulong)(next & 0x7F) << shift;
                if (next < 0x80)
                    return value;
            }
            throw Malformed("a varint is longer than 10 bytes");
        }

        private ulong TakeLittleEndian(int size)
        {
            int start = Take(size);
            ulong value = 0;
            for (int i = 0; i < size; i++)
                value |= (ulong)_data[start + i] << (8 * i);
            return value;
        }

        /// <summary>Moves past some bytes, and returns where they start.</summary>
        private int Take(int count)
        {
            if (count > _end - _position)
                throw Malformed("a number is truncated");
            _position += count;
            return _position - count;
        }

        private WireException Malformed(string cause) => new($"Malformed message at byte {_position}: {cause}.");
    }
}
