#nullable enable
using System;
using Sceneward.Commands;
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

        public static void Register(CommandTable table, Services services)
        {
            var folder = LinkSettings.Folder(services.Identity.ProjectRoot);
            var recent = new RecentCalls(Session.TakeBytes(CallsKey));
            var switches = new FamilySwitches(folder, table);
            // In this order, so that refusals are listed too.
            table.Hooks.Add(recent);
            table.Hooks.Add(switches);
            AssemblyReloadEvents.beforeAssemblyReload += () => Session.SetBytes(CallsKey, recent.Save());
            NewPresenter = () =>
                new WindowPresenter(
                    new LinkSwitch(services.Link()),
                    switches,
                    recent,
                    new ApprovalFiles(folder, () => DateTimeOffset.UtcNow.ToUnixTimeMilliseconds()),
                    () => Clock.Now
                );
        }

        sealed class LinkSwitch : ILinkSwitch
        {
            readonly EditorLink link;

            public LinkSwitch(EditorLink link) => this.link = link;

            public bool IsOn
            {
                get => Bootstrap.AllowsConnections;
                set => Bootstrap.AllowsConnections = value;
            }

            public int? Port => link.Port;
            public EditorState State => link.State;
        }
    }
}
