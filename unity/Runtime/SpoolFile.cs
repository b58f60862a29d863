#nullable enable
#if UNITY_EDITOR
using System;
using System.Globalization;
using System.IO;
using System.Text.RegularExpressions;
using UnityEngine;

namespace Sceneward
{
    /// <summary>
    /// One file in UserSettings/Sceneward/spool. Only this domain writes to it, so writers need no lock between them.
    /// </summary>
    internal sealed class SpoolFile
    {
        const int StampDigits = 19;
        const long SmallestFileBytes = 4096;
        static readonly string Writer = Guid.NewGuid().ToString("N");
        static long newestStamp;

        readonly string path;
        DateTime writtenAt = DateTime.UtcNow;

        SpoolFile(string path) => this.path = path;

        public long Length { get; private set; }

        public bool Exists => File.Exists(path);

        /// <summary>A server removes a file that has been left alone for long, so we never return to one.</summary>
        public bool IsRecent => (DateTime.UtcNow - writtenAt).Duration() < TimeSpan.FromMinutes(1);

        /// <summary>Returns the total size of all writers' files.</summary>
        public static long Measure()
        {
            long total = 0;
            foreach (var file in new DirectoryInfo(PrepareFolder()).EnumerateFiles())
            {
                if (file.Name.IndexOf('-') != StampDigits)
                    continue;
                // This makes new files sort last even when the clock has been set back.
                if (long.TryParse(file.Name.Substring(0, StampDigits), out var stamp))
                    newestStamp = Math.Max(newestStamp, stamp);
                total += Math.Max(LengthOf(file), SmallestFileBytes);
            }
            return total;
        }

        public static SpoolFile Create(string extension)
        {
            newestStamp = Math.Max(newestStamp + 1, DateTime.UtcNow.Ticks);
            var stamp = newestStamp.ToString("D" + StampDigits, CultureInfo.InvariantCulture);
            var path = Path.Combine(PrepareFolder(), stamp + "-" + Writer + extension);
            Open(path, FileMode.CreateNew).Dispose();
            return new SpoolFile(path);
        }

        /// <summary>False if the file is gone or the disk refuses. Part of the bytes may then have been written.</summary>
        public bool TryWrite(long position, byte[] bytes)
        {
            try
            {
                // Opened each time: there is then nothing to flush or close at a reload or a crash.
                using (var stream = Open(path, FileMode.Open))
                {
                    stream.Position = position;
                    stream.Write(bytes, 0, bytes.Length);
                }
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                return false;
            }
            Length = position + bytes.Length;
            writtenAt = DateTime.UtcNow;
            return true;
        }

        static FileStream Open(string path, FileMode mode) =>
            new FileStream(path, mode, FileAccess.Write, FileShare.ReadWrite | FileShare.Delete, bufferSize: 1);

        static long LengthOf(FileInfo file)
        {
            try
            {
                return file.Length;
            }
            catch (IOException)
            {
                // A server has just taken it.
                return 0;
            }
        }

        static string PrepareFolder()
        {
            // dataPath is thread-safe. A Multiplayer Play Mode clone lies in Library/VP of the project that it logs to.
            var root = Regex.Replace(Application.dataPath, @"([\\/]Library[\\/]VP[\\/][^\\/]+)?[\\/]Assets$", "");
            var own = Path.Combine(root, "UserSettings", "Sceneward");
            var folder = Directory.CreateDirectory(Path.Combine(own, "spool")).FullName;
            var ignore = Path.Combine(own, ".gitignore");
            if (!File.Exists(ignore))
                File.WriteAllText(ignore, "*\n");
            return folder;
        }
    }
}
#endif
