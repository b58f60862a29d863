#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor.PackageManager;

namespace Sceneward.Commands
{
    /// <summary>An Editor in the background may not notice that the server, as in a revert, has written the manifest.</summary>
    internal sealed class ManifestWatch : ICommandHook
    {
        public void Enter(Work work, bool isFirst) { }

        public void Leave(Work work, Reply? reply)
        {
            if (
                reply?.FinishWrites?.Problem == ""
                && work.Request.FinishWrites!.Paths.Contains("Packages/manifest.json")
            )
                Client.Resolve();
        }
    }
}
