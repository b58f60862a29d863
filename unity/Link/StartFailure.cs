#nullable enable
using System;
using System.IO;

namespace Sceneward.Link
{
    /// <summary>
    /// Library/Sceneward/start-failure.txt, which tells servers why this Editor has no endpoint file. It holds no secret,
    /// so it needs none of the native calls that may be what failed.
    /// </summary>
    internal static class StartFailure
    {
        public static void Write(string projectRoot, string why)
        {
            try
            {
                var folder = OwnFiles.CacheFolder(projectRoot);
                OwnFiles.Prepare(folder);
                File.WriteAllText(Path.Combine(folder, "start-failure.txt"), why);
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                // The Console has the same line.
            }
        }
    }
}
