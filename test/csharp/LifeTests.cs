using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Runtime.InteropServices;
using System.Text;
using NUnit.Framework;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Tests
{
    internal sealed class LifeTests
    {
        [Test, Platform(Exclude = "Win")]
        public void TheEndpointFileIsOwnerOnlyAndIgnoredByGit()
        {
            using var editor = new TestEditor();
            var folder = Path.GetDirectoryName(editor.EndpointPath)!;
            Assert.That((editor.Endpoint("status"), editor.Endpoint("token")), Is.EqualTo(("listening", editor.Token)));
            Assert.That(Output("ls", "-l endpoint.json", folder), Does.StartWith("-rw-------"));
            Assert.That(File.ReadAllText(Path.Combine(folder, ".gitignore")), Is.EqualTo("*\n"));
            Assert.That(Directory.GetFiles(folder), Has.Length.EqualTo(2));
        }

        [Test]
        public void TheEndpointFileComesBackAfterItsFolderIsDeleted()
        {
            using var editor = new TestEditor();
            Directory.CreateDirectory(Path.Combine(editor.Root, "Assets"));
            var text = File.ReadAllText(editor.EndpointPath);
            Directory.Move(Path.Combine(editor.Root, "Library"), Path.Combine(editor.Root, "Trash"));
            Assert.That(() => File.Exists(editor.EndpointPath), Is.True.After(20_000, 20));
            Assert.That(File.ReadAllText(editor.EndpointPath), Is.EqualTo(text));
        }

        [Test]
        public void AReloadIsAnnouncedAndRecoveredFrom()
        {
            using var editor = new TestEditor();
            var client = editor.Connect();
            var scene = new OpenScene { Path = "Assets/\"A\".unity", Dirty = true };
            editor.NextState = new EditorState { PlayState = PlayState.Playing, Scenes = { scene } };
            var saved = editor.Suspend();
            Assert.That(client.Last()!.Event!.DomainReload!.Scenes[0].Dirty);
            Assert.That((editor.Endpoint("status"), editor.Endpoint("playing")), Is.EqualTo(("reloading", "true")));
            Assert.That(
                File.ReadAllText(editor.EndpointPath),
                Does.Contain("[{\"path\":\"Assets/\\\"A\\\".unity\",\"name\":\"\",\"dirty\":true")
            );

            editor.Load(saved);
            var early = editor.Connect();
            Assert.That(early.Await(envelope => envelope.Welcome).State!.Activity, Is.EqualTo(Activity.Reloading));
            editor.Link.Tick();
            early.Await(envelope => envelope.Event?.DomainReloadRecovered);
            editor.Connect().Await(envelope => envelope.Event?.DomainReloadRecovered);
        }

        [Test]
        public void TurningOffRefusesQueuedWorkAndKeepsTheLedger()
        {
            using var editor = new TestEditor();
            var client = editor.Connect();
            var change = client.Change("a");
            var call = client.Create(change);
            editor.Link.TurnOff();
            Assert.That(client.Last()!.Event!.UserDisconnect, Is.Not.Null);
            Assert.That((client.Outcome(call), editor.Endpoint("status")), Is.EqualTo(("NOT_RUN", "off")));

            var saved = editor.Suspend();
            Assert.That(editor.Endpoint("status"), Is.EqualTo("off"));
            editor.Load(saved);
            editor.Link.TurnOff();
            editor.Link.TurnOn(null);
            client = editor.Connect();
            Assert.That(client.Outcome(client.Create(change)), Is.EqualTo("NOT_RUN"));
        }

        [Test]
        public void QuittingRefusesQueuedWorkAndDeletesTheEndpoint()
        {
            using var editor = new TestEditor();
            var client = editor.Connect();
            var call = client.Create("a");
            editor.Link.Quit();
            editor.Link.Unload();
            Assert.That(client.Last()!.Event!.UnityShutdown, Is.Not.Null);
            Assert.That((client.Outcome(call), File.Exists(editor.EndpointPath)), Is.EqualTo(("NOT_RUN", false)));
        }

        [Test]
        public void AFixedPortIsTakenWhenItComesFreeAndKeptAcrossReloads()
        {
            var holder = Occupy(out var port);
            using var editor = new TestEditor(limits => (limits.BindAttempts, limits.BindPause) = (10_000, 5), port);
            Assert.That(File.Exists(editor.EndpointPath), Is.False);
            holder.Stop();
            TestEditor.Until(() => File.Exists(editor.EndpointPath));
            editor.Connect();
            editor.Load(editor.Suspend(), port);
            Assert.That((editor.Endpoint("status"), editor.Endpoint("port")), Is.EqualTo(("listening", port)));
        }

        [Test]
        public void AFixedPortIsNeverShared()
        {
            Occupy(out var port).Stop();
            using var first = new TestEditor(port: port);
            using var second = new TestEditor(limits => (limits.BindAttempts, limits.BindPause) = (3, 5), port);
            TestEditor.Until(() => File.Exists(second.EndpointPath));
            Assert.That(second.Endpoint("status"), Is.EqualTo("off"));
            Assert.That(second.Endpoint("reason"), Does.Contain($"port {port}"));
        }

        [TestCase("http")]
        [TestCase("65536")]
        public void ABadPortNamesItself(string port)
        {
            using var editor = new TestEditor(port: port);
            Assert.That(editor.Endpoint("status"), Is.EqualTo("off"));
            Assert.That(File.ReadAllText(editor.EndpointPath), Does.Contain("UNITY_TCP_PORT").And.Contain(port));
        }

        // Process.Start closes descriptors by itself. Unity's native code starts children as system does.
        [Test, Platform("Linux")]
        public void AChildProcessInheritsNoSocket()
        {
            var listing = Path.GetTempFileName();
            int InheritedSockets()
            {
                system($"ls -l /proc/self/fd > {listing}");
                return File.ReadAllLines(listing).Count(line => line.Contains("socket:"));
            }

            var before = InheritedSockets();
            using var editor = new TestEditor();
            editor.Connect();
            const int theClientsOwn = 1;
            Assert.That(InheritedSockets(), Is.EqualTo(before + theClientsOwn));
            File.Delete(listing);
        }

        [Test, Platform("Linux")]
        public void ReloadsLeaveNoThreadOrHandleEvenWithStuckClients()
        {
            int Threads() => Directory.GetDirectories("/proc/self/task").Length;
            int Handles() => Directory.GetFileSystemEntries("/proc/self/fd").Length;

            using var editor = new TestEditor(limits => limits.FlushTime = 20);
            editor.Connect().Dispose();
            var (threads, handles) = (Threads(), Handles());
            for (var round = 0; round < 20; round++)
            {
                editor.Dial();
                editor.Connect().Reading.Reset();
                editor.Connect();
                editor.Reload();
                editor.Clients.ForEach(client => client.Dispose());
                editor.Clients.Clear();
            }
            // The runtime may have started a thread of its own.
            TestEditor.Until(() => Threads() <= threads + 3 && Handles() <= handles + 3);
        }

        [Test]
        public void TheLogTellsOfEachChangeAndNeverHoldsTheToken()
        {
            using var editor = new TestEditor();
            var client = editor.Connect(editor.Token);
            client.Create("a");
            client.List();
            editor.Link.Tick();
            editor.Link.Quit();
            var lines = File.ReadAllLines(Path.Combine(editor.Root, "Library/Sceneward/logs/editor.jsonl"));
            const string start =
                @"^\{""time"":""\d{4}-\d\d-\d\dT[\d:.]+Z"",""level"":""info"",""operation"":""open_prefab"",""correlationId"":""op-a""";
            Assert.That(lines, Has.Exactly(2).Match(start));
            Assert.That(lines, Has.None.Contain(editor.Token).And.None.Contain("list_scenes"));
        }

        [Test]
        public void TheLogRotatesAndSurvivesAFolderItCannotWrite()
        {
            using var editor = new TestEditor();
            var root = Directory.CreateDirectory(Path.Combine(editor.Root, "other")).FullName;
            using var log = new DiagnosisLog(new LinkIdentity(root, "", "secret", "", 1), "WARN", maxBytes: 1000);
            File.WriteAllText(Path.Combine(root, "Library"), "");
            log.Write(LogLevel.Error, "test", "", "lost");
            File.Delete(Path.Combine(root, "Library"));
            for (var index = 0; index < 100; index++)
                log.Write(index % 2 == 0 ? LogLevel.Warn : LogLevel.Info, "test", "", "line\n" + index);

            var files = new DirectoryInfo(Path.Combine(root, "Library/Sceneward/logs")).GetFiles();
            Assert.That(files.Select(file => file.Name), Is.EquivalentTo(new[] { "editor.jsonl", "editor.1.jsonl" }));
            Assert.That(files.Select(file => file.Length), Is.All.LessThan(1200));
            log.Dispose();
            Assert.That(files.SelectMany(file => File.ReadAllLines(file.FullName)), Is.All.Contain("\"warn\""));
        }

        [Test]
        public void TheSwitchIsOnUntilTurnedOffAndOffWhenUnreadable()
        {
            using var editor = new TestEditor();
            var path = Path.Combine(editor.Root, "UserSettings/Sceneward/editor.json");
            Assert.That(LinkSettings.AllowsConnections(editor.Root));
            LinkSettings.SetAllowsConnections(editor.Root, false);
            Assert.That(LinkSettings.AllowsConnections(editor.Root), Is.False);
            File.WriteAllText(path, "{\r\n  \"allowConnections\" : true\r\n}", Encoding.UTF8);
            Assert.That(LinkSettings.AllowsConnections(editor.Root));
            File.WriteAllText(path, "{");
            Assert.That(LinkSettings.AllowsConnections(editor.Root), Is.False);
        }

        static TcpListener Occupy(out string port)
        {
            var holder = new TcpListener(IPAddress.Loopback, 0);
            holder.Start();
            port = ((IPEndPoint)holder.LocalEndpoint).Port.ToString();
            return holder;
        }

        static string Output(string program, string arguments, string folder)
        {
            var start = new ProcessStartInfo(program, arguments)
            {
                WorkingDirectory = folder,
                RedirectStandardOutput = true,
                UseShellExecute = false,
            };
            using var process = Process.Start(start)!;
            return process.StandardOutput.ReadToEnd();
        }

        [DllImport("libc")]
        static extern int system(string command);
    }
}
