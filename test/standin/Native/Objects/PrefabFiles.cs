using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    /// <summary>Preview scenes, and the making, loading and saving of prefabs.</summary>
    public static class PrefabFiles
    {
        internal static readonly List<ObjectFile> Previews = new List<ObjectFile>();

        public static int NewPreview()
        {
            Previews.Add(new ObjectFile(FileKind.PrefabStage, "", ""));
            return Previews.Last().Handle;
        }

        public static void ClosePreview(int handle)
        {
            var scene = Scenes.Get(handle);
            Previews.Remove(scene);
            FileLoader.Unload(scene);
        }

        /// <summary>Its objects have no GlobalObjectId.</summary>
        public static int LoadContents(string path)
        {
            if (!path.EndsWith(".prefab") || AssetIndex.GuidOf(path) == "")
                throw new ArgumentException($"No prefab at {path}");
            var scene = Scenes.Get(NewPreview());
            scene.Path = path;
            FileLoader.Load(scene, YamlReader.ReadDocuments(File.ReadAllText(Packages.PhysicalPath(path))));
            return scene.Roots[0].Id;
        }

        public static bool Save(int id, string path) => SaveCopies(NativeObject.Get(id), path) != null;

        public static bool SaveAndConnect(int id, string path)
        {
            var root = NativeObject.Get(id);
            if (SaveCopies(root, path) is not { } fileIds)
                return false;
            UndoStack.RecordHierarchy(id, "Connect to Prefab");
            var instance = new PrefabInstance(root.File!.NewFileId(), AssetIndex.GuidOf(path), root);
            var parts = root.Tree();
            foreach (var part in parts)
                instance.Join(part, instance.SourceFile!.Find(fileIds[part])!, root.File);
            parts.ForEach(instance.RecordOverrides);
            return true;
        }

        // The fileID that each object has in the prefab, or null if it was not saved.
        static Dictionary<NativeObject, long>? SaveCopies(NativeObject root, string path)
        {
            if (root.Instance != null && root.Instance.Root != root)
                throw new ArgumentException("A part of an instance can't be saved as a prefab.");
            if (!Directory.Exists(Path.GetDirectoryName(Packages.PhysicalPath(path))))
                throw new ArgumentException($"The folder of {path} does not exist.");
            var file = root.File!;
            if (file == Scenes.Stage && file.Path == path)
                return Scenes.Save(file.Handle, path) ? new Dictionary<NativeObject, long>() : null;
            if (file.Path == path)
                return Write(file) ? new Dictionary<NativeObject, long>() : null;
            var made = new ObjectFile(FileKind.PrefabStage, path, "");
            var copies = Copies.Make(root, made);
            copies[root].Set("m_Name", new Scalar(Path.GetFileNameWithoutExtension(path)));
            copies[root].Attach(null);
            copies[root].Instance?.RecordOverrides(copies[root]);
            var fileIds = copies.ToDictionary(pair => pair.Key, pair => pair.Value.FileId);
            var isWritten = Write(made);
            FileLoader.Unload(made);
            return isWritten ? fileIds : null;
        }

        internal static bool Write(ObjectFile file)
        {
            if (!AssetWriting.Announce(file.Path))
                return false;
            File.WriteAllText(Packages.PhysicalPath(file.Path), YamlWriter.Write(FileSaver.Documents(file)));
            AssetIndex.Written(file.Path);
            return true;
        }

        /// <summary>Instances that were nested in the prefab, or that it was a variant of, stay instances.</summary>
        public static void UnpackOutermost(int id)
        {
            var root = NativeObject.Get(id);
            var (outer, file) = (root.Instance!, root.File!);
            UndoStack.RecordHierarchy(id, "Unpack Prefab instance");
            var parts = root.Tree().FindAll(part => part.Instance == outer);
            var inner = parts
                .Where(part => part.Source != null && part.Source.Instance?.Root == part.Source)
                .ToDictionary(
                    part => part.Source!.Instance!,
                    part => new PrefabInstance(file.NewFileId(), part.Source!.Instance!.SourceGuid, part)
                );
            foreach (var part in parts)
            {
                if (part.Source is { Instance: { } nested, Source: { } source })
                {
                    inner[nested].Join(part, source, file);
                    continue;
                }
                (part.Instance, part.Source) = (null, null);
                file.Adopt(part, file.NewFileId());
            }
            foreach (var part in parts)
                part.Instance?.RecordOverrides(part);
        }
    }
}
