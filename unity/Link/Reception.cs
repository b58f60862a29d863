#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net.Sockets;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>Takes each accepted socket through the handshake, and then passes on what it says.</summary>
    internal sealed class Reception
    {
        readonly object gate = new();
        readonly List<Connection> open = new();
        readonly LinkIdentity identity;
        readonly CommandTable commands;
        readonly WorkQueue queue;
        readonly Audience audience;
        readonly LinkLimits limits;
        readonly DiagnosisLog log;
        readonly Action rouse;

        public Reception(
            LinkIdentity identity,
            CommandTable commands,
            WorkQueue queue,
            Audience audience,
            LinkLimits limits,
            DiagnosisLog log,
            Action rouse
        )
        {
            this.identity = identity;
            this.commands = commands;
            this.queue = queue;
            this.audience = audience;
            this.limits = limits;
            this.log = log;
            this.rouse = rouse;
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
                // The oldest goes, so that silent sockets can't keep a real client out.
                var unfinished = open.FindAll(other => !other.IsWelcome);
                if (unfinished.Count >= limits.UnfinishedHandshakes)
                    open.Remove(evicted = unfinished[0]);
                connection.Start();
                open.Add(connection);
            }
            evicted?.Close();
            rouse();
        }

        /// <summary>Closes handshakes that are overdue, and connections that were cut off but are stuck in a socket call.</summary>
        public void CloseOverdue()
        {
            List<Connection> overdue;
            lock (gate)
                overdue = open.FindAll(connection =>
                    connection.IsAborted
                    || (!connection.IsWelcome && Clock.Now - connection.OpenedAt > limits.HandshakeTime)
                );
            foreach (var connection in overdue)
                connection.Close();
        }

        /// <summary>Gives each client its last frame, and leaves no socket or thread. The listener is closed already.</summary>
        /// <param name="lastWords">Runs once no client can add work, and before the last frame.</param>
        public void CloseAll(Event farewell, Action? lastWords = null)
        {
            Connection[] closing;
            lock (gate)
            {
                closing = open.ToArray();
                foreach (var connection in closing)
                    connection.StopHearing();
            }
            lastWords?.Invoke();
            foreach (var connection in closing)
                connection.End(connection.IsWelcome ? new Envelope { Event = farewell } : null);
            var deadline = Clock.Now + limits.FlushTime;
            foreach (var connection in closing)
                if (!connection.IsWelcome || !connection.Join(deadline))
                    connection.Close();
            deadline = Clock.Now + limits.FlushTime;
            foreach (var connection in closing)
                connection.Join(deadline);
        }

        void Serve(Connection connection)
        {
            try
            {
                if (Greet(connection) is { } reject)
                {
                    log.Write(LogLevel.Warn, "handshake", "", reject.Message);
                    connection.End(new Envelope { Reject = reject });
                }
                var maxBytes = connection.IsWelcome ? limits.FrameBytes : limits.HandshakeFrameBytes;
                while (connection.Read(maxBytes) is { } envelope)
                    if (connection.IsWelcome && !connection.IsEnding)
                        Handle(connection, envelope);
            }
            finally
            {
                queue.Forget(connection);
                audience.Leave(connection);
                lock (gate)
                    open.Remove(connection);
            }
        }

        Reject? Greet(Connection connection)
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
            // Under the lock, so that a client that gets a Welcome also gets a farewell.
            lock (gate)
            {
                if (connection.IsEnding || !open.Contains(connection))
                    return;
                queue.WithMark(mark =>
                {
                    welcome.Ledger = mark;
                    audience.Join(connection, hello.ClientName, welcome);
                });
            }
            log.Write(LogLevel.Info, "handshake", "", "connected", line => line.Add("client", connection.ClientName));
            rouse();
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
                audience.Probe(connection, probe.Call);
            else if (envelope.Rename is { } rename)
                audience.Rename(connection, rename.ClientName);
            rouse();
        }
    }
}
