#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Threading;
using Sceneward.Commands;
using Sceneward.Compat;
using Sceneward.Link;
using UnityEditor;
using UnityEngine;

namespace Sceneward
{
    /// <summary>Opens the link as each domain loads, and closes it before the domain goes.</summary>
    [InitializeOnLoad]
    internal static class Bootstrap
    {
        const string MenuPath = "Tools/Sceneward/Allow Connections";
        const string LedgerKey = "Ledger";

        static readonly string projectRoot = Path.GetDirectoryName(Application.dataPath)!.Replace('\\', '/');
        static readonly int mainThread = Thread.CurrentThread.ManagedThreadId;
        static EditorLink? link;
        static IDisposable? logSubscription;

        static Bootstrap()
        {
            if (Parts.Start("its link to agents", Open) is not { } why)
                return;
            link = null;
            StartFailure.Write(projectRoot, why);
        }

        /// <summary>False in a process that takes no connections, and after a failed start.</summary>
        public static bool IsOpen => link != null;

        static void Open()
        {
            if (!EditorProcess.ShouldListen)
                return;
            CodeUnloading.Watch();
            var identity = EditorServices.Identity = NextIdentity();
            EditorServices.Builds = new ScriptBuilds();
            EditorServices.Editor = new EditorObserver(EditorServices.Builds, isFirstDomain: identity.Domain == 1);
            EditorServices.Ids = new ObjectIds(identity.RunId);

            var commands = new CommandTable(TypeCache.GetMethodsWithAttribute<CommandAttribute>().Select(Command.From));
            // The window's hooks come first, so that a feature that is switched off is refused before anything sees it.
            Window.WindowSetup.AddHooks(commands);
            commands.Hooks.Add(new Parts.Guard());
            StartParts(commands);
            commands.Hooks.Add(new ExclusiveJob.Guard());

            link = EditorServices.Link = new EditorLink(
                identity,
                commands,
                EditorServices.Editor,
                new DiagnosisLog(identity, Environment.GetEnvironmentVariable("LOG_LEVEL")),
                new LinkLimits(),
                // Erased as it is read. After a reload that skips Suspend, an old ledger would let changes run twice.
                Session.TakeBytes(LedgerKey)
            );
            Lifetime.OnUnload(link.Unload);
            Lifetime.BeforeReload(Suspend);
            EditorEvents.Quitting(link.Quit);
            logSubscription = EditorEvents.LogMessageReceivedThreaded(OnLog);
            EditorServices.Editor.Watch(link.Observe);
            // This follows the other subscriptions, so that the first tick already sees the scenes and the tools.
            EditorEvents.Update(link.Tick);

            Apply(AllowsConnections);
        }

        static void StartParts(CommandTable commands)
        {
            Parts.Start("following compiles", EditorServices.Builds.Watch, "compile", "tests", "build", "packages");
            Parts.Start("following packages", PackageJob.Watch, "packages");
            Parts.Start("reading the Console", ConsoleCommands.Load, "console");
            Parts.Start("its list of custom tools", Commands.CustomTools.ToolCatalog.LoadAtFirstTick, "tools");
            Parts.Start("playing in the background", BackgroundPlay.Watch, "play");
            Parts.Start("following a play test", PlayTestRun.Resume, "play");
            // Without any of the next parts, a change could lose a person's work or be impossible to revert.
            Parts.Start("its record of objects", () => ObjectKeys.For(EditorServices.Identity), Parts.Changes);
            // The recorder comes before the hooks that record effects through it as they are left.
            Parts.Start("recording files", () => commands.Hooks.Add(new FileRecorder(projectRoot)), Parts.Changes);
            Parts.Start("telling whose an edit is", () => commands.Hooks.Add(new Authorship()), Parts.Changes);
            Parts.Start("recording open scenes", () => commands.Hooks.Add(new SceneSetups()), Parts.Changes);
            Parts.Start("guarding written files", ExternalWrites.Watch, Parts.Changes);
            Parts.Start("following scene files", SceneFiles.Watch, Parts.Changes);
        }

        static LinkIdentity NextIdentity()
        {
            var domain = Session.GetNumber("Domain") + 1;
            Session.SetNumber("Domain", domain);
            return new LinkIdentity(
                projectRoot,
                Application.unityVersion,
                token: Session.GetOrAdd("Token", () => LinkIdentity.RandomHex(32)),
                runId: Session.GetOrAdd("RunId", () => LinkIdentity.RandomHex(16)),
                (uint)domain
            );
        }

        static void OnLog(string message, string stackTrace, LogType type)
        {
            var kind = LogCapture.KindOf(type);
            link!.PushLog(kind, message ?? "");
            if (Thread.CurrentThread.ManagedThreadId == mainThread)
                ConsoleCommands.OnLog(kind, message ?? "");
        }

        static void Suspend()
        {
            logSubscription!.Dispose();
            link!.Suspend(ledger =>
            {
                Session.SetBytes(LedgerKey, ledger);
                ConsoleCommands.Save();
                EditorServices.Ids.Save();
            });
        }

        static void Apply(bool allowed)
        {
            if (allowed)
                link?.TurnOn(Environment.GetEnvironmentVariable("UNITY_TCP_PORT"));
            else
                link?.TurnOff();
        }

        /// <summary>The user's switch, in the menu and in the window.</summary>
        public static bool AllowsConnections
        {
            get => LinkSettings.AllowsConnections(projectRoot);
            set
            {
                // This comes first, so that turning off works even if the setting can't be written.
                Apply(value);
                LinkSettings.SetAllowsConnections(projectRoot, value);
                Menu.SetChecked(MenuPath, value);
            }
        }

        [MenuItem(MenuPath)]
        static void Toggle() => AllowsConnections = !AllowsConnections;

        [MenuItem(MenuPath, true)]
        static bool ShowToggle()
        {
            Menu.SetChecked(MenuPath, AllowsConnections);
            return IsOpen;
        }
    }
}
