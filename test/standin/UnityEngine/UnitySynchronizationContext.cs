#nullable disable
using System.Collections.Concurrent;
using System.Threading;
using Standin;

namespace UnityEngine
{
    /// <summary>Runs posted work at the next tick, and does nothing to bring that tick nearer.</summary>
    sealed class UnitySynchronizationContext : SynchronizationContext
    {
        readonly ConcurrentQueue<(SendOrPostCallback Callback, object State)> posted =
            new ConcurrentQueue<(SendOrPostCallback, object)>();

        public override void Post(SendOrPostCallback callback, object state) => posted.Enqueue((callback, state));

        public override void Send(SendOrPostCallback callback, object state)
        {
            if (Native.OnMainThread)
            {
                callback(state);
                return;
            }
            using var done = new ManualResetEventSlim();
            Post(callback, state);
            Post(_ => done.Set(), null);
            done.Wait();
        }

        public override SynchronizationContext CreateCopy() => this;

        internal void RunPosted()
        {
            for (var count = posted.Count; count > 0 && posted.TryDequeue(out var work); count--)
                Debug.Guard(() => work.Callback(work.State));
        }
    }
}
