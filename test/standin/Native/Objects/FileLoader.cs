using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>Builds a file's objects from its documents, in place of those that it had.</summary>
    sealed class FileLoader
    {
        readonly ObjectFile file;
        readonly List<(PrefabInstance Instance, Node Changes)> instances = new List<(PrefabInstance, Node)>();

        FileLoader(ObjectFile file) => this.file = file;

        public static void Load(ObjectFile file, List<Document> documents)
        {
            var before = file.Objects.Values.Where(item => item.Alive).ToList();
            foreach (var item in file.Objects.Values)
            {
                item.Alive = false;
                item.Owner = item.Parent = item.Source = null;
                item.Instance = null;
                item.Components.Clear();
                item.Children.Clear();
            }
            file.Roots.Clear();
            file.Aliases.Clear();
            new FileLoader(file).Build(documents);
            if (before.Count == 0)
                return;
            ScriptDomain.Call(
                nameof(IScripting.Destroyed),
                before.Where(item => !item.Alive).Select(item => item.Id).ToArray()
            );
            ScriptDomain.Call(
                nameof(IScripting.LoadFields),
                before.Where(item => item.Alive && item.IsScript).Select(item => item.Id).ToArray()
            );
        }

        public static void Unload(ObjectFile file) => Load(file, new List<Document>());

        void Build(List<Document> documents)
        {
            foreach (var stripped in documents.Where(document => document.Stripped))
                file.Aliases[stripped.FileId] = PrefabInstance.Combine(
                    stripped.Data.RefAt("m_PrefabInstance").FileId,
                    stripped.Data.RefAt("m_CorrespondingSourceObject").FileId
                );
            var own = new List<NativeObject>();
            foreach (var document in documents.Where(document => !document.Stripped))
            {
                if (document.Type == "PrefabInstance")
                    Instantiate(document);
                else if (document.Type != "SceneRoots")
                    own.Add(Define(document));
            }
            LinkComponents(own);
            var gameObjects = own.Where(item => item.IsGameObject && item.Alive).ToList();
            var parents = gameObjects
                .Select(item => (Child: item, Parent: item.Transform.Data.RefAt("m_Father")))
                .Concat(
                    instances.Select(each =>
                        (Child: each.Instance.Root, Parent: each.Changes.RefAt("m_TransformParent"))
                    )
                );
            foreach (var (child, parent) in parents)
                child.Attach(Assets.Resolve(parent)?.GameObject);
            foreach (var gameObject in gameObjects)
                Order(gameObject.Children, gameObject.Transform.Data.ItemsAt("m_Children").Select(Target));
            foreach (var (_, changes) in instances)
                PlaceAdded(changes);
            var sceneRoots = documents
                .Find(document => document.Type == "SceneRoots")
                ?.Data.ItemsAt("m_Roots")
                .OfType<Ref>();
            var roots = instances.ToDictionary(each => each.Instance.FileId, each => each.Instance.Root);
            Order(
                file.Roots,
                sceneRoots?.Select(to => roots.TryGetValue(to.FileId, out var root) ? root : file.Find(to.FileId))
                    ?? file.Roots.OrderBy(root => root.Transform.Data.FloatAt("m_RootOrder"))
            );
            if (file.Kind != FileKind.Scene && file.Roots.Count > 0)
                file.Roots[0].Set("m_Name", new Scalar(System.IO.Path.GetFileNameWithoutExtension(file.Path)));
        }

        static NativeObject? Target(Node? reference) => Assets.Resolve(reference as Ref ?? Ref.Null);

        Node Localize(Node data) =>
            data.MapReferences(to => to.Guid == "" && to.FileId != 0 ? new Ref(file.Reserve(to.FileId).Id) : to);

        NativeObject Define(Document document)
        {
            var item = file.Reserve(document.FileId);
            item.ClassId = document.ClassId;
            item.Type = document.Type;
            item.Data = (Map)Localize(document.Data);
            item.Alive = true;
            return item;
        }

        void Instantiate(Document document)
        {
            var changes = Localize(document.Data["m_Modification"] ?? Map.Empty);
            var instance = new PrefabInstance(file, document.FileId, document.Data.RefAt("m_SourcePrefab").Guid, true)
            {
                Overrides = changes
                    .ItemsAt("m_Modifications")
                    .Select(change => new Override
                    {
                        Target = change.RefAt("target").FileId,
                        Path = change.TextAt("propertyPath"),
                        Value = change.RefAt("objectReference").IsNull
                            ? new Scalar(change.TextAt("value"))
                            : (Node)change.RefAt("objectReference"),
                    })
                    .ToArray(),
            };
            instance.ApplyOverrides();
            foreach (
                var removed in changes
                    .ItemsAt("m_RemovedComponents")
                    .Concat(changes.ItemsAt("m_RemovedGameObjects"))
                    .OfType<Ref>()
            )
            {
                if (instance.Part(removed.FileId) is not NativeObject part || part == instance.Root)
                    continue;
                part.Owner?.Components.Remove(part);
                part.Parent?.Children.Remove(part);
                foreach (var item in part.Tree())
                    item.Alive = false;
            }
            instances.Add((instance, changes));
        }

        static void LinkComponents(List<NativeObject> own)
        {
            foreach (var component in own)
            {
                component.Owner = Target(component.Data["m_GameObject"]);
                component.Owner?.Components.Add(component);
            }
            foreach (var gameObject in own.Where(item => item.IsGameObject))
            {
                var listed = gameObject
                    .Data.ItemsAt("m_Component")
                    .OfType<Map>()
                    .Select(entry => Target(entry.Values[0]));
                Order(
                    gameObject.Components,
                    listed.Prepend(gameObject.Components.Find(component => component.IsTransform))
                );
                gameObject.Alive = gameObject.Components.Exists(component => component.IsTransform);
            }
        }

        static void PlaceAdded(Node changes)
        {
            foreach (var added in changes.ItemsAt("m_AddedGameObjects").Concat(changes.ItemsAt("m_AddedComponents")))
            {
                var item = Target(added["addedObject"]);
                if (item?.IsTransform == true)
                    item = item.Owner;
                var list = item?.Owner?.Components ?? item?.Parent?.Children;
                if (item == null || list == null)
                    continue;
                list.Remove(item);
                var index = (int)added.FloatAt("insertIndex");
                list.Insert(index < 0 || index > list.Count ? list.Count : index, item);
            }
        }

        /// <summary>Puts the members of <paramref name="list"/> that <paramref name="order"/> names first. A Transform names its GameObject too.</summary>
        static void Order(List<NativeObject> list, IEnumerable<NativeObject?> order)
        {
            if (list.Count < 2)
                return;
            var members = new HashSet<NativeObject>(list);
            var ordered = order
                .OfType<NativeObject>()
                .Select(item => members.Contains(item) ? item : item.GameObject)
                .Concat(list)
                .Where(members.Remove)
                .ToList();
            list.Clear();
            list.AddRange(ordered);
        }
    }
}
