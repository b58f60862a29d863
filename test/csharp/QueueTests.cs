using System.Linq;
using System.Threading;
using NUnit.Framework;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Tests
{
    internal sealed class QueueTests
    {
        [Test]
        public void ClientsTakeTurnsWithinTheBudget()
        {
            using var editor = new TestEditor(limits => limits.TickBudget = 0);
            var (eager, modest) = (editor.Connect(), editor.Connect());
            foreach (var id in new[] { "e1", "e2", "e3" })
                eager.Create(id);
            modest.Create("m1");
            modest.Create("m2");
            for (var tick = 0; tick < 4; tick++)
                editor.Link.Tick();
            Assert.That(editor.Ran, Is.EqualTo(new[] { "e1", "m1", "e2", "m2" }));
        }

        [Test]
        public void OneClientsFullQueueRefusesOnlyThatClient()
        {
            using var editor = new TestEditor(limits => limits.QueuedPerConnection = 1);
            var (full, other) = (editor.Connect(), editor.Connect());
            full.List();
            Assert.That(full.Outcome(full.List()), Is.EqualTo("LIMIT_EXCEEDED"));
            Assert.That(other.HasReply(other.List()), Is.False);
        }

        [Test]
        public void ChangesWaitForACompileAndReadsDoNot()
        {
            using var editor = new TestEditor { ChangesMayRun = false };
            var client = editor.Connect();
            var (change, read) = (client.Create("a"), client.List());
            editor.Link.Tick();
            Assert.That((client.Outcome(read), editor.Ran.Count), Is.EqualTo(("ok", 0)));
            editor.ChangesMayRun = true;
            editor.Link.Tick();
            Assert.That(client.Outcome(change), Is.EqualTo("ok"));
        }

        [Test]
        public void NothingStartsInsideACommand()
        {
            using var editor = new TestEditor(limits => limits.TickBudget = 0);
            var client = editor.Connect();
            client.Create("outer");
            client.Create("inner");
            editor.WhileCreating = _ => editor.Link.Tick();
            editor.Link.Tick();
            Assert.That(editor.Ran, Is.EqualTo(new[] { "outer" }));
        }

        [TestCase(false)]
        [TestCase(true)]
        public void AnAbandonedReadEndsWithNoReply(bool started)
        {
            using var editor = new TestEditor();
            var client = editor.Connect();
            var call = client.Ask(new Request { Search = new SearchRequest() });
            if (started)
                editor.Link.Tick();
            client.Send(new Envelope { Abandon = new Abandon { Call = call } });
            client.Settle();
            editor.JobsMayEnd = true;
            editor.Link.Tick();
            client.Settle();
            Assert.That(client.HasReply(call), Is.False);
            Assert.That(new[] { editor.Ran.Count, editor.Released }, Is.All.EqualTo(started ? 1 : 0));
        }

        [Test]
        public void AReplyOverTheFrameLimitIsRefused()
        {
            using var editor = new TestEditor(limits => limits.FrameBytes = 1000) { OnList = () => Listing(1000) };
            var client = editor.Connect();
            var call = client.List();
            editor.Link.Tick();
            Assert.That(client.Outcome(call), Is.EqualTo("LIMIT_EXCEEDED"));
        }

        [Test]
        public void WakesTheEditorOnlyWhileSomethingWaits()
        {
            using var editor = new TestEditor();
            editor.Link.Tick();
            var client = editor.Connect();
            client.Settle();
            Assert.That(editor.Wakes, Is.Zero);
            client.List();
            TestEditor.Until(() => Volatile.Read(ref editor.Wakes) > 2);
            editor.Link.Tick();
            var wakes = Volatile.Read(ref editor.Wakes);
            Thread.Sleep(100);
            // One may have been on its way.
            Assert.That(editor.Wakes, Is.AtMost(wakes + 1));
        }

        [Test]
        public void ABlockedMainThreadIsReportedFromTheBackground()
        {
            using var editor = new TestEditor(limits => (limits.StallTime, limits.ProbeTime) = (20, 20));
            var client = editor.Connect();
            var call = client.Create("a");
            EditorState? probed = null;
            editor.WhileCreating = _ =>
            {
                client.AwaitState(state => state.Stalled && state.RunningCommand != "");
                client.Send(new Envelope { Probe = new Probe { Call = 99 } });
                probed = client.Await(envelope => envelope.ProbeReply).State;
            };
            editor.Link.Tick();
            Assert.That(client.Outcome(call), Is.EqualTo("ok"));
            Assert.That((probed!.Stalled, probed.RunningCommand), Is.EqualTo((true, "open_prefab")));
        }

        [Test]
        public void AProbeIsAnsweredAtTheNextTick()
        {
            using var editor = new TestEditor(limits => limits.ProbeTime = int.MaxValue);
            var client = editor.Connect();
            client.Send(new Envelope { Probe = new Probe { Call = 99 } });
            client.Settle();
            editor.Link.Tick();
            var reply = client.Await(envelope => envelope.ProbeReply);
            Assert.That((reply.Call, reply.State!.Activity), Is.EqualTo((99u, Activity.Idle)));
        }

        [Test]
        public void ASlowPaceIsNoStallAndOneBlockDoesNotHideTheNext()
        {
            var slow = new Heartbeat(1000);
            foreach (var time in new[] { 0, 3000, 6000, 9000 })
                slow.Tick(time);
            Assert.That((slow.IsStalled(14_000), slow.IsStalled(15_001)), Is.EqualTo((false, true)));

            var blocked = new Heartbeat(1000);
            foreach (var time in new[] { 0, 100, 200, 300, 60_000 })
                blocked.Tick(time);
            Assert.That((blocked.IsStalled(61_000), blocked.IsStalled(61_001)), Is.EqualTo((false, true)));
        }

        [Test]
        public void ACommandsChangeOfStateComesBeforeItsReply()
        {
            using var editor = new TestEditor();
            var client = editor.Connect();
            var call = client.Create("a");
            editor.WhileCreating = _ => editor.NextState = new EditorState { PlayState = PlayState.Paused };
            editor.Link.Tick();
            client.Reply(call);
            Assert.That(client.Seen.Any(one => one.Event?.StateChanged?.PlayState == PlayState.Paused));
            Assert.That(client.Seen.Any(one => one.Event?.PlayModeChanged?.PlayState == PlayState.Paused));
        }

        [Test]
        public void RenamingTellsEveryClient()
        {
            using var editor = new TestEditor();
            var (first, second) = (editor.Connect("one"), editor.Connect("two"));
            second.Send(new Envelope { Rename = new Rename { ClientName = "zwei" } });
            Assert.That(
                first.AwaitState(state => state.Clients.Contains("zwei")).Clients,
                Is.EqualTo(new[] { "one", "zwei" })
            );
        }

        [Test]
        public void ASlowClientMissesLogsAndIsToldHowMany()
        {
            const int flood = 20_000;
            using var editor = new TestEditor(limits => limits.LogBacklogBytes = 10_000);
            var client = editor.Connect();
            client.Reading.Reset();
            for (var index = 0; index < flood; index++)
                editor.Link.PushLog(LogKind.Log, new string('x', 5000));
            client.Reading.Set();
            client.Settle();
            editor.Link.PushLog(LogKind.Error, "last");
            client.Await(envelope => envelope.Event?.Log?.Message == "last" ? envelope : null);

            var logs = client.Seen.Select(envelope => envelope.Event?.Log).OfType<LogEvent>().ToList();
            Assert.That(logs.Count, Is.LessThan(flood));
            Assert.That(logs.Count + logs.Sum(log => log.Dropped), Is.EqualTo(flood + 1));
            Assert.That(logs[0].Message, Has.Length.EqualTo(2048));
        }

        [Test]
        public void AClientThatDoesNotReadIsDisconnected()
        {
            using var editor = new TestEditor(limits => limits.BacklogBytes = 1 << 20)
            {
                OnList = () => Listing(2 << 20),
            };
            var (deaf, other) = (editor.Connect("deaf"), editor.Connect("other"));
            for (var index = 0; index < 30; index++)
                deaf.List();
            deaf.Reading.Reset();
            for (var tick = 0; tick < 30; tick++)
                editor.Link.Tick();
            other.AwaitState(state => !state.Clients.Contains("deaf"));
        }

        [Test]
        public void UnsentStatesCoalesceInPlace()
        {
            var outbox = new Outbox(new LinkLimits());
            outbox.Replace(Event.KindOneofCase.StateChanged, new byte[] { 1 });
            outbox.Add(new byte[] { 2 });
            outbox.Replace(Event.KindOneofCase.StateChanged, new byte[] { 3 });
            Assert.That(outbox.Take(), Is.EqualTo(new[] { 3 }));
            outbox.Replace(Event.KindOneofCase.StateChanged, new byte[] { 4 });
            outbox.End(null);
            Assert.That(
                new[] { outbox.Take()?[0], outbox.Take()?[0], outbox.Take()?[0] },
                Is.EqualTo(new byte?[] { 2, 4, null })
            );
        }

        static Reply Listing(int length) =>
            new() { ListScenes = new ListScenesReply { Layers = { new string('x', length) } } };
    }
}
