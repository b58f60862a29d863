using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    public sealed class SceneFacts : Message
    {
        public bool Valid;
        public bool Loaded;
        public bool Dirty;
        public string Path = "";
        public string Guid = "";
        public int RootCount;
    }

    /// <summary>The open scenes, and the prefab in Prefab Mode.</summary>
    public static class Scenes
    {
        internal static readonly List<ObjectFile> Open = new List<ObjectFile>();
        static ObjectFile? active;

        internal static ObjectFile? Stage { get; private set; }
        internal static ObjectFile Active => active ?? throw new InvalidOperationException("No scene is open yet.");
        internal static IEnumerable<ObjectFile> WithStage => Stage == null ? Open : Open.Append(Stage);

        internal static ObjectFile Get(int handle) =>
            WithStage.Concat(PrefabFiles.Previews).FirstOrDefault(scene => scene.Handle == handle)
            ?? throw new ArgumentException("The scene is invalid.");

        public static int[] Handles() => Open.Select(scene => scene.Handle).ToArray();

        public static int ActiveHandle() => active?.Handle ?? 0;

        public static int StageHandle() => Stage?.Handle ?? 0;

        public static int[] Roots(int handle) => Get(handle).Roots.Select(root => root.Id).ToArray();

        public static SceneFacts Facts(int handle) =>
            WithStage.Concat(PrefabFiles.Previews).FirstOrDefault(each => each.Handle == handle) is ObjectFile scene
                ? new SceneFacts
                {
                    Valid = true,
                    Loaded = scene.Loaded,
                    Dirty = scene.Dirty,
                    Path = scene.Path,
                    Guid = scene.Guid,
                    RootCount = scene.Roots.Count,
                }
                : new SceneFacts();

        public static bool SetActive(int handle)
        {
            var previous = ActiveHandle();
            if (previous == handle)
                return false;
            active = Get(handle).Loaded
                ? Get(handle)
                : throw new ArgumentException("The scene is not loaded and therefore cannot be set active.");
            ScriptDomain.Raise("activeSceneChanged", previous, handle);
            return true;
        }

        public static void MarkDirty(int handle) => SetDirty(Get(handle));

        public static void ClearStageDirtiness() => Get(StageHandle()).Dirty = false;

        public static int DirtyId(int handle) => Get(handle) is { Dirty: true } scene ? scene.DirtyCount : 0;

        internal static void Touch(ObjectFile? file, NativeObject? item = null)
        {
            if (file != null)
                Changes.Add(file, item);
            SetDirty(file);
        }

        /// <summary>ObjectChangeEvents is documented to tell only of changes that can be undone.</summary>
        internal static void TouchWithoutUndo(NativeObject item)
        {
            if (Quirks.On("set-dirty-publishes"))
                Touch(item.File, item);
            else
                SetDirty(item.File);
        }

        static void SetDirty(ObjectFile? file)
        {
            if (file == null || (PlayMode.IsPlaying() && file.Kind == FileKind.Scene))
                return;
            if (!file.Dirty || file.Kind == FileKind.Asset || !Quirks.On("dirty-id-stands-still"))
                file.DirtyCount++;
            if (file.Dirty)
                return;
            file.Dirty = true;
            if (file.Kind != FileKind.Asset)
                ScriptDomain.Raise("sceneDirtied", file.Handle);
            if (file == Stage)
                ScriptDomain.Raise("prefabStageDirtied");
        }

        internal static void OpenFirst()
        {
            var inBuild = Assets
                .Settings("EditorBuildSettings")
                .ItemsAt("m_Scenes")
                .Select(scene => scene.TextAt("path"));
            var path = inBuild
                .Concat(AssetIndex.Paths())
                .FirstOrDefault(each => each.StartsWith("Assets/") && each.EndsWith(".unity") && File.Exists(each));
            if (path == null)
                New(false, true);
            else
                OpenScene(path, false);
        }

        public static int New(bool additive, bool withDefaults)
        {
            if (PlayMode.IsPlaying())
                throw new InvalidOperationException("This cannot be used during play mode.");
            if (additive && Open.Exists(each => each.Path == ""))
                throw new InvalidOperationException(
                    "Cannot create a new scene additively with an untitled scene unsaved."
                );
            var scene = new ObjectFile(FileKind.Scene, "", "");
            Add(scene, additive);
            SetActive(scene.Handle);
            if (withDefaults)
            {
                var camera = GameObjects.CreateIn(scene, "Main Camera", "Camera", "AudioListener");
                camera.Set("m_TagString", new Scalar("MainCamera"));
                GameObjects.CreateIn(scene, "Directional Light", "Light");
            }
            ScriptDomain.Raise("newSceneCreated", scene.Handle, withDefaults, additive);
            return scene.Handle;
        }

        public static int OpenScene(string path, bool additive)
        {
            if (PlayMode.IsPlaying())
                throw new InvalidOperationException("This cannot be used during play mode.");
            if (!path.EndsWith(".unity") || !File.Exists(Packages.PhysicalPath(path)))
                throw new ArgumentException($"Scene file not found: '{path}'.");
            var listed = additive ? Open.Find(each => each.Path == path) : null;
            if (listed?.Loaded == true)
                return listed.Handle;
            if (AssetIndex.GuidOf(path) == "")
                AssetIndex.Written(path);
            var scene = listed ?? new ObjectFile(FileKind.Scene, path, AssetIndex.GuidOf(path));
            ReadFromDisk(scene);
            if (listed == null)
                Add(scene, additive);
            if (Quirks.On("opening-advances-undo-group"))
                UndoStack.Increment();
            ScriptDomain.Raise("sceneOpened", scene.Handle, additive);
            return scene.Handle;
        }

        /// <summary>Puts a scene in the Hierarchy window without loading it.</summary>
        public static int List(string path)
        {
            if (!Open.Exists(each => each.Path == path))
                Open.Add(new ObjectFile(FileKind.Scene, path, AssetIndex.GuidOf(path)) { Loaded = false });
            return Open.Find(each => each.Path == path).Handle;
        }

        public static void MoveAfter(int handle, int other)
        {
            var scene = Get(handle);
            Open.Remove(scene);
            Open.Insert(Open.IndexOf(Get(other)) + 1, scene);
        }

        static void Add(ObjectFile scene, bool additive)
        {
            if (!additive)
                foreach (var old in WithStage.ToList())
                    Close(old, true);
            Open.Add(scene);
            if (!additive)
                SetActive(scene.Handle);
        }

        public static bool CloseScene(int handle, bool remove)
        {
            if (PlayMode.IsPlaying())
                throw new InvalidOperationException("This cannot be used during play mode.");
            var scene = Get(handle);
            if (Open.Find(each => each.Loaded && each != scene) is not ObjectFile other)
            {
                ConsoleStore.Add(LogMode.ScriptWarning, "Unloading the last loaded scene is not supported.");
                return false;
            }
            if (scene == active)
                SetActive(other.Handle);
            Close(scene, remove);
            return true;
        }

        static void Close(ObjectFile scene, bool remove)
        {
            if (scene == Stage)
            {
                ScriptDomain.Raise("prefabStageClosing");
                Stage = null;
            }
            if (remove)
                Open.Remove(scene);
            scene.Loaded = scene.Dirty = false;
            MainLoop.Announce("hierarchyChanged");
            FileLoader.Unload(scene);
            if (scene.Kind == FileKind.PrefabStage || !Quirks.On("undo-outlives-scene"))
                UndoStack.Drop(scene);
            if (scene.Kind == FileKind.Scene)
                ScriptDomain.Raise("sceneClosed", scene.Handle);
        }

        static void ReadFromDisk(ObjectFile scene)
        {
            var physical = Packages.PhysicalPath(scene.Path);
            scene.DiskHash = Hash.OfFile(physical);
            scene.Dirty = false;
            scene.Loaded = true;
            try
            {
                FileLoader.Load(scene, YamlReader.ReadDocuments(File.ReadAllText(physical)));
            }
            catch (FormatException error)
            {
                ConsoleStore.Add(LogMode.Error, $"Unable to parse file {scene.Path}: [{error.Message}]");
            }
        }

        /// <summary>An empty path leaves Prefab Mode.</summary>
        internal static void OpenStage(string path)
        {
            if (path != "" && (!path.EndsWith(".prefab") || AssetIndex.GuidOf(path) == ""))
                throw new ArgumentException($"No prefab at {path}");
            if (Stage != null)
                Close(Stage, true);
            if (path == "")
                return;
            Stage = new ObjectFile(FileKind.PrefabStage, path, AssetIndex.GuidOf(path));
            ReadFromDisk(Stage);
            ScriptDomain.Raise("prefabStageOpened");
        }

        /// <summary>As a script does it: a stage with unsaved edits is saved, or asks.</summary>
        public static void SwitchStage(string path)
        {
            AutoSaveStage();
            if (Stage?.Dirty == true)
                Modal.Show("Prefab Has Been Modified");
            OpenStage(path);
        }

        internal static void AutoSaveStage()
        {
            if (Stage?.Dirty == true && !Quirks.On("no-prefab-auto-save"))
                Save(Stage.Handle, "");
        }

        public static bool Save(int handle, string path) => Write(handle, path, false);

        public static bool SaveCopy(int handle, string path) => Write(handle, path, true);

        static bool Write(int handle, string path, bool asCopy)
        {
            var scene = Get(handle);
            if (PlayMode.IsPlaying() && scene.Kind == FileKind.Scene)
                throw new InvalidOperationException("This cannot be used during play mode.");
            if (path == "")
                path = scene.Path;
            if (path == "")
            {
                Modal.Show("Save Scene");
                return false;
            }
            if (scene != Stage)
                ScriptDomain.Raise("sceneSaving", handle, path);
            if (!AssetWriting.Announce(path))
                return false;
            if (asCopy)
            {
                File.WriteAllText(Packages.PhysicalPath(path), YamlWriter.Write(FileSaver.Documents(scene)));
                if (path.StartsWith("Assets/"))
                    AssetIndex.Written(path);
                return true;
            }
            var unsaved = scene.Objects.Values.Where(item => item.Alive && !item.Saved).ToList();
            if (Quirks.On("unsaved-ids-change"))
                foreach (var item in unsaved.Where(item => item.Instance == null))
                    scene.Adopt(item, scene.NewFileId());
            var physical = Packages.PhysicalPath(path);
            File.WriteAllText(physical, YamlWriter.Write(FileSaver.Documents(scene)));
            foreach (var item in unsaved)
                item.Saved = true;
            (scene.Path, scene.DiskHash, scene.Dirty) = (path, Hash.OfFile(physical), false);
            AssetIndex.Written(path);
            scene.Guid = AssetIndex.GuidOf(path);
            if (scene != Stage && Quirks.On("opening-advances-undo-group"))
                UndoStack.Increment();
            ScriptDomain.Raise(scene == Stage ? "prefabSaved" : "sceneSaved", handle);
            return true;
        }

        /// <summary>Asks before it reloads an open scene, or a prefab that has unsaved edits.</summary>
        internal static void NoticeImports(string[] paths)
        {
            var changed = WithStage
                .Where(scene =>
                    scene.Loaded
                    && paths.Contains(scene.Path)
                    && Hash.OfFile(Packages.PhysicalPath(scene.Path)) is var hash
                    && hash != ""
                    && hash != scene.DiskHash
                )
                .ToList();
            if (changed.Count == 0)
                return;
            var reload =
                changed.TrueForAll(scene => scene == Stage && !scene.Dirty)
                || Modal.Show("The open scene(s) have been modified externally") != "ignore";
            foreach (var scene in changed)
            {
                scene.DiskHash = Hash.OfFile(Packages.PhysicalPath(scene.Path));
                if (!reload)
                    continue;
                UndoStack.Drop(scene);
                ReadFromDisk(scene);
            }
        }
    }
}
