using System;
using System.Globalization;
using System.Linq;
using System.Threading;
using Sceneward;

/// <summary>Logs as each line of its input says, and answers when it has.</summary>
static class Game
{
    static void Main()
    {
        while (Console.ReadLine()?.Split(' ') is { } words)
        {
            if (words[0] == "odd")
                LogOddThings();
            else
                Count(words[0], threads: int.Parse(words[1]), each: int.Parse(words[2]), width: int.Parse(words[3]));
            Console.WriteLine("done");
        }
    }

    static void Count(string log, int threads, int each, int width)
    {
        void Run(int thread)
        {
            for (var index = 0; index < each; index++)
                AILogger.Log(log, $"{thread} {index}".PadRight(width));
        }
        var running = Enumerable.Range(0, threads).Select(thread => new Thread(() => Run(thread))).ToList();
        running.ForEach(thread => thread.Start());
        running.ForEach(thread => thread.Join());
    }

    static void LogOddThings()
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        foreach (
            var message in new object?[] { 1.5, null, "\"扉\"\\\r\n\0\ud800", new Faulty(), new string('x', 20000) }
        )
            AILogger.Log("odd", message);
        AILogger.Log(null!, "nameless");
        AILogger.Log("../a\nb", "badly named");
    }

    sealed class Faulty
    {
        public override string ToString() => throw new InvalidOperationException();
    }
}
