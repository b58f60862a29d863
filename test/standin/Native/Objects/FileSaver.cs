using System;
using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>Turns a file's objects back into documents.</summary>
    sealed class FileSaver
    {
        readonly ObjectFile file;
        readonly Dictionary<long, Document> documents = new Dictionary<long, Document>();
        readonly Dictionary<long, long> strippedIds = new Dictionary<long, long>();

        FileSaver(ObjectFile file) => this.file = file;

        public static List<Document> Documents(ObjectFile file)
        {
            ScriptDomain.Call(nameof(IScripting.StoreFields), 0);
            return new FileSaver(file).Collect();
        }

        List<Document> Collect()
        {
            foreach (var alias in file.Aliases)
                strippedIds[alias.Value] = alias.Key;
            foreach (var item in file.Objects.Values.Where(item => item.Alive).ToList())
            {
                if (item.Instance == null)
                    Add(item.ClassId, item.FileId, item.Type, Canvases.WithoutDriven(item, item.Serialized()));
                else if (item.Instance.Root == item)
                    Add(1001, item.Instance.FileId, "PrefabInstance", Describe(item.Instance));
            }
            if (file.Kind == FileKind.Scene)
            {
                var roots = file.Roots.Select(root => Local(root.Instance?.FileId ?? root.Transform.FileId));
                Add(
                    1660057539,
                    long.MaxValue,
                    "SceneRoots",
                    Map.Empty.With("m_ObjectHideFlags", new Scalar(0)).With("m_Roots", new Seq(roots))
                );
            }
            return documents.Values.OrderBy(document => document.FileId).ToList();
        }

        static Ref Local(long fileId) => new Ref(fileId, "", 0);

        static Ref InSource(PrefabInstance instance, long fileId) => new Ref(fileId, instance.SourceGuid, 3);

        void Add(int classId, long fileId, string type, Map data) =>
            documents[fileId] = new Document
            {
                ClassId = classId,
                FileId = fileId,
                Type = type,
                Data = (Map)data.MapReferences(Persist),
            };

        Ref Persist(Ref reference)
        {
            if (reference.Id == 0)
                return reference;
            var target = NativeObject.Find(reference.Id);
            if (target?.File == null)
                return Ref.Null;
            if (target.File != file)
                return target.File.Kind == FileKind.Asset ? Assets.ReferenceTo(target.File, target.FileId) : Ref.Null;
            if (target.Instance == null)
                return Local(target.FileId);
            var fileId = strippedIds.TryGetValue(target.FileId, out var known) ? known : target.FileId;
            var data = Map
                .Empty.With(
                    "m_CorrespondingSourceObject",
                    InSource(
                        target.Instance,
                        target.Source?.FileId ?? PrefabInstance.Combine(target.Instance.FileId, target.FileId)
                    )
                )
                .With("m_PrefabInstance", Local(target.Instance.FileId))
                .With("m_PrefabAsset", Ref.Null);
            if (target.IsScript)
                data = data.With("m_Script", Persist(target.Data.RefAt("m_Script")));
            documents[fileId] = new Document
            {
                ClassId = target.ClassId,
                FileId = fileId,
                Type = target.Type,
                Stripped = true,
                Data = data,
            };
            return Local(fileId);
        }

        static Map Describe(PrefabInstance instance)
        {
            var overrides = instance.Overrides.Select(change =>
                Map.Empty.With("target", InSource(instance, change.Target))
                    .With("propertyPath", new Scalar(change.Path))
                    .With("value", new Scalar(change.Value.Text))
                    .With("objectReference", change.Value as Ref ?? Ref.Null)
            );
            var parts = instance.Root.Tree().Where(part => part.Instance == instance && part.IsGameObject).ToList();
            Seq Removed(Func<NativeObject, List<NativeObject>> members) =>
                new Seq(
                    parts
                        .Select(part => part.Source)
                        .OfType<NativeObject>()
                        .SelectMany(members)
                        .Where(source => instance.Part(source.FileId) == null)
                        .Select(source => InSource(instance, source.FileId))
                );
            Seq Added(Func<NativeObject, List<NativeObject>> members) =>
                new Seq(
                    parts.SelectMany(part =>
                        members(part)
                            .Where(member => member.Instance != instance)
                            .Select(member => Addition(instance, part, member, members(part)))
                    )
                );
            var changes = Map
                .Empty.With("serializedVersion", new Scalar(3))
                .With("m_TransformParent", new Ref(instance.Root.Parent?.Transform.Id ?? 0))
                .With("m_Modifications", new Seq(overrides))
                .With("m_RemovedComponents", Removed(part => part.Components))
                .With("m_RemovedGameObjects", Removed(part => part.Children))
                .With("m_AddedGameObjects", Added(part => part.Children))
                .With("m_AddedComponents", Added(part => part.Components));
            return Map
                .Empty.With("m_ObjectHideFlags", new Scalar(0))
                .With("serializedVersion", new Scalar(2))
                .With("m_Modification", changes)
                .With("m_SourcePrefab", InSource(instance, Assets.PrefabHandleId));
        }

        static Map Addition(PrefabInstance instance, NativeObject part, NativeObject member, List<NativeObject> members)
        {
            var index = members.IndexOf(member);
            var atEnd = members.FindIndex(index, other => other.Instance == instance) < 0;
            var target = member.IsGameObject ? part.Transform : part;
            return Map
                .Empty.With("targetCorrespondingSourceObject", InSource(instance, target.Source?.FileId ?? 0))
                .With("insertIndex", new Scalar(atEnd ? -1 : index))
                .With("addedObject", new Ref(member.IsGameObject ? member.Transform.Id : member.Id));
        }
    }
}
