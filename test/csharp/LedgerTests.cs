using System;
using System.Linq;
using NUnit.Framework;
using Sceneward.Protocol;

namespace Sceneward.Tests
{
    internal sealed class LedgerTests
    {
        [Test]
        public void ARepeatGetsTheFirstReplyWhetherQueuedRunningEndedOrReloaded()
        {
            using var editor = new TestEditor();
            var (first, second) = (editor.Connect(), editor.Connect());
            var change = first.Change("a");
            var (original, queued, running) = (first.Create(change), second.Create(change), 0u);
            editor.WhileCreating = _ => running = second.Create(change);
            editor.Link.Tick();
            var replies = new[]
            {
                first.Reply(original),
                second.Reply(queued),
                second.Reply(running),
                second.Reply(second.Create(change)),
            };
            editor.Reload();
            var later = editor.Connect();
            var reloaded = later.Reply(later.Create(change));
            editor.Link.Tick();

            Assert.That(replies.Append(reloaded).Select(reply => reply.OpenPrefab!.Id), Is.All.EqualTo("run 1"));
            Assert.That(editor.Ran, Is.EqualTo(new[] { "a" }));
        }

        [Test]
        public void AClosedConnectionsChangeIsDroppedUnlessAnotherWaits()
        {
            using var editor = new TestEditor();
            var (leaving, staying) = (editor.Connect("leaving"), editor.Connect("staying"));
            var dropped = leaving.Change("dropped");
            leaving.Create(dropped);
            leaving.Create("shared");
            var shared = staying.Create("shared");
            leaving.Dispose();
            staying.AwaitState(state => !state.Clients.Contains("leaving"));
            editor.Link.Tick();
            Assert.That((staying.Outcome(shared), string.Join(",", editor.Ran)), Is.EqualTo(("ok", "shared")));

            var again = staying.Create(dropped);
            editor.Link.Tick();
            Assert.That(staying.Outcome(again), Is.EqualTo("ok"));
        }

        [Test]
        public void AReloadDropsQueuedWorkWithoutATrace()
        {
            using var editor = new TestEditor();
            var client = editor.Connect();
            var change = client.Change("a");
            var call = client.Create(change);
            var saved = editor.Suspend();
            editor.Link.Tick();
            Assert.That(client.Last()!.Event!.DomainReload, Is.Not.Null);
            Assert.That((client.HasReply(call), editor.Ran.Count), Is.EqualTo((false, 0)));

            editor.Load(saved);
            client = editor.Connect();
            call = client.Create(change);
            editor.Link.Tick();
            Assert.That(client.Outcome(call), Is.EqualTo("ok"));
        }

        [Test]
        public void AChangeCutByAReloadIsUnknownAndNothingStartsAfterIt()
        {
            using var editor = new TestEditor(limits => limits.TickBudget = int.MaxValue);
            var client = editor.Connect();
            var change = client.Change("cut");
            client.Create(change);
            client.Create("next");
            byte[]? saved = null;
            editor.WhileCreating = _ => saved = editor.Suspend();
            editor.Link.Tick();
            editor.Load(saved);
            client = editor.Connect();
            Assert.That(client.Outcome(client.Create(change)), Is.EqualTo("OUTCOME_UNKNOWN"));
            Assert.That(editor.Ran, Is.EqualTo(new[] { "cut" }));
        }

        [TestCase(null)]
        [TestCase(new byte[] { 200, 1 })]
        public void ALostLedgerNeverSaysNotRun(byte[]? saved)
        {
            using var editor = new TestEditor();
            var change = editor.Connect().Change("a");
            editor.Link.Unload();
            editor.Load(saved);
            var client = editor.Connect();
            Assert.That(client.Outcome(client.Create(change)), Is.EqualTo("OUTCOME_UNKNOWN"));
            Assert.That(client.Outcome(client.Withdraw(change)), Is.EqualTo("OUTCOME_UNKNOWN"));
        }

