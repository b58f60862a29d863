using System;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using NUnit.Framework;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Tests
{
    internal sealed class HandshakeTests
    {
        [Test]
        public void ProvesTheTokenAndWelcomes()
        {
            using var editor = new TestEditor();
            var hello = editor.Hello("agent");
            hello.ProjectRoot = editor.Root.Replace('/', '\\') + "\\";
            hello.Features.Add("telepathy");
            var client = editor.Dial();
            var welcome = client.Greet(hello).Welcome!;

            using var hmac = new HMACSHA256(Encoding.UTF8.GetBytes(editor.Token));
            Assert.That(client.Seen[0].Proof!.Hmac, Is.EqualTo(hmac.ComputeHash(TestClient.Nonce)));
            Assert.That(welcome.Features, Is.EqualTo(new[] { "scene", "compile", "assets", "events.log" }));
            Assert.That(welcome.SchemaHash, Is.EqualTo(SchemaHash.Bytes));
            Assert.That(
                (welcome.IpcVersion, welcome.ServerName, welcome.Domain),
                Is.EqualTo(("1.0", "sceneward-editor", 1u))
            );
            Assert.That(welcome.State!.Activity, Is.EqualTo(Activity.Starting));
            Assert.That(welcome.State.Clients, Is.EqualTo(new[] { "agent" }));
            Assert.That(client.Await(envelope => envelope.Event).ConnectionEstablished, Is.Not.Null);
        }

        // Each Hello fails the check under test and all later ones, which shows their order.
        [TestCase(4, RejectCode.Unauthenticated, false, false)]
        [TestCase(3, RejectCode.OutOfRange, true, false)]
        [TestCase(2, RejectCode.FailedPrecondition, true, true)]
        [TestCase(1, RejectCode.FailedPrecondition, false, false)]
        public void RejectsInOrderAndCloses(int faults, RejectCode code, bool tellsVersion, bool tellsHash)
        {
            using var editor = new TestEditor();
            var hello = editor.Hello();
            hello.ProjectRoot += "-copy";
            if (faults >= 2)
                hello.SchemaHash = new byte[32];
            if (faults >= 3)
                hello.IpcVersion = "10.0";
            if (faults >= 4)
                hello.Token += "0";
            var client = editor.Dial();
            client.Greet(hello);

            var reject = client.Last()!.Reject!;
            Assert.That(reject.Code, Is.EqualTo(code));
            Assert.That(reject.ServerVersion, Is.EqualTo(tellsVersion ? LinkIdentity.PackageVersion : ""));
            Assert.That(reject.ShortSchemaHash, Is.EqualTo(tellsHash ? SchemaHash.Short : ""));
            Assert.That(reject.Message, Does.Not.Contain(editor.Root).And.Not.Match("[0-9a-f]{9}"));
        }

        [Test]
        public void RejectsAMissingTokenOrHash()
        {
            using var editor = new TestEditor();
            var hello = editor.Hello();
            hello.SchemaHash = Array.Empty<byte>();
            Assert.That(editor.Dial().Greet(hello).Reject!.Message, Does.Contain("missing"));
            hello.Token = "";
            Assert.That(editor.Dial().Greet(hello).Reject!.Code, Is.EqualTo(RejectCode.Unauthenticated));
        }

        [Test]
        public void RunsNothingForAClientThatSkipsTheHandshake()
        {
            using var editor = new TestEditor();
            var change = editor.Connect().Change("a");
            var client = editor.Dial();
            var request = new Envelope
            {
                Request = new Request { Change = change, OpenPrefab = new OpenPrefabRequest() },
            };
            client.Send(Frames.Encode(request).Concat(Frames.Encode(request)).ToArray());
            Assert.That(client.Last()!.Reject!.Code, Is.EqualTo(RejectCode.Unauthenticated));
            editor.Link.Tick();
            Assert.That(editor.Ran, Is.Empty);
        }

        [TestCase(new byte[] { 0, 1, 0, 1 })]
        [TestCase(new byte[] { 0, 0, 0, 2, 0xFF, 0xFF })]
        public void ClosesOnAnOversizedOrBrokenFrame(byte[] bytes)
        {
            using var editor = new TestEditor(limits => limits.HandshakeTime = int.MaxValue);
            var client = editor.Dial();
            client.Send(bytes);
            Assert.That(client.Last(), Is.Null);
            editor.Connect();
        }

        [Test]
        public void ClosesAHandshakeThatTakesTooLong()
        {
            using var editor = new TestEditor(limits => limits.HandshakeTime = 50);
            Assert.That(editor.Dial().Last(), Is.Null);
        }

        [Test]
        public void SilentSocketsKeepNobodyOut()
        {
            using var editor = new TestEditor(limits =>
                (limits.UnfinishedHandshakes, limits.HandshakeTime) = (2, int.MaxValue)
            );
            var oldest = editor.Dial();
            editor.Dial();
            editor.Connect();
            Assert.That(oldest.Last(), Is.Null);
        }

        [Test]
        public void RefusesACommandOutsideTheAcceptedFeatures()
        {
            using var editor = new TestEditor();
            var hello = editor.Hello();
            hello.Features.Remove("scene");
            var client = editor.Dial();
            client.Greet(hello);
            Assert.That(client.Outcome(client.List()), Is.EqualTo("UNSUPPORTED"));
        }

        [TestCase("C:\\Games\\One\\", "c:/games/one", true, true)]
        [TestCase("/games/One", "/games/one", false, false)]
        [TestCase("/games/one", "/games/one2", true, false)]
        public void ComparesRoots(string left, string right, bool ignoreCase, bool same) =>
            Assert.That(Handshake.SameRoot(left, right, ignoreCase), Is.EqualTo(same));
    }
}
