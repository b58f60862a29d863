#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Window
{
    /// <summary>What the window needs from the link.</summary>
    internal interface ILinkSwitch
    {
        /// <summary>The user's choice. If setting it throws, it has taken effect but is not saved.</summary>
        bool IsOn { get; set; }

        /// <summary>Null while the link does not listen.</summary>
        int? Port { get; }
        EditorState State { get; }
    }

    internal enum Answer
    {
        Once,
        Always,
        No,
    }

    /// <summary>A question as it is shown.</summary>
    internal sealed class QuestionCard
    {
        readonly List<string> pages;
        int page;

        public QuestionCard(Question question)
        {
            Question = question;
            pages = question.Summary == "" ? new List<string>() : PlainText.Pages(question.Summary);
            pages.AddRange(PlainText.JsonPages(question.Arguments));
            Title = $"{PlainText.Line(question.Tool)}, from {PlainText.Line(question.Client)}";
            Needs = "Needs approval for: " + string.Join(", ", question.Tools.Select(PlainText.Line));
        }

        public Question Question { get; }
        public string Title { get; }
        public string Needs { get; }

        /// <summary>The summary comes first, and the whole arguments follow on further pages.</summary>
        public string Page => pages[page];

        /// <summary>Null when there is only one page.</summary>
        public string? PageLabel => pages.Count > 1 ? $"Page {page + 1} of {pages.Count}" : null;

        /// <summary>When it came to its place in the list.</summary>
        public long PlacedAt { get; set; }
        public bool CanAnswer { get; set; }

        public void TurnPage(int by) => page = (page + by + pages.Count) % pages.Count;
    }

    /// <summary>The state and actions of Window > Sceneward. It runs only when called, so a closed window costs nothing.</summary>
    internal sealed class WindowPresenter
    {
        /// <summary>A question can't be answered this soon after it moves, since the click was meant for another.</summary>
        public const int SettleMilliseconds = 700;
        public const int RefreshMilliseconds = 400;

        readonly ILinkSwitch link;
        readonly FamilySwitches switches;
        readonly RecentCalls recent;
        readonly ApprovalFiles approvals;
        readonly Func<long> clock;
        long refreshedAt = -RefreshMilliseconds;
        string shown = "";

        /// <param name="clock">Milliseconds that never run backwards.</param>
        public WindowPresenter(
            ILinkSwitch link,
            FamilySwitches switches,
            RecentCalls recent,
            ApprovalFiles approvals,
            Func<long> clock
        ) =>
            (this.link, this.switches, this.recent, this.approvals, this.clock) = (
                link,
                switches,
                recent,
                approvals,
                clock
            );

        public bool IsOn { get; private set; }
        public string Status { get; private set; } = "";

        /// <summary>Why the last action failed, or empty.</summary>
        public string Notice { get; private set; } = "";
        public IReadOnlyList<string> Clients { get; private set; } = Array.Empty<string>();
        public IReadOnlyList<QuestionCard> Questions { get; private set; } = Array.Empty<QuestionCard>();
        public IReadOnlyList<(string Tool, string Label)> Always { get; private set; } =
            Array.Empty<(string, string)>();
        public IReadOnlyList<(string Name, bool IsOn)> Families { get; private set; } = Array.Empty<(string, bool)>();

        /// <summary>Newest first.</summary>
        public IReadOnlyList<string> Calls { get; private set; } = Array.Empty<string>();

        /// <summary>May be called at any rate. Returns true when the window needs repainting.</summary>
        public bool Poll()
        {
            if (clock() - refreshedAt < RefreshMilliseconds)
                return false;
            var (before, asked) = (shown, Questions);
            Refresh();
            return shown != before || !Questions.SequenceEqual(asked);
        }

        public void SetOn(bool on) => Act(() => link.IsOn = on);

        public void SetFamily(string name, bool on) => Act(() => switches.Set(name, on));

        public void Revoke(string tool) => Act(() => approvals.Revoke(tool));

        public void Respond(QuestionCard card, Answer answer)
        {
            if (!card.CanAnswer)
                return;
            Act(() =>
            {
                var question = card.Question;
                if (
                    !(
                        answer == Answer.No
                            ? approvals.Decline(question)
                            : approvals.Grant(question, answer == Answer.Always)
                    )
                )
                    Notice = "Nothing was answered: that question had expired, been answered, or been asked anew.";
            });
        }

        void Act(Action action)
        {
            Notice = "";
            OnFiles(action, "That could not be saved");
            Refresh();
        }

        void OnFiles(Action action, string failure)
        {
            try
            {
                action();
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                Notice = $"{failure}: {error.Message}";
            }
        }

        void Refresh()
        {
            refreshedAt = clock();
            var (state, port) = (link.State, link.Port);
            IsOn = port != null || link.IsOn;
            Status = StatusOf(state, port);
            Clients = state.Clients.Select(PlainText.Line).ToList();
            Families = switches.Families.Select(name => (name, switches.IsOn(name))).ToList();
            Calls = recent.All.Reverse().Select(LineOf).ToList();
            OnFiles(ReadApprovals, "Approvals could not be read");
            shown = string.Join(
                "\n",
                new[] { Status, Notice, $"{Questions.Count(card => card.CanAnswer)}" }
                    .Concat(Clients)
                    .Concat(Calls)
                    .Concat(Always.Select(one => one.Label))
                    .Concat(Families.Select(family => family.ToString()))
            );
        }

        void ReadApprovals()
        {
            var cards = new List<QuestionCard>();
            foreach (var question in approvals.Pending())
            {
                var card = Questions.FirstOrDefault(one => one.Question == question) ?? new QuestionCard(question);
                if (Questions.ElementAtOrDefault(cards.Count) != card || cards.LastOrDefault()?.PlacedAt == refreshedAt)
                    card.PlacedAt = refreshedAt;
                card.CanAnswer = refreshedAt - card.PlacedAt >= SettleMilliseconds;
                cards.Add(card);
            }
            Questions = cards;
            Always = approvals.AlwaysAllowed().Select(tool => (tool, PlainText.Line(tool))).ToList();
        }

        string StatusOf(EditorState state, int? port)
        {
            if (port == null)
                return IsOn
                    ? "On, but not listening. Library/Sceneward/endpoint.json says why."
                    : "Off. Agents can still work on the project's files.";
            var doing = (state.Activity, state.PlayState) switch
            {
                (Activity.Compiling, _) => "compiling",
                (Activity.Importing, _) => "importing",
                (Activity.Starting or Activity.Reloading, _) => "loading",
                (_, PlayState.Playing) => "playing",
                (_, PlayState.Paused) => "paused",
                _ => "ready",
            };
            return $"Listening on 127.0.0.1:{port}; {doing}{(state.CompileFailed ? ", with compile errors" : "")}.";
        }

        string LineOf(RecentCall call)
        {
            var time = new DateTime(call.StartedAt, DateTimeKind.Utc)
                .ToLocalTime()
                .ToString("HH:mm:ss", CultureInfo.InvariantCulture);
            var outcome =
                call.Outcome != "" ? $"{call.Outcome}, {call.Milliseconds} ms"
                : recent.IsRunning(call) ? "running"
                : "cut short";
            return $"{time}  {PlainText.Line(call.Command)}: {outcome} ({PlainText.Line(call.Client)})";
        }
    }
}