        [Test]
        public void AMarkIsGoodUntilAnEntryAfterItIsDropped()
        {
            using var editor = new TestEditor(limits => limits.LedgerEntries = 3);
            var client = editor.Connect();
            foreach (var id in new[] { "a", "b", "c", "d" })
                Assert.That(client.Outcome(client.Withdraw(client.Change(id))), Is.EqualTo("NOT_RUN"));
            var afterA = client.Await(envelope => envelope.Event?.LedgerAdvanced);
            var old = client.Change("a");
            editor.Reload();
            client = editor.Connect();

            Assert.That(client.Mark.Position, Is.EqualTo(4));
            Assert.That(client.Outcome(client.Create(old)), Is.EqualTo("OUTCOME_UNKNOWN"));
            var call = client.Create(new Change { Id = "e", FirstSent = afterA });
            editor.Link.Tick();
            Assert.That((afterA.Position, client.Outcome(call)), Is.EqualTo((1ul, "ok")));
        }

        [Test]
        public void LargeRepliesAreDroppedWithoutPuttingOtherChangesInDoubt()
        {
            using var editor = new TestEditor(limits => limits.LedgerReplyBytes = 1);
            var client = editor.Connect();
            foreach (var id in new[] { "a", "b", "c" })
            {
                var call = client.Create(id);
                editor.Link.Tick();
                Assert.That(client.Outcome(call), Is.EqualTo("ok"));
            }
            Assert.That(client.Outcome(client.Create("a")), Is.EqualTo("OUTCOME_UNKNOWN"));
            Assert.That(client.Outcome(client.Create("c")), Is.EqualTo("ok"));
        }

        [Test]
        public void AWithdrawnChangeNeverRuns()
        {
            using var editor = new TestEditor();
            var client = editor.Connect();
            var calls = new[]
            {
                client.Create("queued"),
                client.Withdraw(client.Change("queued")),
                client.Create("queued"),
                client.Withdraw(client.Change("late")),
                client.Create("late"),
            };
            editor.Link.Tick();
            Assert.That(calls.Select(client.Outcome), Is.All.EqualTo("NOT_RUN"));
            Assert.That(editor.Ran, Is.Empty);
        }

        [Test]
        public void AQueueTimeOutIsAnsweredWithoutTheMainThreadAndIsFinal()
        {
            using var editor = new TestEditor();
            var client = editor.Connect();
            Assert.That(client.Outcome(client.Create(client.Change("a"), queueTimeout: 20)), Is.EqualTo("NOT_RUN"));
            var repeat = client.Create("a");
            editor.Link.Tick();
            Assert.That((client.Outcome(repeat), editor.Ran.Count), Is.EqualTo(("NOT_RUN", 0)));
        }

        [Test]
        public void AJobGoesOnAcrossReloadsWithNobodyConnected()
        {
            using var editor = new TestEditor();
            var client = editor.Connect();
            var change = client.Change("a");
            client.Compile(change);
            editor.Link.Tick();
            Assert.That(client.Await(envelope => envelope.Event?.Progress).Message, Is.EqualTo("first"));
            editor.Reload();
            // The second reload comes before the job had a tick.
            editor.Reload();
            editor.Link.Tick();

            client = editor.Connect();
            var (repeat, withdrawal) = (client.Compile(change), client.Withdraw(change));
            Assert.That(client.Await(envelope => envelope.Event?.Progress).Call, Is.EqualTo(repeat));
            Assert.That(client.HasReply(withdrawal), Is.False);
            editor.JobsMayEnd = true;
            editor.Link.Tick();
            Assert.That(new[] { repeat, withdrawal }.Select(client.Outcome), Is.All.EqualTo("ok"));
            Assert.That(editor.Ran, Is.EqualTo(new[] { "first", "resumed" }));
            Assert.That(editor.Released, Is.EqualTo(2));
        }

        [Test]
        public void AHandlersExceptionIsAStoredFailure()
        {
            using var editor = new TestEditor { WhileCreating = _ => throw new InvalidOperationException("No room.") };
            var client = editor.Connect();
            client.Create("a");
            editor.Link.Tick();
            var failure = client.Reply(client.Create("a")).Failure!;
            Assert.That(
                (failure.Code, failure.Message),
                Is.EqualTo(("EDITOR_ERROR", "InvalidOperationException: No room."))
            );
        }

        [Test]
        public void AChangeNeedsAnIdAndAMark()
        {
            using var editor = new TestEditor();
            var client = editor.Connect();
            var calls = new[]
            {
                client.Ask(new Request { OpenPrefab = new OpenPrefabRequest() }),
                client.Create(""),
                client.Create(new string('x', 257)),
                client.Create(new Change { Id = "a" }),
                client.Withdraw(new Change()),
            };
            Assert.That(calls.Select(client.Outcome), Is.All.EqualTo("INVALID_ARGUMENT"));
        }
    }
}
