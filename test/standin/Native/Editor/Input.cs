using System;
using System.Collections.Concurrent;
using System.IO;
using System.Text;
using System.Threading;

namespace Standin
{
    /// <summary>Lines from standard input, and answers to standard output.</summary>
    static class Input
    {
        /// <summary>Stands for the end of input, which quits and has no answer. No real line is empty.</summary>
        public const string End = "";

        const int HungAfterMs = 15000;

        static readonly Stream output = Console.OpenStandardOutput();

        public static readonly ConcurrentQueue<string> Lines = new ConcurrentQueue<string>();

        public static void Start() => new Thread(Read) { IsBackground = true, Name = "Input" }.Start();

        static void Read()
        {
            var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
            while (input.ReadLine() is string line)
            {
                if (line.Trim() != "")
                    Lines.Enqueue(line);
                MainLoop.Wake.Set();
            }
            Lines.Enqueue(End);
            MainLoop.Wake.Set();
            // A script that never returns must not leave an orphan.
            var closed = MainLoop.Now;
            while (MainLoop.Now - Math.Max(closed, Interlocked.Read(ref MainLoop.Heartbeat)) < HungAfterMs)
                Thread.Sleep(500);
            MainLoop.Exit(1);
        }

        public static void Answer(string line)
        {
            var bytes = Encoding.UTF8.GetBytes(line.Replace("\n", "\\n") + "\n");
            try
            {
                output.Write(bytes, 0, bytes.Length);
            }
            catch (IOException)
            {
                // Nobody reads any more. The end of input follows.
            }
        }
    }
}
