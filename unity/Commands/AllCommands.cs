#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Commands
{
    /// <summary>One line for each command of ipc.proto.</summary>
    internal static class AllCommands
    {
        public static CommandTable Create(EditorObserver editor, Builds builds, ConsoleCommands console, ObjectIds ids)
        {
            var table = new CommandTable();

            table.ChangeJob(
                Key.Compile,
                "compile",
                request => new CompileJob(editor, builds, request.Compile!),
                saved => new CompileJob(editor, builds, saved)
            );

            table.Read(Key.ReadConsole, "console", r => new Reply { ReadConsole = console.Read(r.ReadConsole!) });
            table.Change(Key.ClearConsole, "console", _ => new Reply { ClearConsole = console.Clear() });

            table.Read(Key.ListScenes, "scene", r => new Reply { ListScenes = ListScenes.Run(r.ListScenes!, ids) });
            table.Read(Key.Inspect, "scene", r => new Reply { Inspect = Inspect.Run(r.Inspect!, ids) });
            table.Change(Key.CreateGameObject, "scene", r => new Reply
            {
                CreateGameObject = CreateGameObject.Run(r.CreateGameObject!, ids),
            });

            table.ReadJob(Key.Search, "assets", r => new SearchJob(r.Search!, ids));
            table.Read(Key.ListSearchProviders, "assets", _ => new Reply
            {
                ListSearchProviders = SearchJob.Providers(),
            });

            return table;
        }
    }
}
