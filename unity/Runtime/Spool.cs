#nullable enable
#if UNITY_EDITOR
using System;
using System.Collections.Generic;

namespace Sceneward
{
    /// <summary>
    /// Keeps entries on disk until a server takes them. They go to a segment; starting the next one tells servers that
    /// the files before it are complete. Entries that there is no room for are counted in a tally for their log.
    /// </summary>
    internal static class Spool
    {
        const long BoundBytes = 64 * 1024 * 1024;
        const long SegmentBytes = 256 * 1024;
        const int MaxTallies = 64;

        static readonly object Gate = new();
        static readonly Dictionary<string, Tally> Tallies = new();
        static SpoolFile? segment;
        static DateTime refusedAt;

        public static void Append(string? logName, string message)
        {
            lock (Gate)
            {
                try { }
                finally
                {
                    // A reload aborts threads, but not within a finally block, so no entry is left half written.
                    WriteOrCount(SpoolText.Name(logName), message);
                }
            }
        }

        static void WriteOrCount(string log, string message)
        {
            if (Attempt(() => Write(SpoolText.Entry(log, message))))
                return;
            if (Tallies.Count >= MaxTallies && !Tallies.ContainsKey(log))
                log = "";
            if (!Tallies.TryGetValue(log, out var tally))
                Tallies[log] = tally = new Tally(log);
            tally.Add();
            Attempt(tally.Save);
        }

        static bool Write(byte[] line)
        {
            if (segment is { IsRecent: true, Length: < SegmentBytes } && segment.TryWrite(segment.Length, line))
                return true;
            segment = null;
            // Measuring lists the folder, which is too slow to do for each entry of a flood.
            if ((DateTime.UtcNow - refusedAt).Duration() < TimeSpan.FromSeconds(1))
                return false;
            if (Attempt(() => StartSegment(line)))
                return true;
            refusedAt = DateTime.UtcNow;
            return false;
        }

        static bool StartSegment(byte[] line)
        {
            if (SpoolFile.Measure() >= BoundBytes)
                return false;
            foreach (var tally in Tallies.Values)
            {
                if (!tally.Save())
                    return false;
            }
            Tallies.Clear();
            var next = SpoolFile.Create(".jsonl");
            segment = next.TryWrite(0, line) ? next : null;
            return segment != null;
        }

        static bool Attempt(Func<bool> work)
        {
            try
            {
                return work();
            }
            catch (Exception)
            {
                // Logging never fails the game. The entry is counted as dropped.
                return false;
            }
        }

        sealed class Tally
        {
            readonly string log;
            SpoolFile? file;
            long saved;
            long unsaved;

            public Tally(string log) => this.log = log;

            public void Add() => unsaved++;

            public bool Save()
            {
                if (unsaved == 0)
                    return true;
                if (file is not { IsRecent: true, Exists: true })
                {
                    file = SpoolFile.Create(".dropped");
                    saved = 0;
                }
                if (!file.TryWrite(0, SpoolText.Tally(log, saved + unsaved)))
                    return false;
                saved += unsaved;
                unsaved = 0;
                return true;
            }
        }
    }
}
#endif
