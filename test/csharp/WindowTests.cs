using System;
using System.IO;
using System.Linq;
using NUnit.Framework;
using Sceneward.Link;
using Sceneward.Protocol;
using Sceneward.Window;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Tests
{
    internal sealed class WindowTests
    {
        const long Lifetime = 600_000;

        string folder = "";
        long now;
        FakeLink link = null!;
        CommandTable table = null!;
        FamilySwitches switches = null!;
        RecentCalls recent = null!;
        WindowPresenter presenter = null!;

        sealed class FakeLink : ILinkSwitch
        {
            public bool IsOn { get; set; } = true;
            public bool CanBind = true;
            public int? Port => IsOn && CanBind ? 4000 : null;
            public EditorState State { get; } = new() { Activity = Activity.Idle };
        }

        [SetUp]
        public void Open()
        {
            folder = Path.Combine(Path.GetTempPath(), "sceneward-ゲーム " + Guid.NewGuid());
            Directory.CreateDirectory(Path.Combine(folder, "approvals"));
            link = new FakeLink();
            table = new CommandTable(
                new[]
                {
                    TestEditor.OneStep(Key.Compile, "compile", CommandKind.Change, _ => new Reply()),
                    TestEditor.OneStep(Key.ReadConsole, "console", CommandKind.Read, _ => new Reply()),
                    TestEditor.OneStep(Key.ClearConsole, "console", CommandKind.Change, _ => new Reply()),
                }
            );
            Load(null);
        }

        [TearDown]
        public void Close() => Directory.Delete(folder, recursive: true);

        void Load(byte[]? calls)
        {
            switches = new FamilySwitches(folder, table);
            recent = new RecentCalls(calls);
            presenter = new WindowPresenter(link, switches, recent, new ApprovalFiles(folder, () => now), () => now);
        }

        bool Later()
        {
            now += WindowPresenter.SettleMilliseconds;
            return presenter.Poll();
        }

        QuestionCard Settled(int index = 0)
        {
            Later();
            Later();
            return presenter.Questions[index];
        }

        void Ask(string key, string nonce = "1", string tools = "\"execute_code\"", string arguments = "{}")
        {
            var rest = new Json()
                .Add("nonce", nonce)
                .Add("tool", "run_plan")
                .Add("client", key)
                .Add("arguments", arguments)
                .Add("expiresAt", now + Lifetime);
            File.WriteAllText(
                Path.Combine(folder, "approvals", key + ".json"),
                $"{{ \"tools\": [{tools}], {rest.ToString().Substring(1)}"
            );
        }

        string[] Files(string name) =>
            Directory
                .GetFiles(Path.Combine(folder, name))
                .Select(path => Path.GetFileName(path))
                .OrderBy(file => file)
                .ToArray();

        WorkItem Begin(Key key, string id = "")
        {
            var work = new WorkItem(table.Find(key)!, new Request { Change = new Change { Id = id } })
            {
                Sender = "cli",
            };
            recent.Enter(work, isFirst: true);
            work.Job = work.Command.Start(work.Request, null);
            return work;
        }

        [Test]
        public void StatusFollowsTheLink()
        {
            link.State.PlayState = PlayState.Playing;
            link.State.CompileFailed = true;
            link.State.Clients.Add("a\nb\u202e");
            Later();
            Assert.That(presenter.Status, Is.EqualTo("Listening on 127.0.0.1:4000; playing, with compile errors."));
            Assert.That(presenter.Clients, Is.EqualTo(new[] { @"a\nb\u202e" }));
            presenter.SetOn(false);
            Assert.That((link.IsOn, presenter.IsOn, presenter.Status.Split('.')[0]), Is.EqualTo((false, false, "Off")));
            link.CanBind = false;
            presenter.SetOn(true);
            Assert.That(presenter.Status, Does.StartWith("On, but not listening"));
        }

        [Test]
        public void PollingIsRareAndRepaintsOnlyForNews()
        {
            Assert.That(Later(), Is.True);
            Assert.That(Later(), Is.False);
            Ask("k");
            Assert.That(presenter.Poll(), Is.False);
            Assert.That(presenter.Questions, Is.Empty);
            Assert.That(new[] { Later(), Later(), Later() }, Is.EqualTo(new[] { true, true, false }));
        }

        [TestCase(Answer.Once, new[] { "k.granted" }, new string[0])]
        [TestCase(Answer.Always, new[] { "k.granted" }, new[] { "a/b (c)", "run_tests" })]
        [TestCase(Answer.No, new[] { "k.declined" }, new string[0])]
        public void AnAnswerIsWrittenAsServersReadIt(Answer answer, string[] files, string[] always)
        {
            Ask("k", tools: "\"run_tests\", \"a/b (c)\"");
            presenter.Respond(Settled(), answer);
            Assert.That(Files("approvals"), Is.EqualTo(files));
            Assert.That(presenter.Always.Select(one => one.Tool), Is.EqualTo(always));
            Assert.That((presenter.Questions.Count, presenter.Notice), Is.EqualTo((0, "")));
        }

        [Test]
        public void AlwaysIsTakenBackForOneTool()
        {
            Ask("k", tools: "\"run_tests\", \"a/b (c)\"");
            presenter.Respond(Settled(), Answer.Always);
            presenter.Revoke("run_tests");
            Assert.That(Files("always"), Is.EqualTo(new[] { "a%2Fb%20(c)" }));
        }

        [Test]
        public void AnAnswerIsNotForAQuestionThatWasAskedAnew([Values] Answer answer)
        {
            Ask("k");
            var shown = Settled();
            Ask("k", nonce: "2", tools: "\"build_player\"");
            presenter.Respond(shown, answer);
            Assert.That(Files("approvals"), Is.EqualTo(new[] { "k.json" }));
            Assert.That(presenter.Always, Is.Empty);
            Assert.That(presenter.Notice, Does.StartWith("Nothing was answered"));
            Assert.That(presenter.Questions.Single().Needs, Does.EndWith("build_player"));
        }

        [Test]
        public void AQuestionThatHasExpiredOrGoneIsNeitherGrantedNorOffered()
        {
            Ask("a");
            Ask("b");
            var (gone, expired) = (Settled(0), Settled(1));
            File.Delete(gone.Question.Path);
            now += Lifetime / 2;
            presenter.Respond(gone, Answer.Always);
            Settled();
            now += Lifetime / 2;
            presenter.Respond(expired, Answer.Always);
            Assert.That(Files("approvals"), Is.EqualTo(new[] { "b.json" }));
            Assert.That((presenter.Questions.Count, presenter.Always.Count), Is.EqualTo((0, 0)));
        }

        [Test]
        public void ADoubleClickDoesNotAnswerTheQuestionThatMovesUp()
        {
            Ask("a");
            Ask("b");
            presenter.Respond(Settled(), Answer.Once);
            presenter.Respond(presenter.Questions[0], Answer.Once);
            Assert.That(Files("approvals"), Is.EqualTo(new[] { "a.granted", "b.json" }));
            Assert.That(Settled().CanAnswer);
        }

        [Test]
        public void NoPartOfAQuestionIsAQuestion()
        {
            Ask("k", arguments: "\"\n\\");
            var whole = File.ReadAllText(Path.Combine(folder, "approvals", "k.json"));
            Assert.That(Question.Parse("", whole)!.Arguments, Is.EqualTo("\"\n\\"));
            for (var at = 0; at < whole.Length; at++)
            {
                Assert.That(Question.Parse("", whole.Substring(0, at)), Is.Null);
                Assert.DoesNotThrow(() => Question.Parse("", whole.Remove(at, 1)));
            }
        }

        [Test]
        public void LongArgumentsAreAllThereInPages()
        {
            var filler = string.Concat(Enumerable.Range(0, 3000));
            Ask("k", arguments: filler + @"a\nb\\n" + "\u200b");
            var card = Settled();
            var seen = "";
            for (var page = 1; page <= 3; page++, card.TurnPage(1))
            {
                Assert.That(card.PageLabel, Is.EqualTo($"Page {page} of 3"));
                seen += card.Page;
            }
            Assert.That(seen, Is.EqualTo(filler + "a\\n\nb\\\\n\\u200b"));
        }

        [Test]
        public void ASwitchRefusesOnlyNewCommandsOfItsFamilyAndLasts()
        {
            presenter.SetFamily("console", false);
            Load(null);
            Later();
            Assert.That(presenter.Families, Is.EqualTo(new[] { ("compile", true), ("console", false) }));
            var refusal = Assert.Throws<CommandException>(() => switches.Enter(Begin(Key.ReadConsole), isFirst: true));
            Assert.That(refusal!.Reply.Failure!.Code, Is.EqualTo("DENIED"));
            switches.Enter(Begin(Key.ReadConsole), isFirst: false);
            switches.Enter(Begin(Key.Compile), isFirst: true);
            presenter.SetFamily("console", true);
            switches.Enter(Begin(Key.ReadConsole), isFirst: true);
        }

        [Test]
        public void SwitchingOffWorksWhereItCannotBeSaved()
        {
            File.WriteAllText(Path.Combine(folder, "off"), "");
            presenter.SetFamily("compile", false);
            Assert.That(presenter.Notice, Does.StartWith("That could not be saved"));
            Assert.That(switches.IsOn("compile"), Is.False);
        }

        [Test]
        public void CallsOutliveAReloadAndAJobIsFoundAgain()
        {
            recent.Leave(Begin(Key.ClearConsole, "1"), Codes.Fail(Codes.Denied, ""));
            var compile = Begin(Key.Compile, "2");
            Begin(Key.ReadConsole);
            Load(recent.Save());
            var resumed = new WorkItem(compile.Command, compile.Request);
            recent.Enter(resumed, isFirst: false);
            recent.Leave(resumed, new Reply());
            Later();
            Assert.That(
                string.Join("\n", presenter.Calls),
                Does.Match(@"read_console: cut short \(cli\)\n.*compile: ok, \d+ ms \(cli\)\n.*clear_console: DENIED")
            );
            Assert.That(new RecentCalls(new byte[] { 1, 2, 3 }).All, Is.Empty);
        }

        [Test]
        public void TheListIsBoundedAndKeepsWhatStillRuns()
        {
            Begin(Key.Compile, "1");
            for (var count = 0; count < 2 * RecentCalls.Kept; count++)
                recent.Leave(Begin(Key.ReadConsole), new Reply());
            Later();
            Assert.That(presenter.Calls, Has.Count.EqualTo(RecentCalls.Kept));
            Assert.That(presenter.Calls.Last(), Does.Contain("compile: running"));
        }
    }
}
