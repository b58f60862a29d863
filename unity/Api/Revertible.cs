#nullable enable
using System;
using System.IO;
using Sceneward.Commands;
using Sceneward.Link;
using UnityEditor;

namespace Sceneward
{
    /// <summary>Lets a snippet or a custom tool write files in a way that revert can take back. Main thread only.</summary>
    public static class Revertible
    {
        /// <summary>
        /// Marks an asset dirty and saves it alone. Use it in place of AssetDatabase.SaveAssetIfDirty, which writes
        /// before Sceneward can keep the old file.
        /// </summary>
        /// <exception cref="IOException">The file can't be written.</exception>
        public static void SaveAsset(UnityEngine.Object asset)
        {
            var path = asset == null ? "" : AssetDatabase.GetAssetPath(asset);
            if (string.IsNullOrEmpty(path) || !UnsavedAssets.CanBeSaved(path))
                throw new ArgumentException("Only an asset in one of Unity's own formats can be saved.", nameof(asset));
            WillWrite(path);
            EditorUtility.SetDirty(asset!);
            UndoBatch.StopRecording();
            if (!UnsavedAssets.Save(path, () => AssetDatabase.SaveAssetIfDirty(asset!)))
                throw new IOException($"Unity did not save {path}. Its console may say why.");
        }

        /// <summary>
        /// Keeps a file and its .meta as they are now, and makes its missing folders. Call it just before you write, make
        /// or delete the file yourself.
        /// </summary>
        /// <param name="path">From the project's root, such as Assets/Levels/One.json.</param>
        /// <exception cref="IOException">The file is read-only, or no copy of it can be kept.</exception>
        public static void WillWrite(string path)
        {
            if (
                string.IsNullOrEmpty(path)
                || Path.IsPathRooted(path)
                || Array.IndexOf(path.Split('/', '\\'), "..") >= 0
            )
                throw new ArgumentException($"\"{path}\" is no path from the project's root.", nameof(path));
            try
            {
                FileRecorder.WillWrite(path.Replace('\\', '/'));
            }
            catch (CommandException refusal)
            {
                throw new IOException(refusal.Reply.Failure!.Message);
            }
        }
    }
}
