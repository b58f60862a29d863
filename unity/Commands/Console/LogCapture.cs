#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>Keeps the first lines of each kind that the main thread logs, until it is disposed.</summary>
    internal sealed class LogCapture : IDisposable
    {
        const int MaxLinesPerKind = 50;
        const int MaxLineLength = 2000;

        readonly Dictionary<LogKind, uint> counts = new();
        readonly IDisposable subscription;

        public LogCapture() => subscription = EditorEvents.LogMessageReceived(OnLog);

        public List<LoggedLine> Lines { get; } = new();
        public bool SawException { get; private set; }
        public uint Omitted => (uint)(counts.Values.Sum(count => count) - Lines.Count);

        public static LogKind KindOf(LogType type) =>
            type switch
            {
                LogType.Log => LogKind.Log,
                LogType.Warning => LogKind.Warning,
                _ => LogKind.Error,
            };

        public uint Count(LogKind kind) => counts.TryGetValue(kind, out var count) ? count : 0;

        public void Dispose() => subscription.Dispose();

        public void Add(string? message, LogType type)
        {
            var kind = KindOf(type);
            SawException |= type == LogType.Exception;
            counts[kind] = Count(kind) + 1;
            if (counts[kind] <= MaxLinesPerKind)
                Lines.Add(new LoggedLine { Kind = kind, Message = Text.Cut(message ?? "", MaxLineLength) });
        }

        void OnLog(string message, string stackTrace, LogType type) => Add(message, type);
    }
}
