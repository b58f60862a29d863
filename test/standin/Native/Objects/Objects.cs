using System;
using System.Linq;

namespace Standin
{
    /// <summary>The native side of UnityEngine.Object. Every id is an instance id.</summary>
    public static class Objects
    {
        /// <summary>Empty for an object that doesn't exist.</summary>
        public static string TypeOf(int id) => NativeObject.Find(id) is NativeObject item ? item.Type : "";

        public static string Name(int id) => NativeObject.Get(id).Name;

        public static void SetName(int id, string name) =>
            NativeObject.Get(id).GameObject.Set("m_Name", new Scalar(name));

        public static Node Field(int id, string key) => NativeObject.Get(id).Data[key] ?? Scalar.Empty;

        public static void SetField(int id, string key, Node value) => NativeObject.Get(id).Set(key, value);

        public static Map Serialized(int id)
        {
            var item = NativeObject.Get(id);
            if (item.IsScript)
                ScriptDomain.Call(nameof(IScripting.StoreFields), id);
            var data = item.Serialized();
            return Prefabs.Source(id) is var source and not 0
                ? data.With("m_CorrespondingSourceObject", new Ref(source))
                : data;
        }

        public static Map StoredFields(int id) => NativeObject.Get(id).Data;

        /// <summary>Replaces a script's own fields, which follow those of every MonoBehaviour.</summary>
        public static void StoreFields(int id, Map fields)
        {
            var item = NativeObject.Get(id);
            var common = Array.IndexOf(item.Data.Keys, "m_EditorClassIdentifier") + 1;
            if (common == 0)
                common = Array.IndexOf(item.Data.Keys, "m_Name") + 1;
            item.Data = new Map(
                item.Data.Keys.Take(common).Concat(fields.Keys.Select(string.Intern)).ToArray(),
                item.Data.Values.Take(common).Concat(fields.Values).ToArray()
            );
        }

        /// <summary>The full name of its class where that is known, and else the name of its script's file.</summary>
        public static string ScriptClass(int id)
        {
            var item = NativeObject.Get(id);
            return item.ScriptClass != "" ? item.ScriptClass : Assets.Resolve(item.Data.RefAt("m_Script"))?.Name ?? "";
        }

        public static int CreateScript(string fullName, string name)
        {
            var item = Templates.Fill(new NativeObject(false), "MonoBehaviour");
            item.ScriptClass = fullName;
            // A file of Sceneward's own may have the name of another package's script, as Text.cs does.
            var path = AssetIndex
                .Paths()
                .Where(each => each.EndsWith($"/{name}.cs"))
                .OrderBy(each => Packages.Holding(each)?.Name == Packages.Sceneward)
                .FirstOrDefault();
            if (path != null)
                item.Set("m_Script", new Ref(11500000, AssetIndex.GuidOf(path), 3));
            return item.Id;
        }

        public static int[] All() => NativeObject.All.Select(item => item.Id).ToArray();

        public static int[] ScriptsInMemory() =>
            NativeObject.All.Where(item => item.IsScript && item.File == null).Select(item => item.Id).ToArray();

        public static int[] RunningScripts() =>
            NativeObject
                .All.Where(item =>
                    item.IsScript
                    && item.File?.Kind == FileKind.Scene
                    && item.Owner?.ActiveInHierarchy == true
                    && item.Data.TextAt("m_Enabled") != "0"
                )
                .Select(item => item.Id)
                .ToArray();

        public static void SetDirty(int id) => Scenes.TouchWithoutUndo(NativeObject.Get(id));

        public static int DirtyCount(int id) => IsDirty(id) ? NativeObject.Get(id).File!.DirtyCount : 0;

        public static void ClearDirty(int id)
        {
            if (NativeObject.Get(id).File is { Kind: FileKind.Asset } file)
                file.Dirty = false;
        }

        public static bool IsDirty(int id) => NativeObject.Find(id)?.File?.Dirty == true;

        public static void Destroy(int id) => Remove(NativeObject.Get(id));

        /// <summary>Returns what brings the object back.</summary>
        internal static Action Remove(NativeObject item)
        {
            if (item.IsRectTransform)
                return RectTransforms.Remove(item);
            var list = item.Owner?.Components ?? item.Siblings;
            var index = list?.LastIndexOf(item) ?? -1;
            if (index >= 0)
                list?.RemoveAt(index);
            if (item.File != null)
                MainLoop.Announce("hierarchyChanged");
            var tree = item.Tree();
            foreach (var part in tree)
            {
                if (part.IsScript)
                    ScriptDomain.Call(nameof(IScripting.StoreFields), part.Id);
                part.Alive = false;
                part.File?.Objects.Remove(part.FileId);
            }
            ScriptDomain.Call(nameof(IScripting.Destroyed), tree.Select(part => part.Id).ToArray());
            return () =>
            {
                if (index >= 0)
                    list?.Insert(Math.Min(index, list.Count), item);
                foreach (var part in tree)
                {
                    part.Alive = true;
                    if (part.File != null)
                        part.File.Objects[part.FileId] = part;
                }
            };
        }
    }
}
