#nullable enable
using System;
using System.IO;

namespace Sceneward.Link
{
    /// <summary>The user's "Allow Connections" setting, kept in UserSettings/Sceneward/editor.json.</summary>
    internal static class LinkSettings
    {
        const string Name = "editor.json";

        /// <summary>On until it is turned off. A file that can't be understood counts as off.</summary>
        public static bool AllowsConnections(string projectRoot)
        {
            var path = Path.Combine(Folder(projectRoot), Name);
            try
            {
                return !File.Exists(path) || JsonReader.Read(File.ReadAllText(path))("allowConnections") is true;
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                return false;
            }
        }

        public static void SetAllowsConnections(string projectRoot, bool allowed) =>
            OwnFiles.Replace(Folder(projectRoot), Name, new Json().Add("allowConnections", allowed) + "\n");

        public static string Folder(string projectRoot) => Path.Combine(projectRoot, "UserSettings", "Sceneward");
    }
}
