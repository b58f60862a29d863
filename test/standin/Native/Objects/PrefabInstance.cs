using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    sealed class Override
    {
        /// <summary>A fileID in the source prefab.</summary>
        public long Target;
        public string Path = "";
        public Node Value = Scalar.Empty;
    }

    /// <summary>A copy of a prefab's objects, and how it differs from them.</summary>
    sealed class PrefabInstance
    {
        public long FileId;
        public readonly string SourceGuid;
        public readonly ObjectFile? SourceFile;
        public readonly NativeObject Root;

        /// <summary>Replaced, never changed, so that Undo can keep the old one.</summary>
        public Override[] Overrides = { };

        public static long Combine(long instance, long source) => (instance ^ source) & long.MaxValue;

        /// <summary>Copies the source's objects into <paramref name="file"/>. The caller attaches the root.</summary>
        public PrefabInstance(ObjectFile file, long fileId, string sourceGuid, bool fromFile)
        {
            FileId = fileId;
            SourceGuid = sourceGuid;
            SourceFile = Assets.LoadPrefab(sourceGuid);
            var sourceRoot = SourceFile?.Roots.FirstOrDefault();
            if (sourceRoot == null)
            {
                Root = Templates.Fill(file.Reserve(Combine(fileId, 1)), "GameObject");
                Root.Set("m_Name", new Scalar("Missing Prefab"));
                var transform = Templates.Fill(file.Reserve(Combine(fileId, 2)), "Transform");
                transform.Owner = Root;
                Root.Components.Add(transform);
                Root.Instance = transform.Instance = this;
                return;
            }
            var sources = sourceRoot.Tree();
            var copies = sources.ToDictionary(
                source => source.Id,
                source => file.Reserve(Combine(fileId, source.FileId), fromFile)
            );
            foreach (var source in sources)
            {
                var copy = copies[source.Id];
                copy.ClassId = source.ClassId;
                copy.Type = source.Type;
                copy.Data = (Map)
                    source.Data.MapReferences(to => copies.TryGetValue(to.Id, out var own) ? new Ref(own.Id) : to);
                copy.Instance = this;
                copy.Source = source;
                copy.Owner = source.Owner == null ? null : copies[source.Owner.Id];
                copy.Parent = source.Parent == null ? null : copies[source.Parent.Id];
                copy.Components.AddRange(source.Components.Select(component => copies[component.Id]));
                copy.Children.AddRange(source.Children.Select(child => copies[child.Id]));
                copy.Alive = true;
            }
            Root = copies[sourceRoot.Id];
        }

        /// <summary>For objects that exist already. Each of them then joins it.</summary>
        public PrefabInstance(long fileId, string sourceGuid, NativeObject root) =>
            (FileId, SourceGuid, SourceFile, Root) = (fileId, sourceGuid, Assets.LoadPrefab(sourceGuid), root);

        public void Join(NativeObject part, NativeObject source, ObjectFile file)
        {
            (part.Instance, part.Source) = (this, source);
            file.Adopt(part, Combine(FileId, source.FileId));
        }

        /// <summary>The copy of the source's object with this fileID, unless the instance has removed it.</summary>
        public NativeObject? Part(long sourceFileId) =>
            SourceFile?.Find(sourceFileId) is NativeObject source
                ? Root.File?.Find(Combine(FileId, source.FileId))
                : null;

        public void ApplyOverrides()
        {
            foreach (
                var change in Overrides.OrderBy(change =>
                    change.Path.EndsWith(".Array.size") ? change.Path.Length : int.MaxValue
                )
            )
            {
                var target = SourceFile == null && change.Path == "m_Name" ? Root : Part(change.Target);
                if (target == null || (NativeObject.IsLink(change.Path) && change.Path != "m_RootOrder"))
                    continue;
                // A file spells a null reference and an empty text alike.
                var isNull = change.Value is Scalar && PropertyPath.Get(target.Data, change.Path) is Ref;
                target.Data = PropertyPath.Set(target.Data, change.Path, isNull ? Ref.Null : change.Value);
            }
        }

        /// <summary>Records where <paramref name="part"/> differs from its source. An override stays one when it is equal again.</summary>
        public void RecordOverrides(NativeObject part)
        {
            if (part.Source is not NativeObject source)
                return;
            var known = new HashSet<string>(
                Overrides.Where(change => change.Target == source.FileId).Select(change => change.Path)
            );
            var changes = PropertyPath
                .Leaves(part.Data)
                .Where(leaf => !NativeObject.IsLink(leaf.Path))
                .Where(leaf =>
                    known.Contains(leaf.Path)
                    || IsDefaultOverride(part, leaf.Path)
                    || Differs(leaf.Value, PropertyPath.Get(source.Data, leaf.Path))
                )
                .Select(leaf => new Override
                {
                    Target = source.FileId,
                    Path = leaf.Path,
                    Value = leaf.Value,
                });
            Overrides = Overrides.Where(change => change.Target != source.FileId).Concat(changes).ToArray();
        }

        /// <summary>The root's name and place are overrides from the start.</summary>
        public bool IsDefaultOverride(NativeObject part, string path) =>
            part == Root
                ? path == "m_Name"
                : part == Root.Transform
                    && path.Split('.')[0] is var field
                    && (
                        field is "m_LocalPosition" or "m_LocalRotation" or "m_LocalEulerAnglesHint"
                        || RectTransforms.Layout[field] != null
                    );

        bool Differs(Node value, Node? original)
        {
            if (value is not Ref reference)
                return value.Text != original?.Text;
            var target = Assets.Resolve(reference);
            return (target?.Instance == this ? target.Source : target) != Assets.Resolve(original as Ref ?? Ref.Null);
        }
    }
}
