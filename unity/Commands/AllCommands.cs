#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Commands
{
    /// <summary>One line for each command of ipc.proto.</summary>
    internal static class AllCommands
    {
        public static CommandTable Create(Services services, ConsoleCommands console)
        {
            var (editor, builds, ids) = (services.Editor, services.Builds, services.Ids);
            var table = new CommandTable();
            // First, so that a family that is switched off is refused before anything else sees it.
            Window.WindowSetup.Register(table, services);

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

            table.ReadJob(Key.Search, "assets", r => new SearchJob(r.Search!, ids));
            table.Read(Key.ListSearchProviders, "assets", _ => new Reply
            {
                ListSearchProviders = SearchJob.Providers(),
            });

            ObjectCommands.Register(table, services);
            PrefabCommands.Register(table, services);
            SceneCommands.Register(table, services);
            FileCommands.Register(table, services);
            TestCommands.Register(table, services);
            PlayCommands.Register(table, services);
            BuildCommands.Register(table, services);
            CodeCommands.Register(table, services);
            CustomToolCommands.Register(table, services);

            return table;
        }
    }
}
