#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>Keeps the authenticated clients, and sends them events and the Editor's state. It is thread-safe.</summary>
    internal sealed class ClientRegistry
    {
        const int MaxNameLength = 128;
        const int MaxLogLength = 2048;

        readonly object gate = new();
        readonly List<(Connection Client, uint Call, long Deadline)> probes = new();
        readonly LinkLimits limits;
        readonly Heartbeat heartbeat;
        readonly bool followsReload;
        readonly List<Connection> clients = new();
        EditorState observed = new();
        string runningCommand = "";
        bool toolsChanged;
        byte[] sentState = Array.Empty<byte>();
        (bool Stalled, string Command) sentMainThread = (false, "");

        public ClientRegistry(LinkLimits limits, bool followsReload)
        {
            this.limits = limits;
            this.followsReload = followsReload;
            heartbeat = new Heartbeat(limits.StallTime);
        }

        public bool HasProbes
        {
            get
            {
                lock (gate)
                    return probes.Count > 0;
            }
        }

        /// <summary>Whether a probe waits for a tick, or a client waits to learn that this domain is up.</summary>
        public bool AwaitsTick
        {
            get
            {
                lock (gate)
                    return probes.Count > 0 || (!heartbeat.HasTicked && clients.Count > 0);
            }
        }

        public EditorState State
        {
            get
            {
                lock (gate)
                {
                    var beforeFirstTick = followsReload ? Activity.Reloading : Activity.Starting;
                    var state = new EditorState
                    {
                        Activity = heartbeat.HasTicked ? observed.Activity : beforeFirstTick,
                        PlayState = observed.PlayState,
                        CompileFailed = observed.CompileFailed,
                        Game = observed.Game,
                        Stalled = heartbeat.IsStalled(Clock.Now),
                        RunningCommand = runningCommand,
                    };
                    state.Scenes.AddRange(observed.Scenes);
                    state.Clients.AddRange(clients.Select(client => client.ClientName));
                    return state;
                }
            }
        }

        public void Join(Connection client, string name, Welcome welcome)
        {
            lock (gate)
            {
                client.ClientName = Text.Cut(name, MaxNameLength);
                clients.Add(client);
                welcome.State = State;
                client.Send(new Envelope { Welcome = welcome });
                client.Send(new Event { ConnectionEstablished = new Empty() });
                if (followsReload && heartbeat.HasTicked)
                    client.Send(new Event { DomainReloadRecovered = new Empty() });
                if (toolsChanged)
                    client.Send(new Event { ToolsChanged = new Empty() });
                client.IsAuthenticated = true;
                BroadcastIfChanged(welcome.State, except: client);
            }
        }

        public void Leave(Connection client)
        {
            lock (gate)
            {
                clients.Remove(client);
                probes.RemoveAll(probe => probe.Client == client);
                BroadcastIfChanged(State);
            }
        }

        public void Rename(Connection client, string name)
        {
            lock (gate)
            {
                client.ClientName = Text.Cut(name, MaxNameLength);
                BroadcastIfChanged(State);
            }
        }

        public void Push(Event pushed)
        {
            lock (gate)
                foreach (var client in clients)
                    client.Send(pushed);
        }

        /// <summary>Tools change in a reload, usually before clients reconnect, so late clients are told too.</summary>
        public void AnnounceToolsChanged()
        {
            lock (gate)
            {
                toolsChanged = true;
                Push(new Event { ToolsChanged = new Empty() });
            }
        }

        public void PushLog(LogKind kind, string message)
        {
            lock (gate)
                foreach (var client in clients)
                    if (client.Features.Contains(CommandTable.LogFeature))
                        client.SendLog(kind, Text.Cut(message, MaxLogLength));
        }

        public void Observe(EditorState? state)
        {
            lock (gate)
            {
                if (state != null)
                {
                    if (state.PlayState != observed.PlayState)
                        Push(new Event { PlayModeChanged = new PlayModeChanged { PlayState = state.PlayState } });
                    observed = state;
                }
                if (state != null || sentMainThread != (heartbeat.IsStalled(Clock.Now), runningCommand))
                    BroadcastIfChanged(State);
            }
        }

        public void Tick(EditorState? state)
        {
            lock (gate)
            {
                var first = !heartbeat.HasTicked;
                heartbeat.Tick(Clock.Now);
                Observe(first ? state ?? observed : state);
                if (first && followsReload)
                    Push(new Event { DomainReloadRecovered = new Empty() });
                AnswerProbes(long.MaxValue);
            }
        }

        /// <summary>Clients are told at the watchdog's next check, so a quick command causes no event.</summary>
        public void EnterCommand(string name)
        {
            lock (gate)
                runningCommand = name;
        }

        public void LeaveCommand(EditorState? state)
        {
            lock (gate)
            {
                runningCommand = "";
                heartbeat.Alive(Clock.Now);
                Observe(state);
            }
        }

        public void Probe(Connection client, uint call)
        {
            lock (gate)
                probes.Add((client, call, Clock.Now + limits.ProbeTime));
        }

        /// <summary>The watchdog calls this to report state and answer probes while the main thread is blocked.</summary>
        public void Watch()
        {
            lock (gate)
            {
                Observe(null);
                AnswerProbes(Clock.Now);
            }
        }

        void AnswerProbes(long dueBy)
        {
            while (probes.Count > 0 && probes[0].Deadline <= dueBy)
            {
                var (client, call, _) = probes[0];
                probes.RemoveAt(0);
                client.Send(
                    new Envelope
                    {
                        ProbeReply = new ProbeReply { Call = call, State = State },
                    }
                );
            }
        }

        void BroadcastIfChanged(EditorState state, Connection? except = null)
        {
            sentMainThread = (state.Stalled, state.RunningCommand);
            var bytes = state.ToBytes();
            if (bytes.SequenceEqual(sentState))
                return;
            sentState = bytes;
            foreach (var client in clients)
                if (client != except)
                    client.Send(new Event { StateChanged = state });
        }
    }
}
