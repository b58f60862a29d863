#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Sockets;
using System.Threading;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>One socket, with a thread that reads it and one that writes it. No other thread waits for it.</summary>
    internal sealed class Connection
    {
        readonly Socket socket;
        readonly NetworkStream stream;
        readonly LinkLimits limits;
        readonly DiagnosisLog log;
        readonly Outbox outbox;
        readonly Thread reader;
        readonly Thread writer;
        volatile bool ending;
        int aborted;

        /// <param name="serve">Runs on the reading thread. The socket closes when it returns or throws.</param>
        public Connection(Socket socket, LinkLimits limits, DiagnosisLog log, Action<Connection> serve)
        {
            this.socket = socket;
            this.limits = limits;
            this.log = log;
            socket.NoDelay = true;
            stream = new NetworkStream(socket, ownsSocket: false);
            outbox = new Outbox(limits);
            reader = new Thread(() => ReadAll(serve)) { IsBackground = true, Name = "Sceneward reader" };
            writer = new Thread(WriteAll) { IsBackground = true, Name = "Sceneward writer" };
        }

        public long OpenedAt { get; } = Clock.Now;
        public string ClientName { get; set; } = "";
        public HashSet<string> Features { get; } = new();
        public bool IsAuthenticated { get; set; }

        /// <summary>The number of the last turn that the queue gave this client. The lowest goes next.</summary>
        public long LastTurn { get; set; }

        /// <summary>Whether it is about to close. Further messages from the client are ignored.</summary>
        public bool IsEnding => ending;

        public bool IsAborted => Volatile.Read(ref aborted) == 1;

        public void IgnoreFurtherInput() => ending = true;

        public void Start()
        {
            writer.Start();
            reader.Start();
        }

        /// <summary>Null once the client has closed.</summary>
        public Envelope? Read(int maxBytes) =>
            Frames.Read(stream, maxBytes) is { } bytes ? Envelope.Parse(bytes) : null;

        public void Send(Envelope envelope) => Send(Frames.Encode(envelope));

        public void Send(Event pushed)
        {
            var frame = Frames.Encode(new Envelope { Event = pushed });
            if (pushed.KindCase is Event.KindOneofCase.StateChanged or Event.KindOneofCase.LedgerAdvanced)
                outbox.Replace(pushed.KindCase, frame);
            else
                Send(frame);
        }

        public void SendLog(LogKind kind, string message) => outbox.AddLog(kind, message);

        public void Answer(uint call, Reply reply)
        {
            const int lengthPrefix = 4;
            reply.Call = call;
            var frame = Frames.Encode(new Envelope { Reply = reply });
            if (frame.Length - lengthPrefix <= limits.FrameBytes)
                Send(frame);
            else
                Answer(
                    call,
                    Codes.Fail(
                        Codes.LimitExceeded,
                        $"The reply has {frame.Length} bytes, and the link carries {limits.FrameBytes}."
                    )
                );
        }

        /// <summary>
        /// Sends what is queued and this frame, then closes our direction only: closing a socket with unread input
        /// resets it, and the client could lose those frames.
        /// </summary>
        public void End(Envelope? last)
        {
            ending = true;
            outbox.End(last == null ? null : Frames.Encode(last));
        }

        /// <summary>Closes at once, which also ends both threads.</summary>
        public void Abort()
        {
            ending = true;
            outbox.Discard();
            if (Interlocked.Exchange(ref aborted, 1) == 0)
                Shutdown(SocketShutdown.Both);
        }

        /// <summary>Whether both threads had ended by the deadline.</summary>
        public bool Join(long deadline) => reader.Join((int)Math.Max(0, deadline - Clock.Now));

        /// <summary>Frees a thread that is still in a socket call: on Windows, shutting down alone may not.</summary>
        public void Close()
        {
            Abort();
            socket.Close();
        }

        void Send(byte[] frame)
        {
            if (outbox.Add(frame) || ending)
                return;
            log.Write(LogLevel.Warn, "connection", "", "Disconnected a client that does not read.", AddName);
            Abort();
        }

        void AddName(Json line) => line.Add("client", ClientName);

        void ReadAll(Action<Connection> serve)
        {
            try
            {
                serve(this);
            }
            catch (Exception error) when (IsDisconnection(error) || error is WireException)
            {
                log.Write(LogLevel.Debug, "connection", "", error.Message, AddName);
            }
            catch (Exception error)
            {
                log.Fault("connection", "", error);
            }
            finally
            {
                // A client that has closed only its own direction still gets what is queued.
                End(null);
                writer.Join(limits.FlushTime);
                Close();
                writer.Join(limits.FlushTime);
            }
        }

        void WriteAll()
        {
            try
            {
                while (outbox.Take() is { } frame)
                    stream.Write(frame, 0, frame.Length);
                Shutdown(SocketShutdown.Send);
            }
            catch (Exception error) when (IsDisconnection(error))
            {
                Abort();
            }
        }

        void Shutdown(SocketShutdown direction)
        {
            try
            {
                socket.Shutdown(direction);
            }
            catch (Exception error) when (IsDisconnection(error))
            {
                // It is down already.
            }
        }

        static bool IsDisconnection(Exception error) =>
            error is IOException or SocketException or ObjectDisposedException;
    }
}
