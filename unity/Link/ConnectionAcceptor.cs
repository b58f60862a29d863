#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net.Sockets;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>Takes each accepted socket through the handshake, and then dispatches its messages.</summary>
    internal sealed class ConnectionAcceptor
    {
        readonly object gate = new();
        readonly List<Connection> open = new();
        readonly LinkIdentity identity;
        readonly CommandTable commands;
        readonly WorkQueue queue;
        readonly ClientRegistry clients;
        readonly LinkLimits limits;
        readonly DiagnosisLog log;
        readonly Action wakeWatchdog;

        public ConnectionAcceptor(
            LinkIdentity identity,
            CommandTable commands,
            WorkQueue queue,
            ClientRegistry clients,
            LinkLimits limits,
            DiagnosisLog log,
            Action wakeWatchdog
        )
        {
            this.identity = identity;
            this.commands = commands;
            this.queue = queue;
            this.clients = clients;
            this.limits = limits;
            this.log = log;
            this.wakeWatchdog = wakeWatchdog;
        }

        public bool IsEmpty
        {
            get
            {
                lock (gate)
                    return open.Count == 0;
            }
        }

        public void Accept(Socket socket)
        {
            var connection = new Connection(socket, limits, log, Serve);
            Connection? evicted = null;
            lock (gate)
            {
                // The oldest unfinished handshake is closed, so that silent sockets can't keep a real client out.
                var unfinished = open.FindAll(other => !other.IsAuthenticated);
                if (unfinished.Count >= limits.UnfinishedHandshakes)
                    open.Remove(evicted = unfinished[0]);
                connection.Start();
                open.Add(connection);
            }
            evicted?.Close();
            wakeWatchdog();
        }

        /// <summary>Closes handshakes that are overdue, and connections that were cut off but are stuck in a socket call.</summary>
        public void CloseOverdue()
        {
            List<Connection> overdue;
            lock (gate)
                overdue = open.FindAll(connection =>
                    connection.IsAborted
                    || (!connection.IsAuthenticated && Clock.Now - connection.OpenedAt > limits.HandshakeTime)
                );
            foreach (var connection in overdue)
                connection.Close();
        }

        /// <summary>Sends each client a last event, and ends all sockets and threads. Close the listener first.</summary>
        /// <param name="lastWords">Runs once no client can add work, and before the last frame.</param>
        public void CloseAll(Event lastEvent, Action? beforeLastFrame = null)
        {
            Connection[] closing;
            lock (gate)
            {
                closing = open.ToArray();
                foreach (var connection in closing)
                    connection.IgnoreFurtherInput();
            }
            beforeLastFrame?.Invoke();
            foreach (var connection in closing)
                connection.End(connection.IsAuthenticated ? new Envelope { Event = lastEvent } : null);
            var deadline = Clock.Now + limits.FlushTime;
            foreach (var connection in closing)
                if (!connection.IsAuthenticated || !connection.Join(deadline))
                    connection.Close();
            deadline = Clock.Now + limits.FlushTime;
            foreach (var connection in closing)
                connection.Join(deadline);
        }

        void Serve(Connection connection)
        {
            try
            {
                if (ShakeHands(connection) is { } reject)
                {
                    log.Write(LogLevel.Warn, "handshake", "", reject.Message);
                    connection.End(new Envelope { Reject = reject });
                }
                var maxBytes = connection.IsAuthenticated ? limits.FrameBytes : limits.HandshakeFrameBytes;
                while (connection.Read(maxBytes) is { } envelope)
                    if (connection.IsAuthenticated && !connection.IsEnding)
                        Handle(connection, envelope);
            }
            finally
            {
                queue.Forget(connection);
                clients.Leave(connection);
                lock (gate)
                    open.Remove(connection);
            }
        }

        Reject? ShakeHands(Connection connection)
        {
            var first = connection.Read(limits.HandshakeFrameBytes);
            if (first == null)
                return null;
            if (first.Challenge?.Nonce.Length != Handshake.NonceBytes)
                return Handshake.Unauthenticated(
                    $"A connection starts with a Challenge of {Handshake.NonceBytes} bytes."
                );
            connection.Send(new Envelope { Proof = Handshake.Prove(first.Challenge, identity.Token) });

            var second = connection.Read(limits.HandshakeFrameBytes);
            if (second == null)
                return null;
            if (second.Hello is not { } hello)
                return Handshake.Unauthenticated("A Hello must follow the Proof.");
            var reject = Handshake.Check(hello, identity);
            if (reject == null)
                Welcome(connection, hello);
            return reject;
        }

        void Welcome(Connection connection, Hello hello)
        {
            var welcome = new Welcome
            {
                IpcVersion = LinkIdentity.IpcVersion,
                SchemaHash = SchemaHash.Bytes,
                ServerName = LinkIdentity.ServerName,
                ServerVersion = LinkIdentity.PackageVersion,
                EditorVersion = identity.EditorVersion,
                RunId = identity.RunId,
                Domain = identity.Domain,
            };
            var offered = commands.Features.Append(CommandTable.LogFeature);
            welcome.Features.AddRange(hello.Features.Count == 0 ? offered : hello.Features.Intersect(offered));
            connection.Features.UnionWith(welcome.Features);
            // The lock ensures that a client that gets a Welcome also gets the last event from CloseAll.
            lock (gate)
            {
                if (connection.IsEnding || !open.Contains(connection))
                    return;
                queue.WithMark(mark =>
                {
                    welcome.Ledger = mark;
                    clients.Join(connection, hello.ClientName, welcome);
                });
            }
            log.Write(LogLevel.Info, "handshake", "", "connected", line => line.Add("client", connection.ClientName));
            wakeWatchdog();
        }

        void Handle(Connection connection, Envelope envelope)
        {
            if (envelope.Request is { } request)
                queue.Admit(connection, request);
            else if (envelope.Withdraw is { } withdraw)
                queue.Withdraw(connection, withdraw);
            else if (envelope.Abandon is { } abandon)
                queue.Abandon(connection, abandon.Call);
            else if (envelope.Probe is { } probe)
                clients.Probe(connection, probe.Call);
            else if (envelope.Rename is { } rename)
                clients.Rename(connection, rename.ClientName);
            wakeWatchdog();
        }
    }
}
