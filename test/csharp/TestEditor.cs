using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Text.RegularExpressions;
using System.Threading;
using NUnit.Framework;
using Sceneward.Link;
using Sceneward.Protocol;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Tests
{
    /// <summary>The real link, with the test's thread as Unity's main thread and commands that only record.</summary>
    internal sealed class TestEditor : IEditor, IDisposable
    {
        public readonly string Root = Path.Combine(Path.GetTempPath(), "sceneward-ゲーム " + Guid.NewGuid());
        public readonly string Token = LinkIdentity.RandomHex(32);
        public readonly LinkLimits Limits = new() { FlushTime = 2000 };
        public readonly List<string> Ran = new();
        public readonly List<TestClient> Clients = new();
        public readonly ConcurrentQueue<string> Warnings = new();
        public Action<string>? WhileCreating;
        public Func<Reply> OnList = () => new Reply { ListScenes = new ListScenesReply() };
        public EditorState? NextState = new() { Activity = Activity.Idle, PlayState = PlayState.Editing };
        public bool JobsMayEnd;
        public int Released;
        public int Wakes;
        uint domain;

        public TestEditor(Action<LinkLimits>? configure = null, string? port = null)
        {
            configure?.Invoke(Limits);
            Load(null, port);
        }

        public EditorLink Link { get; private set; } = null!;
        public bool ChangesMayRun { get; set; } = true;
        public string EndpointPath => Path.Combine(Root, "Library/Sceneward/endpoint.json");
        public int Port => int.Parse(Endpoint("port"));

        public static void Until(Func<bool> condition) =>
            Assert.That(SpinWait.SpinUntil(condition, 30_000), "Timed out.");

        public static Command OneStep(Key key, string feature, CommandKind kind, Func<Request, Reply> run) =>
            new(
                new CommandAttribute(key.ToString(), feature, kind),
                (request, _) => new Calling(() => run(request)),
                canResume: false
            );

        public string Endpoint(string field) =>
            Regex.Match(File.ReadAllText(EndpointPath), $"\"{field}\":\"?([^\",]*)").Groups[1].Value;

        public TestClient Dial()
        {
            Clients.Add(new TestClient(Port));
            return Clients[Clients.Count - 1];
        }

        public Hello Hello(string name = "test")
        {
            var hello = new Hello
            {
                Token = Token,
                IpcVersion = "1.7",
                SchemaHash = SchemaHash.Bytes,
                ProjectRoot = Root,
                ClientName = name,
            };
            hello.Features.AddRange(new[] { "scene", "compile", "assets", "events.log" });
            return hello;
        }

        public TestClient Connect(string name = "test")
        {
            var client = Dial();
            Assert.That(client.Greet(Hello(name)).Welcome, Is.Not.Null);
            return client;
        }

        public byte[] Suspend()
        {
            byte[] saved = null!;
            Link.Suspend(bytes => saved = bytes);
            return saved;
        }

        public void Reload() => Load(Suspend());

        public void Load(byte[]? saved, string? port = null)
        {
            var commands = new CommandTable(
                new[]
                {
                    OneStep(Key.ListScenes, "scene", CommandKind.Read, _ => OnList()),
                    OneStep(Key.OpenPrefab, "scene", CommandKind.Edit, Create),
                    new Command(
                        new CommandAttribute(nameof(Key.Compile), "compile", CommandKind.Change),
                        (_, state) => new Waiting(this, state == null ? "first" : "resumed"),
                        canResume: true
                    ),
                    new Command(
                        new CommandAttribute(nameof(Key.Search), "assets", CommandKind.Read),
                        (_, _) => new Waiting(this, "search"),
                        canResume: false
                    ),
                }
            );
            var identity = new LinkIdentity(Root, "2022.3.76f1", Token, "run", ++domain);
            Link = new EditorLink(identity, commands, this, new DiagnosisLog(identity, null), Limits, saved);
            Link.TurnOn(port);
        }

        public EditorState? Observe(bool thorough) => Interlocked.Exchange(ref NextState, null);

        public void Wake() => Interlocked.Increment(ref Wakes);

        public void Warn(string line) => Warnings.Enqueue(line);

        public void Dispose()
        {
            Clients.ForEach(client => client.Dispose());
            Link.Quit();
            Directory.Delete(Root, recursive: true);
        }

        Reply Create(Request request)
        {
            var name = request.OpenPrefab!.Path;
            Ran.Add(name);
            WhileCreating?.Invoke(name);
            return new Reply
            {
                OpenPrefab = new OpenPrefabReply { Path = name, Id = $"run {Ran.Count}" },
            };
        }

        sealed class Calling : Job
        {
            readonly Func<Reply> run;

            public Calling(Func<Reply> run) => this.run = run;

            public override Reply Step() => run();
        }

        sealed class Waiting : Job
        {
            readonly TestEditor editor;

            public Waiting(TestEditor editor, string name)
            {
                this.editor = editor;
                editor.Ran.Add(name);
                Progress = name;
            }

            public override Reply? Step() => editor.JobsMayEnd ? new Reply { Compile = new CompileReply() } : null;

            public override byte[] Save() => new byte[] { 1 };

            public override void Release() => editor.Released++;
        }
    }
}
