#nullable enable
using System;
using System.Threading;

namespace Sceneward.Link
{
    /// <summary>A background thread for what must happen on time while the main thread sleeps or is blocked.</summary>
    internal sealed class Watchdog
    {
        const int PauseAfterError = 1000;

        readonly object gate = new();
        readonly Thread thread;
        bool roused;
        bool stopped;

        /// <param name="look">Returns the milliseconds until it is next needed, or Timeout.Infinite.</param>
        public Watchdog(Func<int> look, DiagnosisLog log) =>
            thread = new Thread(() => Run(look, log)) { IsBackground = true, Name = "Sceneward watchdog" };

        public void Start() => thread.Start();

        public void Rouse()
        {
            lock (gate)
            {
                roused = true;
                Monitor.Pulse(gate);
            }
        }

        public void Stop(int patience)
        {
            lock (gate)
            {
                stopped = true;
                Monitor.Pulse(gate);
            }
            thread.Join(patience);
        }

        void Run(Func<int> look, DiagnosisLog log)
        {
            while (true)
            {
                var pause = PauseAfterError;
                try
                {
                    pause = look();
                }
                catch (Exception error)
                {
                    log.Fault("watchdog", "", error);
                }
                lock (gate)
                {
                    if (!roused && !stopped)
                        Monitor.Wait(gate, pause);
                    if (stopped)
                        return;
                    roused = false;
                }
            }
        }
    }
}
