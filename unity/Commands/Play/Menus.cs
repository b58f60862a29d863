#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Commands
{
    internal static class Menus
    {
        // Internal; it is how Unity Search lists the menus (MenuProvider.cs; declared from 2022.3 to 6000.7).
        static readonly Action<List<string>, List<string>>? listItems = Internals.Bind<
            Action<List<string>, List<string>>
        >(typeof(Menu), "GetMenuItemDefaultShortcuts");

        [Command(nameof(Request.ListMenuItems), "menu", CommandKind.Read)]
        static ListMenuItemsReply List(ListMenuItemsRequest request)
        {
            var reply = new ListMenuItemsReply();
            reply.Disabled.AddRange(request.Validate.Where(path => !Menu.GetEnabled(path)));
            if (request.Validate.Count == 0)
                reply.Paths.AddRange(
                    Paths()
                        ?? throw new CommandException(Codes.Unsupported, "This version of Unity can't list its menus.")
                );
            return reply;
        }

        [Command(nameof(Request.ExecuteMenuItem), "menu", CommandKind.Edit)]
        static ExecuteMenuItemReply Execute(ExecuteMenuItemRequest request)
        {
            // Unity would log an error of its own for an item that isn't there.
            if (Paths()?.Contains(request.Path) == false)
                return new ExecuteMenuItemReply();
            using var log = new LogCapture();
            // A click on a menu starts a new Undo group, and this call does not.
            Undo.IncrementCurrentGroup();
            var ran = EditorApplication.ExecuteMenuItem(request.Path);
            Undo.IncrementCurrentGroup();
            var reply = new ExecuteMenuItemReply
            {
                Ran = ran,
                Exists = true,
                Omitted = log.Omitted,
                Threw = log.SawException,
            };
            reply.Logged.AddRange(log.Lines);
            return reply;
        }

        static List<string>? Paths()
        {
            if (listItems == null)
                return null;
            var paths = new List<string>();
            listItems(paths, new List<string>());
            return paths;
        }
    }
}
