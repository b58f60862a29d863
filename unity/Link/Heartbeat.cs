#nullable enable
using System;

namespace Sceneward.Link
{
    /// <summary>Tells from the main thread's ticks whether it is overdue. The caller must hold a lock.</summary>
    internal sealed class Heartbeat
    {
        readonly long[] intervals = new long[5];
        readonly long[] sorted = new long[5];
        readonly int stallTime;
        long last;
        int next;

        public Heartbeat(int stallTime) => this.stallTime = stallTime;

        public bool HasTicked { get; private set; }

        public void Tick(long now)
        {
            if (HasTicked)
            {
                intervals[next] = now - last;
                next = (next + 1) % intervals.Length;
            }
            HasTicked = true;
            last = now;
        }

        /// <summary>Notes that the main thread is free again. This is not a tick, so it adds no interval.</summary>
        public void Alive(long now) => last = now;

        public bool IsStalled(long now)
        {
            if (!HasTicked || now - last <= stallTime)
                return false;
            // The median interval is used, so that one long block doesn't hide the next.
            intervals.CopyTo(sorted, 0);
            Array.Sort(sorted);
            return now - last > 2 * sorted[sorted.Length / 2];
        }
    }
}
