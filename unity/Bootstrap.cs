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

        static Bootstrap()
        {
            if (EditorProcess.ShouldListen)
                Open();
        }

        static void Open()
        {
            var identity = EditorServices.Identity = NextIdentity();
            var builds = EditorServices.Builds = new ScriptBuilds();
            var editor = EditorServices.Editor = new EditorObserver(builds, isFirstDomain: identity.Domain == 1);
            EditorServices.Ids = new ObjectIds(identity.RunId);
            ObjectKeys.For(identity);
            ConsoleCommands.Load();

            var commands = new CommandTable(TypeCache.GetMethodsWithAttribute<CommandAttribute>().Select(Command.From));
            // The window's hooks come first, so that a feature that is switched off is refused before anything sees it.
            Window.WindowSetup.AddHooks(commands);
            // The recorder comes before the hooks that record effects through it as they are left.
            commands.Hooks.Add(new FileRecorder(projectRoot));
            commands.Hooks.Add(new Authorship());
            commands.Hooks.Add(new SceneSetups());
            commands.Hooks.Add(new ExclusiveJob.Guard());
            ExternalWrites.Watch();
            Commands.CustomTools.ToolCatalog.LoadAtFirstTick();

            link = EditorServices.Link = new EditorLink(
                identity,
                commands,
                editor,
                new DiagnosisLog(identity, Environment.GetEnvironmentVariable("LOG_LEVEL")),
                new LinkLimits(),
                // Erased as it is read. After a reload that skips Suspend, an old ledger would let changes run twice.
                Session.TakeBytes(LedgerKey)
            );

            AssemblyReloadEvents.beforeAssemblyReload += Suspend;
            CodeUnloading.Subscribe(Suspend, link.Unload);
            EditorApplication.quitting += link.Quit;
            Application.logMessageReceivedThreaded += OnLog;
            editor.Watch(link.Observe);
            SceneFiles.Watch();
            // This follows the observer's subscription, so that the first tick already sees the scenes.
            EditorApplication.update += link.Tick;

            Apply(AllowsConnections);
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
            Application.logMessageReceivedThreaded -= OnLog;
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
            return link != null;
        }
    }
}
