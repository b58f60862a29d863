using System;
using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>What a UnityEngine.Object wraps. It keeps its identity when its file is loaded again.</summary>
    sealed class NativeObject
    {
        static readonly Dictionary<int, NativeObject> living = new Dictionary<int, NativeObject>();
        static int lastId;

        public readonly int Id;
        public int ClassId;
        public string Type = "";

        /// <summary>All but the hierarchy and prefab links, which are the fields below.</summary>
        public Map Data = Map.Empty;

        public ObjectFile? File;
        public long FileId;
        public bool Saved;

        /// <summary>The class of a script object that was made in memory, which may have no script asset.</summary>
        public string ScriptClass = "";

        public NativeObject? Owner;
        public NativeObject? Parent;
        public readonly List<NativeObject> Components = new List<NativeObject>();
        public readonly List<NativeObject> Children = new List<NativeObject>();

        /// <summary>For part of a prefab instance: the outermost instance, and the object in that instance's source.</summary>
        public PrefabInstance? Instance;
        public NativeObject? Source;

        /// <summary>As in Unity, objects from files have positive ids and objects made in memory negative ones.</summary>
        public NativeObject(bool fromFile) => Id = (lastId += 2) * (fromFile ? 1 : -1);

        public static IEnumerable<NativeObject> All => living.Values;

        public static NativeObject? Find(int id) => living.TryGetValue(id, out var found) ? found : null;

        public static NativeObject Get(int id) =>
            Find(id)
            ?? throw new DestroyedException("The object has been destroyed but you are still trying to access it.");

        public bool Alive
        {
            get => living.ContainsKey(Id);
            set
            {
                if (value)
                    living[Id] = this;
                else
                    living.Remove(Id);
            }
        }

        public bool IsGameObject => ClassId == 1;
        public bool IsTransform => ClassId == 4 || IsRectTransform;
        public bool IsRectTransform => ClassId == 224;
        public bool IsScript => ClassId == 114;
        public NativeObject GameObject => Owner ?? this;
        public NativeObject Transform => GameObject.Components[0];
        public string Name => GameObject.Data.TextAt("m_Name");
        public string Path => Parent == null ? Name : $"{Parent.Path}/{Name}";
        public bool ActiveInHierarchy => Data.TextAt("m_IsActive") != "0" && Parent?.ActiveInHierarchy != false;
        public List<NativeObject>? Siblings => Parent?.Children ?? File?.Roots;

        /// <summary>This object, its components, and the same for each descendant.</summary>
        public List<NativeObject> Tree(List<NativeObject>? into = null)
        {
            into ??= new List<NativeObject>();
            into.Add(this);
            into.AddRange(Components);
            foreach (var child in Children)
                child.Tree(into);
            return into;
        }

        public void Detach()
        {
            // From the end, where a new object is, so that making thousands stays linear.
            var index = Siblings?.LastIndexOf(this) ?? -1;
            if (index >= 0)
                Siblings?.RemoveAt(index);
            Parent = null;
        }

        public void Attach(NativeObject? parent, int index = -1)
        {
            Parent = parent;
            if (File?.Kind != FileKind.Asset)
                MainLoop.Announce("hierarchyChanged");
            var siblings = Siblings;
            siblings?.Insert(index < 0 ? siblings.Count : Math.Min(index, siblings.Count), this);
        }

        public void Set(string key, Node value) => Data = Data.With(key, value);

        /// <summary>Data with the hierarchy's links filled in, as a file or a SerializedObject shows it.</summary>
        public Map Serialized()
        {
            if (IsGameObject)
                return Data.With(
                    "m_Component",
                    new Seq(Components.Select(component => Map.Empty.With("component", new Ref(component.Id))))
                );
            if (Owner == null)
                return Data;
            var data = Data.With("m_GameObject", new Ref(Owner.Id));
            if (!IsTransform)
                return data;
            return data.With("m_Children", new Seq(Owner.Children.Select(child => new Ref(child.Transform.Id))))
                .With("m_Father", new Ref(Owner.Parent?.Transform.Id ?? 0));
        }

        public static bool IsLink(string path) =>
            path.Split('.')[0] is "m_Component" or "m_GameObject" or "m_Children" or "m_Father" or "m_RootOrder";
    }
}
