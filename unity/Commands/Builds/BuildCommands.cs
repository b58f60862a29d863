#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Commands
{
    internal static class BuildCommands
    {
        public static void Register(CommandTable table, Services services)
        {
            foreach (var key in new[] { Key.BuildPlayer, Key.BuildAssetBundles })
                table.ChangeJob(
                    key,
                    "build",
                    request => new BuildJob(services, request),
                    saved => new BuildJob(services, saved)
                );
            table.Read(Key.ListPackages, "packages", _ => new Reply { ListPackages = PackageJob.Installed() });
            table.ChangeJob(
                Key.ChangePackages,
                "packages",
                request => new PackageJob(services, request.ChangePackages!),
                saved => new PackageJob(services, saved)
            );
        }
    }
}
