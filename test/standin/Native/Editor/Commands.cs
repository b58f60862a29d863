using System;
using System.Linq;

namespace Standin
{
    /// <summary>Obeys the lines of standard input, one at a time, as a person at the Editor would act.</summary>
    static class Commands
    {
        static readonly (string Name, int Flag)[] consoleToggles =
        {
            ("log", ConsoleStore.ShowLog),
            ("warning", ConsoleStore.ShowWarning),
            ("error", ConsoleStore.ShowError),
            ("collapse", ConsoleStore.Collapse),
            ("clearOnPlay", ConsoleStore.ClearOnPlay),
            ("clearOnRecompile", ConsoleStore.ClearOnRecompile),
        };

        // Asked between ticks for the current line's answer, until it has one.
        static Func<string?>? pending;
        static bool unanswered;

        public static bool IsBusy => pending != null;

        public static (string Word, string Others) Split(string text)
        {
            var space = text.IndexOf(' ');
            return space < 0 ? (text, "") : (text.Substring(0, space), text.Substring(space + 1));
        }

        /// <summary>Answers the current line, unless a dialog already has.</summary>
        public static void Finish(string answer)
        {
            if (unanswered)
                Input.Answer(answer);
            unanswered = false;
        }

        public static void Advance()
        {
            if (pending == null && Input.Lines.TryDequeue(out var line))
            {
                if (line == Input.End)
                    MainLoop.Quit();
                unanswered = true;
                try
                {
                    var (name, rest) = Split(line);
                    pending = Begin(name, rest);
                }
                catch (Exception error) when (error is ArgumentException || error is InvalidOperationException)
                {
                    pending = () => $"error {error.Message}";
                }
            }
            if (pending?.Invoke() is not string answer)
                return;
            pending = null;
            Finish(answer);
            MainLoop.Wake.Set();
        }

        static Func<string?> Now(string json = "") => () => $"ok {json}".TrimEnd();

        /// <summary>Answers once <paramref name="done"/> holds and scripts have had a tick in which to see it.</summary>
        static Func<string?> Until(Func<bool> done) =>
            () =>
            {
                if (!done())
                    return null;
                var domain = ScriptDomain.Count;
                MainLoop.Tick();
                return domain == ScriptDomain.Count && done() ? "ok" : null;
            };

        static Func<string?> Begin(string name, string rest)
        {
            switch (name)
            {
                case "stats":
                    return Now(Stats());
                case "console-filter":
                    return Now(ConsoleFilter(rest));
                case "tick":
                    Options.Tick = Options.Number(rest);
                    return Now();
                case "quit":
                    Finish("ok");
                    MainLoop.Quit();
                    return Now();
                case "block":
                    var blocked = Options.Number(rest);
                    Input.Answer("begin");
                    MainLoop.Sleep(blocked);
                    return Now();
                case "reload":
                    var gap = rest == "" ? 0 : Options.Number(rest);
                    MainLoop.Reload(() =>
                    {
                        Input.Answer("begin");
                        MainLoop.Sleep(gap);
                    });
                    break;
                case "import":
                    return Import(Options.Number(rest));
                case "compiling":
                    Pipeline.StartSlowBuild(Options.Number(rest));
                    MainLoop.Tick();
                    Input.Answer("begin");
                    return Until(() => Pipeline.IsSettled);
                case "refresh":
                    AssetIndex.Refresh();
                    MainLoop.Tick();
                    return Until(() => Pipeline.IsSettled);
                case "play" or "stop":
                    if (name == "play" && Pipeline.HasErrors)
                        throw new InvalidOperationException(
                            "All compiler errors have to be fixed before you can enter playmode!"
                        );
                    if (name == "play")
                        GameFocus.Set(true);
                    PlayMode.Request(name == "play");
                    PlayMode.SetPaused(false);
                    MainLoop.Tick();
                    return Until(() => PlayMode.IsPlaying() == PlayMode.IsWanted() && Pipeline.IsSettled);
                case "pause":
                    PlayMode.SetPaused(!PlayMode.IsPaused());
                    break;
                case "lock-reload":
                    Pipeline.LockReload();
                    break;
                case "unlock-reload":
                    Pipeline.UnlockReload();
                    return Until(() => Pipeline.IsSettled);
                case "log":
                    var (type, text) = Split(rest);
                    ScriptDomain.Raise(
                        "writeLog",
                        Options.OneOf(type.ToLowerInvariant(), "log", "warning", "error", "assert", "exception"),
                        text.Replace("\\n", "\n"),
                        1
                    );
                    break;
                case "logs":
                    var (count, repeated) = Split(rest);
                    ScriptDomain.Raise("writeLog", "log", repeated.Replace("\\n", "\n"), Options.Number(count));
                    break;
                case "undo":
                    var undone = UndoStack.PerformUndo();
                    MainLoop.Tick();
                    return Now($"{{\"undone\":{(undone == null ? "null" : YamlWriter.DoubleQuote(undone))}}}");
                default:
                    Edit(name, rest);
                    break;
            }
            return Until(() => true);
        }

