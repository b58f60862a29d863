using System;
using System.Collections.Generic;

namespace Standin
{
    enum FileKind
    {
        Asset,
        Scene,
        PrefabStage,
    }

    /// <summary>The objects of one loaded asset, scene or prefab stage.</summary>
    sealed class ObjectFile
    {
        static readonly Random random = new Random();
        static int lastHandle;

        public readonly int Handle = ++lastHandle;
        public readonly FileKind Kind;
        public string Path;
        public string Guid;
        public bool Dirty;

        /// <summary>How often it has been marked dirty.</summary>
        public int DirtyCount;

        /// <summary>False for a scene that was closed but stays in the Hierarchy window.</summary>
        public bool Loaded = true;

        /// <summary>A hash of the file as it was last read or written.</summary>
        public string DiskHash = "";

        public readonly List<NativeObject> Roots = new List<NativeObject>();
        public readonly Dictionary<long, NativeObject> Objects = new Dictionary<long, NativeObject>();

        /// <summary>From the fileID of each stripped document to that of the instance's object which it stands for.</summary>
        public readonly Dictionary<long, long> Aliases = new Dictionary<long, long>();

        public ObjectFile(FileKind kind, string path, string guid)
        {
            Kind = kind;
            Path = path;
            Guid = guid;
        }

        public NativeObject? Find(long fileId) =>
            Objects.TryGetValue(Aliases.TryGetValue(fileId, out var real) ? real : fileId, out var found) && found.Alive
                ? found
                : null;

        /// <summary>The object with this fileID. It is not alive until something defines it.</summary>
        public NativeObject Reserve(long fileId, bool fromFile = true)
        {
            if (Aliases.TryGetValue(fileId, out var real))
                fileId = real;
            if (!Objects.TryGetValue(fileId, out var found))
                Objects[fileId] = found = new NativeObject(fromFile)
                {
                    File = this,
                    FileId = fileId,
                    Saved = fromFile,
                };
            return found;
        }

        public long NewFileId()
        {
            while (true)
            {
                long fileId = random.Next(1000, int.MaxValue);
                if (Kind != FileKind.Scene)
                    fileId = fileId << 31 | (uint)random.Next();
                if (!Objects.ContainsKey(fileId) && !Aliases.ContainsKey(fileId))
                    return fileId;
            }
        }

        public void Adopt(NativeObject item, long fileId)
        {
            item.File?.Objects.Remove(item.FileId);
            item.File = this;
            item.FileId = fileId;
            item.Saved = false;
            Objects[fileId] = item;
        }
    }
}
