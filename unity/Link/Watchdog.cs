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
        bool woken;
        bool stopped;

        /// <param name="check">Returns the milliseconds until it is next needed, or Timeout.Infinite.</param>
        public Watchdog(Func<int> check, DiagnosisLog log) =>
            thread = new Thread(() => Run(check, log)) { IsBackground = true, Name = "Sceneward watchdog" };

        public void Start() => thread.Start();

        public void Wake()
        {
            lock (gate)
            {
                woken = true;
                Monitor.Pulse(gate);
            }
        }

        public void Stop(int timeout)
        {
            lock (gate)
            {
                stopped = true;
                Monitor.Pulse(gate);
            }
            thread.Join(timeout);
        }

        void Run(Func<int> check, DiagnosisLog log)
        {
            while (true)
            {
                var pause = PauseAfterError;
                try
                {
                    pause = check();
                }
                catch (Exception error)
                {
                    log.Fault("watchdog", "", error);
                }
                lock (gate)
                {
                    if (!woken && !stopped)
                        Monitor.Wait(gate, pause);
                    if (stopped)
                        return;
                    woken = false;
                }
            }
        }
    }
}
