#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>Collects what one snippet logs on any thread, and ignores what other code logs while it awaits.</summary>
    internal sealed class SnippetLogs : IDisposable
    {
        const int MaxEntries = 200;
        const int MaxLength = 4096;

        static readonly AsyncLocal<SnippetLogs?> current = new();

        readonly List<SnippetLog> entries = new();
        readonly IDisposable subscription;
        uint leftOut;

        public SnippetLogs() => subscription = EditorEvents.LogMessageReceivedThreaded(OnLog);

        public void Dispose() => subscription.Dispose();

        public void Listen(Action action)
        {
            current.Value = this;
            try
            {
                action();
            }
            finally
            {
                current.Value = null;
            }
        }

        public void WriteTo(RunCodeReply reply)
        {
            lock (entries)
            {
                reply.Logs.AddRange(entries);
                reply.LogsLeftOut = leftOut;
            }
        }

        void OnLog(string message, string stack, LogType type)
        {
            if (current.Value != this)
                return;
            lock (entries)
            {
                if (entries.Count == MaxEntries)
                    leftOut++;
                else
                    entries.Add(
                        new SnippetLog
                        {
                            Type = type.ToString().ToLowerInvariant(),
                            Message = Text.Cut(message ?? "", MaxLength),
                        }
                    );
            }
        }
    }
}
