using System;
using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>The hierarchy. A component's id stands for its GameObject.</summary>
    public static class GameObjects
    {
        static NativeObject Get(int id) => NativeObject.Get(id).GameObject;

        public static int Create(string name) => CreateIn(Scenes.Active, name).Id;

        /// <summary>It is in no scene.</summary>
        public static int CreateHidden(string name)
        {
            var gameObject = Templates.Fill(new NativeObject(false), "GameObject");
            gameObject.Set("m_Name", new Scalar(name));
            AddComponent(gameObject.Id, "Transform");
            return gameObject.Id;
        }

        internal static NativeObject CreateIn(ObjectFile scene, string name, params string[] components)
        {
            var gameObject = Templates.Fill(new NativeObject(false), "GameObject");
            gameObject.Set("m_Name", new Scalar(name));
            scene.Adopt(gameObject, scene.NewFileId());
            gameObject.Attach(null);
            foreach (var type in components.Prepend("Transform"))
                AddComponent(gameObject.Id, type);
            return gameObject;
        }

        public static int CreatePrimitive(string shape)
        {
            var mesh = Templates
                .BuiltIn.Where(each => each.Name == shape)
                .Select(each => new Ref(each.FileId, each.Guid, 0))
                .FirstOrDefault()
                ?? throw new ArgumentException($"No primitive {shape}");
            var collider = shape switch
            {
                "Cube" => "BoxCollider",
                "Sphere" => "SphereCollider",
                "Plane" or "Quad" => "MeshCollider",
                _ => "CapsuleCollider",
            };
            var primitive = CreateIn(Scenes.Active, shape, "MeshFilter", "MeshRenderer", collider);
            foreach (var component in primitive.Components.Where(component => component.Data["m_Mesh"] != null))
                component.Set("m_Mesh", mesh);
            primitive
                .Components[2]
                .Set("m_Materials", new Seq(new Node[] { new Ref(10303, Templates.ExtraResources, 0) }));
            return primitive.Id;
        }

        public static string PathOf(int id) => Get(id).Path;

        public static int AddComponent(int id, string type) =>
            AttachComponent(id, Templates.Fill(new NativeObject(false), type).Id);

        public static int AttachComponent(int id, int componentId)
        {
            var (gameObject, component) = (Get(id), NativeObject.Get(componentId));
            gameObject.File?.Adopt(component, gameObject.File.NewFileId());
            component.Owner = gameObject;
            gameObject.Components.Add(component);
            return componentId;
        }

        public static int Owner(int id) => NativeObject.Get(id).Owner?.Id ?? 0;

        public static int TransformOf(int id) => Get(id).Transform.Id;

        public static int[] Components(int id) => Get(id).Components.Select(component => component.Id).ToArray();

        public static int Parent(int id) => Get(id).Parent?.Transform.Id ?? 0;

        public static int ChildCount(int id) => Get(id).Children.Count;

        public static int Child(int id, int index) => Get(id).Children.ElementAtOrDefault(index)?.Transform.Id ?? 0;

        public static int SiblingIndex(int id) => Get(id).Siblings?.LastIndexOf(Get(id)) ?? 0;

        public static bool ActiveInHierarchy(int id) => Get(id).ActiveInHierarchy && SceneOf(id) != 0;

        public static int SceneOf(int id) => Get(id).File is { Kind: not FileKind.Asset } file ? file.Handle : 0;

        internal static IEnumerable<NativeObject> In(IEnumerable<ObjectFile> scenes) =>
            scenes.SelectMany(scene => scene.Roots).SelectMany(root => root.Tree()).Where(item => item.IsGameObject);

        public static int[] InOpenScenes() => In(Scenes.Open).Select(item => item.Id).ToArray();

        public static void SetSiblingIndex(int id, int index) => Move(Get(id), Get(id).Parent, null, index);

        public static void SetParent(int id, int parentId)
        {
            var (child, parent) = (Get(id), parentId == 0 ? null : Get(parentId));
            if (child.Parent == parent)
                return;
            if (child.File?.Kind == FileKind.Asset || parent?.File?.Kind == FileKind.Asset)
                ConsoleStore.Add(LogMode.Error, "A transform in a Prefab Asset can't be reparented or given children.");
            else if (child.Instance != null && child.Instance.Root != child && !PlayMode.IsPlaying())
                ConsoleStore.Add(LogMode.Error, "A transform inside a Prefab instance can't be reparented.");
            else if (parent == null || !child.Tree().Contains(parent))
                Move(child, parent, null, -1);
        }

        public static void MoveToScene(int id, int handle)
        {
            if (Get(id).Parent != null)
                throw new ArgumentException("Gameobject is not a root in a scene");
            Move(Get(id), null, Scenes.Get(handle), -1);
        }

        internal static void Move(NativeObject child, NativeObject? parent, ObjectFile? scene, int index)
        {
            child.Detach();
            scene = parent?.File ?? scene ?? child.File;
            if (scene != null && scene != child.File)
            {
                var tree = child.Tree();
                foreach (var item in tree.Where(item => item.Instance?.Root == item))
                    if (item.Instance != null)
                        item.Instance.FileId = scene.NewFileId();
                foreach (var item in tree)
                    scene.Adopt(
                        item,
                        item.Instance != null && item.Source != null
                            ? PrefabInstance.Combine(item.Instance.FileId, item.Source.FileId)
                            : scene.NewFileId()
                    );
            }
            child.Attach(parent, index);
        }
    }
}
