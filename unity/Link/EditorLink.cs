#nullable enable
using System;
using System.Globalization;
using System.Net.Sockets;
using System.Threading;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>The link for the life of one domain. Unless a member says otherwise, it is for the main thread.</summary>
    internal sealed class EditorLink
    {
        // An unfocused Editor ticks as often as a background thread signals it (hatayama/unity-cli-loop #2643).
        const int WakePause = 5;
        const int FramePause = 16;
        const int IdlePause = 200;
        const int EndpointPause = 1000;

        readonly object gate = new();
        readonly IEditor editor;
        readonly LinkLimits limits;
        readonly DiagnosisLog log;
        readonly EndpointFile endpoint;
        readonly ClientRegistry clients;
        readonly WorkQueue queue;
        readonly CommandRunner runner;
        readonly ConnectionAcceptor acceptor;
        readonly Watchdog watchdog;
        Listener? listener;
        int wantedPort;
        int bindAttemptsLeft;
        long nextBindAt;
        long nextEndpointCheckAt;
        volatile bool ended;
        volatile bool keepsTicking;

        /// <param name="fromLastDomain">What <see cref="Suspend"/> saved, if it was called.</param>
        public EditorLink(
            LinkIdentity identity,
            CommandTable commands,
            IEditor editor,
            DiagnosisLog log,
            LinkLimits limits,
            byte[]? fromLastDomain
        )
        {
            this.editor = editor;
            this.limits = limits;
            this.log = log;
            endpoint = new EndpointFile(identity, log, editor.Warn);
            clients = new ClientRegistry(limits, followsReload: identity.Domain > 1);
            queue = new WorkQueue(commands, limits, log, fromLastDomain, mark =>
                clients.Push(new Event { LedgerAdvanced = mark })
            );
            runner = new CommandRunner(queue, clients, editor, limits, log);
            watchdog = new Watchdog(RunWatchdogChecks, log);
            acceptor = new ConnectionAcceptor(identity, commands, queue, clients, limits, log, watchdog.Wake);
            Observe();
            watchdog.Start();
        }

        public EditorState State => clients.State;

        /// <summary>Null while it doesn't listen.</summary>
        public int? Port
        {
            get
            {
                lock (gate)
                    return listener?.Port;
            }
        }

        /// <summary>Starts to listen. If the port is taken, further attempts are made in the background.</summary>
        /// <param name="fixedPort">The value of UNITY_TCP_PORT.</param>
        public void TurnOn(string? fixedPort)
        {
            lock (gate)
            {
                if (ended || listener != null)
                    return;
                ushort port = 0;
                if (
                    !string.IsNullOrWhiteSpace(fixedPort)
                    && !ushort.TryParse(fixedPort, NumberStyles.Integer, CultureInfo.InvariantCulture, out port)
                )
                {
                    endpoint.Write("off", 0, clients.State, $"UNITY_TCP_PORT is \"{fixedPort}\", which is not a port.");
                    return;
                }
                wantedPort = port;
                bindAttemptsLeft = limits.BindAttempts;
                Bind();
            }
            watchdog.Wake();
        }

        /// <summary>Jobs that have started go on, and the ledger is kept for when the link is turned on again.</summary>
        public void TurnOff()
        {
            lock (gate)
            {
                if (ended)
                    return;
                endpoint.Write("off", 0, clients.State);
                Disconnect(new Event { UserDisconnect = new Empty() }, () =>
                    queue.RefuseAll("The user turned the link off before this call started.")
                );
            }
        }

        public void Tick()
        {
            if (!ended)
                runner.Tick();
        }

        /// <summary>While this is on, the Editor is woken about 60 times a second, also with no call pending.</summary>
        public void KeepTicking(bool on)
        {
            var starts = on && !keepsTicking;
            keepsTicking = on;
            if (starts)
                watchdog.Wake();
        }

        /// <summary>Tells clients of a change of state now, without waiting for a tick.</summary>
        public void Observe() => clients.Observe(runner.Observe(thorough: true));

        /// <summary>Any thread may call this. Clients that connect later in this domain are told too.</summary>
        public void AnnounceToolsChanged() => clients.AnnounceToolsChanged();

        /// <summary>Any thread may call this.</summary>
        public void PushLog(LogKind kind, string message) => clients.PushLog(kind, message);

        /// <summary>Call it before a reload. Queued work is dropped unrecorded, and its senders send it again.</summary>
        public void Suspend(Action<byte[]> keep)
        {
            if (ended)
                return;
            try
            {
                Observe();
                keep(runner.Save());
            }
            finally
            {
                Unload();
            }
        }

        /// <summary>Any thread may call this. Unless Suspend came first, the next domain starts a new ledger.</summary>
        public void Unload() =>
            End(() =>
            {
                var state = clients.State;
                if (listener != null)
                    endpoint.Write("reloading", listener.Port, state);
                Disconnect(new Event { DomainReload = state });
            });

        public void Quit() =>
            End(() =>
            {
                endpoint.Delete();
                Disconnect(new Event { UnityShutdown = new Empty() }, () =>
                    queue.RefuseAll("The Editor quit before this call started.")
                );
            });

        void End(Action close)
        {
            try
            {
                lock (gate)
                {
                    if (ended)
                        return;
                    ended = true;
                    close();
                }
            }
            finally
            {
                watchdog.Stop(limits.FlushTime);
                log.Dispose();
            }
        }

        void Disconnect(Event lastEvent, Action? beforeLastFrame = null)
        {
            bindAttemptsLeft = 0;
            listener?.Close(limits.FlushTime);
            listener = null;
            acceptor.CloseAll(lastEvent, beforeLastFrame);
        }

        void Bind()
        {
            try
            {
                listener = new Listener(wantedPort, log, acceptor.Accept);
                bindAttemptsLeft = 0;
                endpoint.Write("listening", listener.Port, clients.State);
            }
            catch (SocketException error)
            {
                nextBindAt = Clock.Now + limits.BindPause;
                if (--bindAttemptsLeft > 0)
                    return;
                var port = wantedPort == 0 ? "any port" : $"port {wantedPort} (UNITY_TCP_PORT)";
                endpoint.Write("off", 0, clients.State, $"The Editor could not listen on {port}: {error.Message}");
            }
        }

        int RunWatchdogChecks()
        {
            if (ended)
                return Timeout.Infinite;
            var wanted = queue.HasWork || clients.AwaitsTick;
            if (wanted || keepsTicking)
                editor.Wake();
            queue.ExpireOverdue();
            clients.Watch();
            acceptor.CloseOverdue();
            lock (gate)
            {
                if (bindAttemptsLeft > 0 && Clock.Now >= nextBindAt)
                    Bind();
                if (!ended && Clock.Now >= nextEndpointCheckAt)
                {
                    nextEndpointCheckAt = Clock.Now + EndpointPause;
                    endpoint.RestoreIfGone();
                }
                if (wanted)
                    return WakePause;
                if (keepsTicking)
                    return FramePause;
                if (bindAttemptsLeft > 0)
                    return limits.BindPause;
            }
            return acceptor.IsEmpty ? EndpointPause : IdlePause;
        }
    }
}