        static void Edit(string name, string rest)
        {
            switch (name)
            {
                case "menu":
                    UndoStack.Increment();
                    if (ScriptDomain.Call(nameof(IScripting.ExecuteMenuItem), rest) is not true)
                        throw new ArgumentException($"No enabled menu item {rest}");
                    break;
                case "select":
                    var found =
                        rest == ""
                            ? null
                            : GameObjects
                                .In(Scenes.WithStage.Reverse())
                                .FirstOrDefault(item => item.Path == rest.TrimStart('/'))
                                ?? throw new ArgumentException($"No object at {rest}");
                    if ((Session.Get("selection") as int[])?.FirstOrDefault() != found?.Id)
                        UndoStack.RecordSelection(found);
                    Session.Set("selection", found == null ? null : new[] { found.Id });
                    ScriptDomain.Raise("selectionChanged");
                    break;
                case "focus" or "blur":
                    Focus.Set(name == "focus");
                    GameFocus.Set(name == "focus");
                    break;
                case "dirty":
                    NudgeFirstRoot();
                    break;
                case "save":
                    foreach (
                        var scene in Scenes.WithStage.Where(scene => scene.Dirty || scene == Scenes.Active).ToList()
                    )
                        Scenes.Save(scene.Handle, rest != "" && scene == Scenes.Active ? rest : "");
                    break;
                case "open":
                    var additive = rest.EndsWith(" additive");
                    if (rest == "")
                        Scenes.New(false, true);
                    else
                        Scenes.OpenScene(additive ? rest.Substring(0, rest.LastIndexOf(' ')) : rest, additive);
                    break;
                case "prefab-mode":
                    Scenes.OpenStage(rest);
                    break;
                default:
                    throw new ArgumentException(name == "dismiss" ? "No dialog is open" : $"Unknown command {name}");
            }
        }

        static void NudgeFirstRoot()
        {
            UndoStack.Increment();
            var transform = Scenes.Active.Roots.FirstOrDefault()?.Transform;
            if (transform == null)
            {
                Scenes.Touch(Scenes.Active);
                return;
            }
            UndoStack.RecordComplete(transform.Id, "Move");
            transform.Data = PropertyPath.Set(
                transform.Data,
                "m_LocalPosition.x",
                new Scalar((transform.Data["m_LocalPosition"]?.FloatAt("x") ?? 0) + 1)
            );
            transform.Instance?.RecordOverrides(transform);
        }

        static Func<string?> Import(int milliseconds)
        {
            AssetIndex.Importing++;
            MainLoop.Tick();
            Input.Answer("begin");
            var end = MainLoop.Now + milliseconds;
            return () =>
            {
                if (MainLoop.Now < end)
                    return null;
                AssetIndex.Importing--;
                MainLoop.Tick();
                return "ok";
            };
        }

        static string ConsoleFilter(string settings)
        {
            while (settings != "")
            {
                if (settings.StartsWith("search="))
                {
                    ConsoleStore.SetSearch(settings.Substring("search=".Length));
                    break;
                }
                var (setting, others) = Split(settings);
                var parts = setting.Split('=');
                var toggle = Options.OneOf(parts[0], consoleToggles.Select(each => each.Name).ToArray());
                var flag = consoleToggles.First(each => each.Name == toggle).Flag;
                var on = Options.OneOf(parts.Last(), "on", "off") == "on";
                ConsoleStore.SetFlags(on ? ConsoleStore.Flags() | flag : ConsoleStore.Flags() & ~flag);
                settings = others;
            }
            var toggles = consoleToggles.Select(each =>
                $"\"{each.Name}\":{Json((ConsoleStore.Flags() & each.Flag) != 0)}"
            );
            return $"{{{string.Join(",", toggles)},\"search\":{YamlWriter.DoubleQuote(ConsoleStore.Search())}}}";
        }

        static string Json(bool flag) => flag ? "true" : "false";

        public static string Stats() =>
            $"{{\"pid\":{ProjectFiles.ProcessId},\"ticks\":{MainLoop.Ticks},\"signalTicks\":{MainLoop.Signals},\"domains\":{ScriptDomain.Count},"
            + $"\"managedBytes\":{GC.GetTotalMemory(true)},\"objects\":{NativeObject.All.Count()},\"safeMode\":{Json(MainLoop.SafeMode)},"
            + $"\"idsAsked\":{GlobalIds.Asked},\"idSearches\":{GlobalIds.Searches},"
            + $"\"refreshBans\":{AssetWriting.RefreshBans},"
            + $"\"modal\":{(Modal.Title == null ? "null" : YamlWriter.DoubleQuote(Modal.Title))}}}";
    }
}
