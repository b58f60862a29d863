#nullable enable
using System;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>Reads and clears Unity's own Console. Rows are read only on request.</summary>
    internal static class ConsoleCommands
    {
        const int MaxTextLength = 16_384;
        const int MaxReplyLength = 4 << 20;
        const int EntryOverhead = 24;
        const string RowsKey = "Console.Rows";
        const string LastSequenceKey = "Console.LastSequence";
        const string WatchedKey = "Console.WatchedRow";

        static ConsoleNumbering? numbering;
        static WatchedRow? watched;

        public static void Load() =>
            watched = Session.GetBytes(WatchedKey) is { } saved ? WatchedRow.Parse(saved) : null;

        public static void OnLog(LogKind kind, string message) => watched?.OnLog(kind, message);

        [Command(nameof(Request.ReadConsole), "console", CommandKind.Read)]
        static ReadConsoleReply Read(ReadConsoleRequest request)
        {
            using var console = new UnityConsole();
            numbering ??= new ConsoleNumbering(Session.GetNumber(LastSequenceKey), Session.GetBytes(RowsKey));
            numbering.Update(console.Count, console.Read, watched);
            watched = numbering.PickWatchedRow();
            // It is saved at once, so that no number is used again even after a reload that skips Save.
            Session.SetNumber(LastSequenceKey, numbering.LastSequence);

            var reply = new ReadConsoleReply
            {
                LastSequence = numbering.LastSequence,
                RunId = EditorServices.Identity.RunId,
            };
            var length = 0;
            for (var index = numbering.Rows.Count - 1; index >= 0; index--)
            {
                var row = numbering.Rows[index];
                if (row.Sequence <= request.After)
                    break;
                if (request.Before != 0 && row.Sequence >= request.Before)
                    continue;
                if (request.Kinds.Count > 0 && !request.Kinds.Contains(ConsoleRow.KindOf(row.Mode)))
                    continue;
                reply.More = reply.Entries.Count >= request.Limit || length >= MaxReplyLength;
                if (reply.More)
                    break;
                var entry = Describe(console.Read(index), row.Sequence, request.StackTraces);
                length += entry.Message.Length + entry.StackTrace.Length + entry.File.Length + EntryOverhead;
                reply.Entries.Add(entry);
            }
            reply.Entries.Reverse();
            return reply;
        }

        [Command(nameof(Request.ClearConsole), "console", CommandKind.Change, RunsBesideExclusiveJob = true)]
        static ClearConsoleReply Clear(Empty _)
        {
            var before = UnityConsole.CountOf(LogKind.Unspecified);
            UnityConsole.Clear();
            if (watched != null)
                watched.SawClear = true;
            return new ClearConsoleReply
            {
                Cleared = (uint)Math.Max(0, before - UnityConsole.CountOf(LogKind.Unspecified)),
            };
        }

        public static void Save()
        {
            watched?.CheckForClear(UnityConsole.CountOf(watched.Kind));
            Session.SetBytes(WatchedKey, watched?.ToBytes());
            if (numbering != null)
                Session.SetBytes(RowsKey, numbering.Save());
        }

        static ConsoleEntry Describe(ConsoleRow row, ulong sequence, bool withStackTrace) =>
            new()
            {
                Sequence = sequence,
                Kind = row.Kind,
                Message = Text.Cut(row.Message, MaxTextLength),
                MessageLength = (uint)row.Message.Length,
                StackTrace = withStackTrace ? Text.Cut(row.StackTrace, MaxTextLength) : "",
                File = row.File,
                Line = (uint)row.Line,
            };
    }
}
