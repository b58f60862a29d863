#nullable enable
using System;
using System.Net;
using System.Net.Sockets;
using System.Threading;

namespace Sceneward.Link
{
    /// <summary>A listening socket on 127.0.0.1, and the thread that accepts from it.</summary>
    internal sealed class Listener
    {
        const int Backlog = 64;
        const int PauseAfterError = 100;

        readonly Socket socket;
        readonly Thread thread;
        volatile bool closed;

        /// <param name="port">0 lets the system pick.</param>
        /// <exception cref="SocketException">The port is taken.</exception>
        public Listener(int port, DiagnosisLog log, Action<Socket> accepted)
        {
            socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
            try
            {
                Platform.KeepFromChildren(socket);
                // Outside Windows this option only turns SO_REUSEADDR off. A second listener is refused either way, but
                // a fixed port would then be held by our own closed connections for a minute after each reload.
                if (Platform.IsWindows || port == 0)
                    socket.ExclusiveAddressUse = true;
                socket.Bind(new IPEndPoint(IPAddress.Loopback, port));
                socket.Listen(Backlog);
                Port = ((IPEndPoint)socket.LocalEndPoint!).Port;
            }
            catch
            {
                socket.Close();
                throw;
            }
            thread = new Thread(() => AcceptAll(log, accepted)) { IsBackground = true, Name = "Sceneward listener" };
            thread.Start();
        }

        public int Port { get; }

        public void Close(int timeout)
        {
            closed = true;
            socket.Close();
            thread.Join(timeout);
        }

        void AcceptAll(DiagnosisLog log, Action<Socket> accepted)
        {
            while (!closed)
            {
                Socket? client = null;
                try
                {
                    client = socket.Accept();
                    Platform.KeepFromChildren(client);
                    accepted(client);
                }
                catch (Exception error)
                {
                    client?.Close();
                    if (closed)
                        return;
                    log.Fault("listener", "", error);
                    Thread.Sleep(PauseAfterError);
                }
            }
        }
    }
}
