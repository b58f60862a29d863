#nullable enable
using System;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Window
{
    internal static class WindowSetup
    {
        const string CallsKey = "RecentCalls";

        /// <summary>Null in a process that has no link.</summary>
        public static Func<WindowPresenter>? NewPresenter { get; private set; }

        public static void AddHooks(CommandTable table)
        {
            var folder = LinkSettings.Folder(EditorServices.Identity.ProjectRoot);
            var recent = new RecentCalls(Session.TakeBytes(CallsKey));
            var switches = new FamilySwitches(folder, table);
            // In this order, so that refusals are listed too.
            table.Hooks.Add(recent);
            table.Hooks.Add(switches);
            Lifetime.BeforeReload(() => Session.SetBytes(CallsKey, recent.Save()));
            NewPresenter = () =>
                new WindowPresenter(
                    new LinkSwitch(),
                    switches,
                    recent,
                    new ApprovalFiles(folder, () => DateTimeOffset.UtcNow.ToUnixTimeMilliseconds()),
                    () => Clock.Now
                );
        }

        sealed class LinkSwitch : ILinkSwitch
        {
            public bool IsOn
            {
                get => Bootstrap.AllowsConnections;
                set => Bootstrap.AllowsConnections = value;
            }

            public int? Port => EditorServices.Link.Port;
            public EditorState State => EditorServices.Link.State;
        }
    }
}
