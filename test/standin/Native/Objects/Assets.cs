using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    /// <summary>Loads the objects of imported assets, when they are first asked for.</summary>
    public static class Assets
    {
        internal const long PrefabHandleId = 100100000;

        static readonly Dictionary<string, ObjectFile> loaded = new Dictionary<string, ObjectFile>();
        static readonly HashSet<string> loading = new HashSet<string>();

        internal static NativeObject? Resolve(Ref reference) =>
            reference.Guid == "" ? NativeObject.Find(reference.Id) : Load(reference.Guid)?.Find(reference.FileId);

        internal static Ref ReferenceTo(ObjectFile file, long fileId) =>
            new Ref(
                fileId,
                file.Guid,
                file.Guid.StartsWith("0000000000000000") ? 0
                    : IsNativeFormat(file.Path) ? 2
                    : 3
            );

        internal static bool IsNativeFormat(string path) =>
            Path.GetExtension(path) is ".asset" or ".mat" or ".anim" or ".controller" or ".physicMaterial";

        /// <summary>Null for a prefab that is missing, is a model, or contains itself.</summary>
        internal static ObjectFile? LoadPrefab(string guid) =>
            loading.Contains(guid) || !AssetIndex.PathOf(guid).EndsWith(".prefab") ? null : Load(guid);

        internal static IEnumerable<ObjectFile> Loaded => loaded.Values;

        internal static void Add(ObjectFile file) => loaded[file.Guid] = file;

        public static bool IsLoaded(string path) => loaded.ContainsKey(AssetIndex.GuidOf(path));

        static ObjectFile? Load(string guid)
        {
            if (loaded.TryGetValue(guid, out var file))
                return file;
            var path = AssetIndex.PathOf(guid);
            if (path == "")
                return null;
            loaded[guid] = file = new ObjectFile(FileKind.Asset, path, guid);
            Read(file);
            return file;
        }

        static void Read(ObjectFile file)
        {
            loading.Add(file.Guid);
            file.Dirty = file.Path.EndsWith(".mat") && Quirks.On("materials-dirty-themselves");
            try
            {
                FileLoader.Load(file, Import(file));
            }
            catch (Exception error) when (error is FormatException || error is IOException)
            {
                ConsoleStore.Add(LogMode.ImportError, $"Unable to parse file {file.Path}: [{error.Message}]");
                FileLoader.Unload(file);
            }
            finally
            {
                loading.Remove(file.Guid);
            }
        }

        static List<Document> Import(ObjectFile file)
        {
            static Document Named(long fileId, int classId, string type, string name) =>
                new Document
                {
                    FileId = fileId,
                    ClassId = classId,
                    Type = type,
                    Data = Map.Empty.With("m_Name", new Scalar(name)),
                };

            var builtIn = Templates
                .BuiltIn.Where(each => each.Guid == file.Guid)
                .Select(each => Named(each.FileId, each.ClassId, each.Type, each.Name))
                .ToList();
            if (builtIn.Count > 0)
                return builtIn;
            if (IsNativeFormat(file.Path) || file.Path.EndsWith(".prefab"))
                return YamlReader.ReadDocuments(File.ReadAllText(Packages.PhysicalPath(file.Path)));
            var (classId, type) = Path.GetExtension(file.Path) switch
            {
                ".cs" => (115, "MonoScript"),
                ".unity" => (1032, "SceneAsset"),
                ".txt" or ".json" or ".md" or ".xml" or ".asmdef" => (49, "TextAsset"),
                ".png" or ".jpg" or ".tga" or ".psd" => (28, "Texture2D"),
                ".shader" => (48, "Shader"),
                _ => (1029, "DefaultAsset"),
            };
            return new List<Document>
            {
                Named(
                    classId * 100000L,
                    classId,
                    type,
                    type == "Shader" ? Shaders.NameAt(file.Path) : Path.GetFileNameWithoutExtension(file.Path)
                ),
            };
        }

        /// <summary>Reads changed assets again, and all that is built from a changed prefab.</summary>
        internal static void Reimport(ICollection<string> guids)
        {
            var changed = new HashSet<string>(guids.Where(loaded.ContainsKey));
            bool UsesChanged(ObjectFile file) =>
                file.Objects.Values.Any(item =>
                    item.Instance != null
                    && (changed.Contains(item.Instance.SourceGuid) || guids.Contains(item.Instance.SourceGuid))
                );
            while (
                loaded.Values.FirstOrDefault(file => !changed.Contains(file.Guid) && UsesChanged(file))
                    is ObjectFile user
            )
                changed.Add(user.Guid);
            var scenes = Scenes.WithStage.Where(UsesChanged).ToDictionary(scene => scene, FileSaver.Documents);
            Canvases.RecordDriven(
                scenes
                    .Keys.SelectMany(scene => scene.Objects.Values)
                    .Where(item => changed.Contains(item.Instance?.SourceGuid ?? ""))
            );
            var pending = new HashSet<string>(changed);
            void Update(string guid)
            {
                if (!pending.Remove(guid))
                    return;
                var file = loaded[guid];
                foreach (
                    var instance in file.Objects.Values.Select(item => item.Instance).OfType<PrefabInstance>().ToList()
                )
                    Update(instance.SourceGuid);
                file.Path = AssetIndex.PathOf(guid);
                if (file.Path != "")
                    Read(file);
                else if (loaded.Remove(guid))
                    FileLoader.Unload(file);
            }
            foreach (var guid in changed)
                Update(guid);
            foreach (var scene in scenes)
                FileLoader.Load(scene.Key, scene.Value);
        }

        /// <summary>The main object first.</summary>
        public static int[] ObjectsAt(string path)
        {
            var builtIn = Templates
                .BuiltIn.Select(each => each.Guid)
                .FirstOrDefault(guid => AssetIndex.PathOf(guid) == path);
            var file = Load(builtIn ?? AssetIndex.GuidOf(path));
            if (file == null)
                return Array.Empty<int>();
            var main = file.Roots.FirstOrDefault();
            return file
                .Objects.Values.Where(item => item.Alive)
                .OrderBy(item => item != main && item.FileId != item.ClassId * 100000L)
                .Select(item => item.Id)
                .ToArray();
        }

        public static int IdOf(Ref reference) => Resolve(reference)?.Id ?? 0;

        public static string PathOf(int id) =>
            NativeObject.Find(id)?.File is { Kind: FileKind.Asset } file ? file.Path : "";

        public static Ref PlaceOf(int id) =>
            NativeObject.Find(id) is { File: { Kind: FileKind.Asset } file } item
                ? ReferenceTo(file, item.FileId)
                : Ref.Null;

        public static Map Settings(string name) =>
            ObjectsAt($"ProjectSettings/{name}.asset").Select(id => NativeObject.Get(id).Data).FirstOrDefault()
            ?? Map.Empty;
    }
}
