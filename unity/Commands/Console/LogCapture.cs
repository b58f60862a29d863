#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>Keeps the first lines of each kind that the main thread logs, until it is disposed.</summary>
    internal sealed class LogCapture : IDisposable
    {
        const int MostOfAKind = 50;
        const int LongestLine = 2000;

        readonly Dictionary<LogKind, uint> counts = new();

        public LogCapture() => Application.logMessageReceived += Hear;

        public List<LoggedLine> Lines { get; } = new();
        public bool HeardException { get; private set; }
        public uint Omitted => (uint)(counts.Values.Sum(count => count) - Lines.Count);

        public static LogKind KindOf(LogType type) =>
            type switch
            {
                LogType.Log => LogKind.Log,
                LogType.Warning => LogKind.Warning,
                _ => LogKind.Error,
            };

        public uint Count(LogKind kind) => counts.TryGetValue(kind, out var count) ? count : 0;

        public void Dispose() => Application.logMessageReceived -= Hear;

        public void Add(string? message, LogType type)
        {
            var kind = KindOf(type);
            HeardException |= type == LogType.Exception;
            counts[kind] = Count(kind) + 1;
            if (counts[kind] <= MostOfAKind)
                Lines.Add(new LoggedLine { Kind = kind, Message = Text.Cut(message ?? "", LongestLine) });
        }

        void Hear(string message, string stackTrace, LogType type) => Add(message, type);
    }
}
