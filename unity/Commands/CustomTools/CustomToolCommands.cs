#nullable enable
using Sceneward.Commands.CustomTools;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Commands
{
    internal static class CustomToolCommands
    {
        const string Feature = "tools";

        public static void Register(CommandTable table, Services services)
        {
            var catalog = new ToolCatalog(services.Identity.ProjectRoot, () => services.Link().AnnounceToolsChanged());

            // At the first tick the project's classes are ready to be made. This comes before the link's own tick,
            // so the file is written before a compile is answered.
            EditorApplication.update += LoadOnce;
            void LoadOnce()
            {
                EditorApplication.update -= LoadOnce;
                catalog.Load();
            }

            table.ChangeJob(Key.RunCustomTool, Feature, request =>
            {
                var call = request.RunCustomTool!;
                var tool = catalog.Find(call.Name, call.AdmittedAsDanger ? ToolHazard.Danger : ToolHazard.Write);
                return new ToolJob(catalog, tool, call.Arguments, services.Ids, value => new Reply
                {
                    RunCustomTool = new RunCustomToolReply { Value = value },
                });
            });
            table.ReadJob(Key.ReadCustomTool, Feature, request =>
            {
                var call = request.ReadCustomTool!;
                var tool = catalog.Find(call.Name, ToolHazard.Read);
                return new ToolJob(catalog, tool, call.Arguments, services.Ids, value => new Reply
                {
                    ReadCustomTool = new ReadCustomToolReply { Value = value },
                });
            });
        }
    }
}
