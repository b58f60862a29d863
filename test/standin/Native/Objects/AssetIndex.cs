using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    /// <summary>The files that the Editor knows of. It learns of a change only at a refresh.</summary>
    public static class AssetIndex
    {
        sealed class Entry
        {
            public string Path = "";
            public string Guid = "";
            public string Stamp = "";
            public string[] Labels = { };

            /// <summary>For code, which is compiled again only when its content differs.</summary>
            public string CodeHash = "";
        }

        static Dictionary<string, Entry> byPath = new Dictionary<string, Entry>();
        static Dictionary<string, string> pathByGuid = new Dictionary<string, string>();
        static string code = "";

        internal static int Importing;

        public static bool IsUpdating() => Importing > 0;

        public static string GuidOf(string path) => byPath.TryGetValue(path, out var entry) ? entry.Guid : "";

        public static string PathOf(string guid) =>
            guid == Templates.DefaultResources ? "Library/unity default resources"
            : guid == Templates.ExtraResources ? "Resources/unity_builtin_extra"
            : pathByGuid.TryGetValue(guid, out var path) ? path
            : "";

        public static string[] Paths() => byPath.Keys.OrderBy(path => path, StringComparer.Ordinal).ToArray();

        public static string[] Labels(string path) =>
            byPath.TryGetValue(path, out var entry) ? entry.Labels : Array.Empty<string>();

        public static void Refresh()
        {
            Importing++;
            try
            {
                var codeChanged = Scan();
                if (codeChanged)
                    Pipeline.CodeChanged();
                else if (Quirks.On("refresh-always-compiles"))
                    Pipeline.Request(false);
            }
            finally
            {
                Importing--;
            }
        }

        /// <summary>Tells whether scripts, assembly definitions or packages have changed.</summary>
        internal static bool Scan()
        {
            Packages.Resolve();
            var before = byPath;
            byPath = new Dictionary<string, Entry>();
            pathByGuid = new Dictionary<string, string>();
            var paths = new List<string>();
            foreach (
                var root in Packages
                    .OnDisk.Keys.Select(name => $"Packages/{name}")
                    .Prepend("Assets")
                    .Append("ProjectSettings")
            )
                List(root, paths);
            // Known files first, so that it is the copy that loses a duplicated GUID.
            foreach (var path in paths.OrderBy(path => !before.ContainsKey(path)))
            {
                var entry =
                    before.TryGetValue(path, out var known) && known.Stamp == Stamp(path) ? known : Import(path);
                if (entry == null)
                    continue;
                byPath[path] = entry;
                pathByGuid[entry.Guid] = path;
            }
            var changed = new HashSet<Entry>(before.Values);
            changed.SymmetricExceptWith(byPath.Values);
            if (before.Count > 0 && changed.Count > 0)
                Imported(changed);
            return NoteCode();
        }

        static bool NoteCode()
        {
            var codeBefore = code;
            code = Hash.Of(
                string.Concat(
                    Paths().Where(path => byPath[path].CodeHash != "").Select(path => path + byPath[path].CodeHash)
                ) + string.Concat(Packages.Versions)
            );
            return code != codeBefore;
        }

        static void List(string folder, List<string> paths)
        {
            var directory = new DirectoryInfo(Packages.PhysicalPath(folder));
            if (!directory.Exists)
                return;
            foreach (var item in directory.GetFileSystemInfos())
            {
                if (item.Name.StartsWith(".") || item.Name.EndsWith("~") || item.Extension is ".meta" or ".tmp")
                    continue;
                paths.Add($"{folder}/{item.Name}");
                if (item is DirectoryInfo && !item.Attributes.HasFlag(FileAttributes.ReparsePoint))
                    List($"{folder}/{item.Name}", paths);
            }
        }

        static string Stamp(string path)
        {
            static string Of(FileInfo file) => file.Exists ? $"{file.Length}@{file.LastWriteTimeUtc.Ticks};" : ";";
            var physical = Packages.PhysicalPath(path);
            return Of(new FileInfo(physical)) + Of(new FileInfo(physical + ".meta"));
        }

        static Entry? Import(string path)
        {
            var physical = Packages.PhysicalPath(path);
            var entry = new Entry { Path = path };
            try
            {
                if (path.StartsWith("ProjectSettings/"))
                    entry.Guid = Hash.Of(path);
                else
                    ReadMeta(entry, physical);
                entry.Stamp = Stamp(path);
                if (Path.GetExtension(path) is ".cs" or ".asmdef" or ".rsp" && File.Exists(physical))
                    entry.CodeHash = Hash.OfFile(physical);
                return entry;
            }
            catch (Exception error) when (error is IOException || error is FormatException)
            {
                ConsoleStore.Add(LogMode.ImportError, $"Could not import {path}: {error.Message}");
                return null;
            }
        }

        static void ReadMeta(Entry entry, string physical)
        {
            var metaPath = physical + ".meta";
            var meta = File.Exists(metaPath) ? YamlReader.ReadMap(File.ReadAllText(metaPath)) : Map.Empty;
            entry.Guid = meta.TextAt("guid");
            entry.Labels = meta.ItemsAt("labels").Select(label => label.Text).ToArray();
            if (entry.Guid != "" && !pathByGuid.ContainsKey(entry.Guid))
                return;
            entry.Guid = Guid.NewGuid().ToString("N");
            // A package outside the project is the repository's own, which no test may change.
            if (
                !Path.GetFullPath(physical)
                    .StartsWith(Options.Project + Path.DirectorySeparatorChar, StringComparison.Ordinal)
            )
                return;
            var importer =
                Directory.Exists(physical) ? "folderAsset: yes\nDefaultImporter"
                : physical.EndsWith(".cs") ? "MonoImporter"
                : physical.EndsWith(".prefab") ? "PrefabImporter"
                : Assets.IsNativeFormat(physical) ? "NativeFormatImporter"
                : "DefaultImporter";
            File.WriteAllText(
                metaPath,
                $"fileFormatVersion: 2\nguid: {entry.Guid}\n{importer}:\n  externalObjects: {{}}\n  userData: \n  assetBundleName: \n  assetBundleVariant: \n"
            );
        }

        /// <summary>Imports one file that the Editor itself has written, and notices no other change.</summary>
        internal static void Written(string path)
        {
            if (byPath.TryGetValue(path, out var old))
                pathByGuid.Remove(old.Guid);
            if (Import(path) is not Entry entry)
                return;
            byPath[path] = entry;
            pathByGuid[entry.Guid] = path;
            Imported(new[] { entry });
        }

        internal static void Deleted(string path)
        {
            var gone = byPath.Values.Where(entry => $"{entry.Path}/".StartsWith($"{path}/")).ToList();
            foreach (var entry in gone)
            {
                byPath.Remove(entry.Path);
                pathByGuid.Remove(entry.Guid);
            }
            Imported(gone);
        }

        /// <summary>Imports one path if it has changed, and notices no other change.</summary>
        public static void ImportOne(string path, bool force)
        {
            var physical = Packages.PhysicalPath(path);
            if (!File.Exists(physical) && !Directory.Exists(physical))
                ConsoleStore.Add(LogMode.Error, $"'{path}' does not exist");
            else if (force || !byPath.TryGetValue(path, out var known) || known.Stamp != Stamp(path))
                Written(path);
            if (NoteCode())
                Pipeline.CodeChanged();
        }

        static void Imported(ICollection<Entry> changed)
        {
            Assets.Reimport(new HashSet<string>(changed.Select(entry => entry.Guid)));
            var paths = changed.Select(entry => entry.Path).Distinct().ToArray();
            Scenes.NoticeImports(paths);
            ScriptDomain.Raise(
                "imported",
                paths.Where(byPath.ContainsKey).ToArray(),
                paths.Where(path => !byPath.ContainsKey(path)).ToArray()
            );
            MainLoop.Announce("projectChanged");
        }
    }
}
