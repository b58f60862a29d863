using System;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Standin
{
    /// <summary>Marks a class of plain public fields that may be copied between domains.</summary>
    public abstract class Message { }

    /// <summary>Copies values through unmanaged memory, since an object must never be held by two domains.</summary>
    struct Wire
    {
        enum Tag
        {
            Null,
            Bool,
            Int,
            Long,
            Double,
            String,
            Ints,
            Strings,
            Objects,
            Scalar,
            Seq,
            Map,
            Ref,
            Message,
        }

        IntPtr start;
        int capacity;
        int at;

        public static IntPtr Pack(object? value)
        {
            var wire = new Wire { start = Marshal.AllocHGlobal(256), capacity = 256 };
            wire.Write(value);
            return wire.start;
        }

        /// <summary>Frees the memory too.</summary>
        public static object? Unpack(IntPtr memory)
        {
            var wire = new Wire { start = memory, capacity = int.MaxValue };
            var value = wire.Read();
            Marshal.FreeHGlobal(memory);
            return value;
        }

        IntPtr Advance(int size)
        {
            at += (size + 7) & ~7;
            if (at > capacity)
                start = Marshal.ReAllocHGlobal(start, (IntPtr)(capacity = at * 2));
            return start + at - ((size + 7) & ~7);
        }

        void Put(Tag tag, long number)
        {
            var cell = Advance(16);
            Marshal.WriteInt64(cell, (long)tag);
            Marshal.WriteInt64(cell, 8, number);
        }

        void PutAll(Tag tag, object?[] values)
        {
            Put(tag, values.Length);
            foreach (var value in values)
                Write(value);
        }

        void Write(object? value)
        {
            switch (value)
            {
                case null:
                    Put(Tag.Null, 0);
                    break;
                case int number:
                    Put(Tag.Int, number);
                    break;
                case bool flag:
                    Put(Tag.Bool, flag ? 1 : 0);
                    break;
                case long number:
                    Put(Tag.Long, number);
                    break;
                case double number:
                    Put(Tag.Double, BitConverter.DoubleToInt64Bits(number));
                    break;
                case string text:
                    Put(Tag.String, text.Length);
                    Marshal.Copy(text.ToCharArray(), 0, Advance(text.Length * 2), text.Length);
                    break;
                case int[] numbers:
                    Put(Tag.Ints, numbers.Length);
                    Marshal.Copy(numbers, 0, Advance(numbers.Length * 4), numbers.Length);
                    break;
                case string[] texts:
                    PutAll(Tag.Strings, texts);
                    break;
                case object[] values:
                    PutAll(Tag.Objects, values);
                    break;
                case Scalar scalar:
                    Put(Tag.Scalar, 0);
                    Write(scalar.Text);
                    break;
                case Seq seq:
                    PutAll(Tag.Seq, seq.Items);
                    break;
                case Map map:
                    PutAll(Tag.Map, map.Values);
                    Write(map.Keys);
                    Write(map.Flow);
                    break;
                case Ref reference:
                    Put(Tag.Ref, reference.Id);
                    Write(reference.FileId);
                    Write(reference.Guid);
                    Write(reference.Type);
                    break;
                case Message message:
                    Put(Tag.Message, message.GetType().MetadataToken);
                    foreach (var field in message.GetType().GetFields())
                        Write(field.GetValue(message));
                    break;
                default:
                    throw new NotSupportedException($"A {value.GetType()} can't cross between domains");
            }
        }

        T Next<T>() => (T)Read()!;

        T[] NextAll<T>(long count)
        {
            var values = new T[count];
            for (var index = 0; index < count; index++)
                values[index] = Next<T>();
            return values;
        }

        object? Read()
        {
            var cell = Advance(16);
            var number = Marshal.ReadInt64(cell, 8);
            switch ((Tag)Marshal.ReadInt64(cell))
            {
                case Tag.Bool:
                    return number != 0;
                case Tag.Int:
                    return (int)number;
                case Tag.Long:
                    return number;
                case Tag.Double:
                    return BitConverter.Int64BitsToDouble(number);
                case Tag.String:
                    return number == 0 ? "" : Marshal.PtrToStringUni(Advance((int)number * 2), (int)number);
                case Tag.Ints:
                    var numbers = new int[number];
                    Marshal.Copy(Advance(numbers.Length * 4), numbers, 0, numbers.Length);
                    return numbers;
                case Tag.Strings:
                    return NextAll<string>(number);
                case Tag.Objects:
                    return NextAll<object>(number);
                case Tag.Scalar:
                    return new Scalar(Next<string>());
                case Tag.Seq:
                    return new Seq(NextAll<Node>(number));
                case Tag.Map:
                    var values = NextAll<Node>(number);
                    return new Map(Next<string[]>(), values, Next<bool>());
                case Tag.Ref:
                    var inFile = new Ref(Next<long>(), Next<string>(), Next<int>());
                    return number == 0 ? inFile : new Ref((int)number);
                case Tag.Message:
                    var message = Activator.CreateInstance(typeof(Wire).Module.ResolveType((int)number));
                    foreach (FieldInfo field in message.GetType().GetFields())
                        field.SetValue(message, Read());
                    return message;
                default:
                    return null;
            }
        }
    }
}
