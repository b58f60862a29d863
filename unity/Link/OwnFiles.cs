#nullable enable
using System;
using System.IO;
using System.Text;
using System.Threading;

namespace Sceneward.Link
{
    /// <summary>Writes the files in our own folders, Library/Sceneward and UserSettings/Sceneward.</summary>
    internal static class OwnFiles
    {
        const int Attempts = 10;
        const int PauseMilliseconds = 10;

        public static string CacheFolder(string projectRoot) => Path.Combine(projectRoot, "Library", "Sceneward");

        /// <summary>Creates the folder, with a .gitignore that ignores all of it.</summary>
        public static void Prepare(string folder)
        {
            var ignore = Path.Combine(folder, ".gitignore");
            // A full disk leaves the file empty.
            if (new FileInfo(ignore) is { Exists: true, Length: > 0 })
                return;
            Directory.CreateDirectory(folder);
            File.WriteAllText(ignore, "*\n");
        }

        /// <summary>Replaces the file in one step. It is owner-only before any text is in it.</summary>
        public static void Replace(string folder, string name, string text)
        {
            Prepare(folder);
            var draft = Path.Combine(folder, "." + name);
            var bytes = Encoding.UTF8.GetBytes(text);
            Retry(() =>
            {
                Platform.CreateOwnerOnly(draft);
                using (var stream = new FileStream(draft, FileMode.Open, FileAccess.Write))
                    stream.Write(bytes, 0, bytes.Length);
                Platform.MoveOver(draft, Path.Combine(folder, name));
            });
        }

        public static void Delete(string folder, string name) => Retry(() => File.Delete(Path.Combine(folder, name)));

        public static bool IsFileError(Exception error) => error is IOException || error is UnauthorizedAccessException;

        // On Windows a reader or a virus scanner holds a file for a moment.
        static void Retry(Action action)
        {
            for (var attempt = 1; ; attempt++)
            {
                try
                {
                    action();
                    return;
                }
                catch (Exception error) when (IsFileError(error) && attempt < Attempts)
                {
                    Thread.Sleep(PauseMilliseconds);
                }
            }
        }
    }
}
