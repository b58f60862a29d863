using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using NUnit.Framework;
using Sceneward.Protocol;

namespace Sceneward.Tests
{
    /// <summary>A server's end of a real socket. Like a server, it closes when the Editor does.</summary>
    internal sealed class TestClient : IDisposable
    {
        public static readonly byte[] Nonce = Enumerable.Range(0, 32).Select(value => (byte)value).ToArray();

        public readonly List<Envelope> Seen = new();
        public readonly ManualResetEventSlim Reading = new(true);
        readonly BlockingCollection<Envelope> arrived = new();
        readonly Socket socket = new(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp)
        {
            NoDelay = true,
        };
        readonly Thread reader;
        uint lastCall;

        public TestClient(int port)
        {
            socket.Connect(IPAddress.Loopback, port);
            var stream = new NetworkStream(socket);
            reader = new Thread(() => ReadAll(stream)) { IsBackground = true };
            reader.Start();
        }

        public LedgerMark Mark => Seen.First(envelope => envelope.Welcome != null).Welcome!.Ledger!;

        public void Send(byte[] bytes) => socket.Send(bytes);

        public void Send(Envelope envelope) => Send(Frames.Encode(envelope));

        /// <summary>The Welcome or Reject.</summary>
        public Envelope Greet(Hello hello)
        {
            Send(new Envelope { Challenge = new Challenge { Nonce = Nonce } });
            Await(envelope => envelope.Proof);
            Send(new Envelope { Hello = hello });
            return Await(envelope => envelope.Welcome != null || envelope.Reject != null ? envelope : null);
        }

        public Change Change(string id) => new() { Id = id, FirstSent = Mark };

        /// <summary>Returns once the Editor has taken the request in.</summary>
        public uint Ask(Request request)
        {
            request.Call = ++lastCall;
            Send(new Envelope { Request = request });
            Settle();
            return request.Call;
        }

        public uint Create(string id) => Create(Change(id));

        public uint Create(Change change, uint queueTimeout = 0) =>
            Ask(
                new Request
                {
                    Change = change,
                    CorrelationId = "op-" + change.Id,
                    QueueTimeoutMs = queueTimeout,
                    OpenPrefab = new OpenPrefabRequest { Path = change.Id },
                }
            );

        public uint Compile(Change change) => Ask(new Request { Change = change, Compile = new CompileRequest() });

        public uint List() => Ask(new Request { ListScenes = new ListScenesRequest() });

        public uint Withdraw(Change change)
        {
            var call = ++lastCall;
            Send(
                new Envelope
                {
                    Withdraw = new Withdraw { Call = call, Change = change },
                }
            );
            Settle();
            return call;
        }

        /// <summary>A request with no command is refused at once, after every frame before it was handled.</summary>
        public void Settle()
        {
            var call = ++lastCall;
            Send(new Envelope { Request = new Request { Call = call } });
            Assert.That(Outcome(call), Is.EqualTo("UNSUPPORTED"));
        }

        public Reply Reply(uint call) => Await(envelope => envelope.Reply?.Call == call ? envelope.Reply : null);

        public string Outcome(uint call) => Reply(call).Failure?.Code ?? "ok";

        public bool HasReply(uint call) => Seen.Any(envelope => envelope.Reply?.Call == call);

        public EditorState AwaitState(Func<EditorState, bool> wanted) =>
            Await(envelope => envelope.Event?.StateChanged is { } state && wanted(state) ? state : null);

        /// <summary>The first match among what has come, or will.</summary>
        public T Await<T>(Func<Envelope, T?> pick)
            where T : class
        {
            for (var index = 0; ; index++)
            {
                Assert.That(index < Seen.Count || TakeOne(), "The connection closed first.");
                if (pick(Seen[index]) is { } found)
                    return found;
            }
        }

        /// <summary>Waits for the Editor to close, and returns its last frame.</summary>
        public Envelope? Last()
        {
            while (TakeOne()) { }
            return Seen.LastOrDefault();
        }

        public void Dispose()
        {
            Reading.Set();
            socket.Close();
            reader.Join();
        }

        bool TakeOne()
        {
            var taken = arrived.TryTake(out var envelope, 30_000);
            Assert.That(taken || arrived.IsCompleted, "Timed out.");
            if (taken)
                Seen.Add(envelope);
            return taken;
        }

        void ReadAll(Stream stream)
        {
            try
            {
                while (Frames.Read(stream, int.MaxValue) is { } bytes)
                {
                    arrived.Add(Envelope.Parse(bytes));
                    Reading.Wait();
                }
            }
            catch (Exception error) when (error is IOException or ObjectDisposedException or WireException)
            {
                // A cut is one more way to end.
            }
            socket.Close();
            arrived.CompleteAdding();
        }
    }
}
