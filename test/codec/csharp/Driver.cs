using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Sceneward.Protocol;

namespace Sceneward.CodecTests
{
    /// <summary>Answers each line of standard input with one line. See csharp-codec.ts for the other side.</summary>
    internal static class Driver
    {
        private static void Main()
        {
            while (Console.ReadLine() is string line)
                Console.WriteLine(Guarded(() => Answer(new Queue<string>(line.Split(' ')))));
        }

        private static string Guarded(Func<string> answer)
        {
            try
            {
                return answer();
            }
            catch (Exception thrown)
            {
                var error = thrown is TargetInvocationException { InnerException: { } inner } ? inner : thrown;
                return error is WireException ? $"refused: {error.Message}" : $"crashed: {error}".Replace('\n', ' ');
            }
        }

        private static string Answer(Queue<string> words)
        {
            Type NextType() => Type.GetType($"Sceneward.Protocol.{words.Dequeue()}", throwOnError: true);
            switch (words.Dequeue())
            {
                case "hash":
                    return ObjectText.ToHex(SchemaHash.Bytes);
                case "parse":
                    var parse = NextType().GetMethod("Parse");
                    return ObjectText.Describe(parse.Invoke(null, new[] { ObjectText.FromHex(words.Dequeue()) }));
                case "encode":
                    var message = ObjectText.Build(NextType(), words);
                    return ObjectText.ToHex((byte[])message.GetType().GetMethod("ToBytes").Invoke(message, null));
                case "encode-frame":
                    return ObjectText.ToHex(Frames.Encode((Envelope)ObjectText.Build(typeof(Envelope), words)));
                case "read-frames":
                    var stream = new TricklingStream(ObjectText.FromHex(words.Dequeue()), int.Parse(words.Dequeue()));
                    return string.Join("|", ReadFrames(stream, int.Parse(words.Dequeue())).ToArray());
                default:
                    throw new ArgumentException("Unknown command.");
            }
        }

        private static IEnumerable<string> ReadFrames(Stream stream, int maxBytes)
        {
            string outcome;
            do
            {
                outcome = Guarded(() => Frames.Read(stream, maxBytes) is { } bytes ? ObjectText.ToHex(bytes) : "end");
                yield return outcome;
            } while (outcome != "end" && !outcome.Contains(":"));
        }

        /// <summary>Gives a few bytes at a time, as a socket may.</summary>
        private sealed class TricklingStream : MemoryStream
        {
            private readonly int _chunk;

            public TricklingStream(byte[] bytes, int chunk)
                : base(bytes) => _chunk = chunk;

            public override int Read(byte[] buffer, int offset, int count) =>
                base.Read(buffer, offset, Math.Min(count, _chunk));
        }
    }
}
