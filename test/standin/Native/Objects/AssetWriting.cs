using System;
using System.IO;
using System.Linq;

namespace Standin
{
    /// <summary>Writes the objects of assets to their files.</summary>
    public static class AssetWriting
    {
        static int refreshBans;

        /// <summary>Tells the modification processors. False, with an error logged, if the file can't be written.</summary>
        internal static bool Announce(string path)
        {
            ScriptDomain.Raise("willSave", path);
            return CanWrite(path);
        }

        static bool CanWrite(string path)
        {
            var physical = Packages.PhysicalPath(path);
            if (Directory.Exists(Path.GetDirectoryName(physical)) && !IsReadOnly(physical))
                return true;
            ConsoleStore.Add(LogMode.Error, $"Could not write {path}.");
            return false;
        }

        static bool IsReadOnly(string physical) => File.Exists(physical) && new FileInfo(physical).IsReadOnly;

        /// <summary>As Unity's manual says, this does not call OnWillSaveAssets.</summary>
        public static void SaveIfDirty(string guid) =>
            Save(guid, path =>
                !(path.StartsWith("ProjectSettings/") && Quirks.On("settings-not-saved-alone")) && CanWrite(path)
            );

        static void Save(string guid, Func<string, bool> mayWrite)
        {
            if (Assets.Loaded.FirstOrDefault(file => file.Guid == guid) is not { Dirty: true } file)
                return;
            if (!Assets.IsNativeFormat(file.Path) && !file.Path.EndsWith(".prefab") || !mayWrite(file.Path))
                return;
            File.WriteAllText(Packages.PhysicalPath(file.Path), YamlWriter.Write(FileSaver.Documents(file)));
            file.Dirty = false;
            AssetIndex.Written(file.Path);
        }

        public static void SaveAll()
        {
            foreach (var file in Assets.Loaded.ToList())
                Save(file.Guid, Announce);
            GameFocus.SaveSetting();
        }

        public static void Create(int id, string path)
        {
            var item = NativeObject.Get(id);
            var physical = Packages.PhysicalPath(path);
            if (item.File != null || !Directory.Exists(Path.GetDirectoryName(physical)))
                throw new ArgumentException($"Creating asset at path {path} failed.");
            ScriptDomain.Raise("willCreate", path);
            item.Set("m_Name", new Scalar(Path.GetFileNameWithoutExtension(path)));
            var file = new ObjectFile(FileKind.Asset, path, "");
            file.Adopt(item, item.ClassId * 100000L);
            item.Saved = true;
            File.WriteAllText(physical, YamlWriter.Write(FileSaver.Documents(file)));
            AssetIndex.Written(path);
            file.Guid = AssetIndex.GuidOf(path);
            Assets.Add(file);
        }

        public static bool Delete(string path)
        {
            if (AssetIndex.GuidOf(path) == "")
                return false;
            var physical = Packages.PhysicalPath(path);
            if (Directory.Exists(physical))
                Directory.Delete(physical, true);
            else
                File.Delete(physical);
            File.Delete(physical + ".meta");
            AssetIndex.Deleted(path);
            return true;
        }

        /// <summary>There is no auto-refresh here, but the calls must pair up, as Unity asserts.</summary>
        public static void BanRefresh(int step)
        {
            if (refreshBans + step < 0)
                ConsoleStore.Add(LogMode.Error, "AllowAutoRefresh was called more often than DisallowAutoRefresh.");
            else
                refreshBans += step;
        }

        internal static int RefreshBans => refreshBans;
    }
}
