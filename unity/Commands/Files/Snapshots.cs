#nullable enable
using System;
using System.IO;
using System.Security.Cryptography;
using System.Text;
using Sceneward.Link;

namespace Sceneward.Commands
{
    /// <summary>Writes snapshots, effects and recovery copies, which src/project/snapshots reads and prunes.</summary>
    internal static class Snapshots
    {
        /// <summary>Relative to the project's root, which is Unity's working folder.</summary>
        public const string Folder = "UserSettings/Sceneward";

        /// <summary>The file's SHA-256, or null if there is no such file.</summary>
        public static string? HashOf(string file)
        {
            if (!File.Exists(file))
                return null;
            using var stream = File.OpenRead(file);
            using var hash = SHA256.Create();
            return Text.Hex(hash.ComputeHash(stream));
        }

        /// <summary>Copies the file into the store, durably, and returns its name there.</summary>
        public static string? Keep(string file)
        {
            if (HashOf(file) is not { } hash)
                return null;
            var kept = PathOf(hash);
            // A damaged snapshot is taken again. A new modification time keeps a server from pruning a sound one.
            if (HashOf(kept) == hash)
                File.SetLastWriteTimeUtc(kept, DateTime.UtcNow);
            else
                CopyOver(file, Prepare(kept));
            return hash;
        }

        public static string PathOf(string hash) => $"{Folder}/snapshots/{hash}";

        public static void CopyOver(string source, string target)
        {
            var draft = Path.Combine(Path.GetDirectoryName(target)!, $".{Guid.NewGuid():N}.tmp");
            using (var from = File.OpenRead(source))
            using (var to = File.Create(draft))
            {
                from.CopyTo(to);
                to.Flush(flushToDisk: true);
            }
            Platform.MoveOver(draft, target);
        }

        public static void Append(string name, string lines)
        {
            var path = Prepare($"{Folder}/effects/{SafeName(name)}");
            using var file = new FileStream(path, FileMode.Append, FileAccess.Write, FileShare.ReadWrite);
            var bytes = Encoding.UTF8.GetBytes(lines + "\n");
            file.Write(bytes, 0, bytes.Length);
            file.Flush(flushToDisk: true);
        }

        public static string OperationOf(string changeId) => SafeName(changeId.Split('.')[0]);

        /// <summary>A new file's path in an operation's recovery folder. No earlier copy is replaced.</summary>
        public static string RecoveryPath(string operation, string path)
        {
            var free = $"{Folder}/recovery/{SafeName(operation)}";
            var names = path.Split('/');
            for (var index = 0; index < names.Length; index++)
                free = FreePlace($"{free}/{names[index]}", isFolder: index < names.Length - 1);
            return Prepare(free);
        }

        // One path can have been both a file and a folder, so a folder's name may need a number too.
        static string FreePlace(string wanted, bool isFolder)
        {
            var free = wanted;
            for (var number = 2; File.Exists(free) || (!isFolder && Directory.Exists(free)); number++)
                free = Path.ChangeExtension(wanted, number + Path.GetExtension(wanted));
            return free;
        }

        public static string SafeName(string name) =>
            string.Concat(
                Array.ConvertAll(name.ToCharArray(), c => char.IsLetterOrDigit(c) || c is '.' or '-' ? c : '_')
            );

        static string Prepare(string file)
        {
            OwnFiles.Prepare(Folder);
            Directory.CreateDirectory(Path.GetDirectoryName(file)!);
            return file;
        }
    }
}
