#nullable disable
using System.Collections.Generic;
using System.Threading;

namespace UnityEngine
{
    /// <summary>Runs posted work at the next tick, and does nothing to bring that tick nearer. Members have Unity's names.</summary>
    sealed class UnitySynchronizationContext : SynchronizationContext
    {
        readonly List<WorkRequest> m_AsyncWorkQueue = new List<WorkRequest>();
        readonly Queue<WorkRequest> due = new Queue<WorkRequest>();
        readonly int mainThread;

        UnitySynchronizationContext(int mainThread) => this.mainThread = mainThread;

        internal static UnitySynchronizationContext Create() =>
            new UnitySynchronizationContext(Thread.CurrentThread.ManagedThreadId);

        /// <summary>A build runs the current context while it waits, and fails if that is of another class.</summary>
        internal static void PumpCurrent() => ((UnitySynchronizationContext)Current).Exec();

        public override void Post(SendOrPostCallback callback, object state) => Add(callback, state, null);

        public override void Send(SendOrPostCallback callback, object state)
        {
            if (Thread.CurrentThread.ManagedThreadId == mainThread)
            {
                callback(state);
                return;
            }
            using var done = new ManualResetEvent(false);
            Add(callback, state, done);
            done.WaitOne();
        }

        public override SynchronizationContext CreateCopy() => this;

        /// <summary>Work that throws ends this, and the rest waits for the next call.</summary>
        public void Exec()
        {
            lock (m_AsyncWorkQueue)
            {
                m_AsyncWorkQueue.ForEach(due.Enqueue);
                m_AsyncWorkQueue.Clear();
            }
            while (due.TryDequeue(out var work))
            {
                try
                {
                    work.Callback(work.State);
                }
                finally
                {
                    work.m_WaitHandle?.Set();
                }
            }
        }

        void Add(SendOrPostCallback callback, object state, ManualResetEvent done)
        {
            lock (m_AsyncWorkQueue)
                m_AsyncWorkQueue.Add(
                    new WorkRequest
                    {
                        Callback = callback,
                        State = state,
                        m_WaitHandle = done,
                    }
                );
        }

        struct WorkRequest
        {
            public SendOrPostCallback Callback;
            public object State;
            public ManualResetEvent m_WaitHandle;
        }
    }
}
