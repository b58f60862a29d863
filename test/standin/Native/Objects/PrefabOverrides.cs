using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    public sealed class Modification : Message
    {
        public int Target;
        public string Path = "";
        public string Value = "";
        public int Reference;
    }

    /// <summary>Lists, applies and reverts how an instance differs from its source.</summary>
    public static class PrefabOverrides
    {
        static PrefabInstance InstanceOf(int id) =>
            NativeObject.Get(id).Instance
            ?? throw new System.ArgumentException("The object is no part of an instance.");

        static List<NativeObject> Parts(int id) =>
            InstanceOf(id).Root.Tree().FindAll(part => part.Instance == InstanceOf(id));

        static bool Covers(string path, Override change) =>
            path == "" || change.Path == path || change.Path.StartsWith(path + ".");

        static List<Override> Of(NativeObject part, string path) =>
            part.Instance!.Overrides.Where(change =>
                    change.Target == part.Source?.FileId
                    && Covers(path, change)
                    && !NativeObject.IsLink(change.Path)
                    && !part.Instance.IsDefaultOverride(part, change.Path)
                )
                .ToList();

        public static int[] Changed(int id) =>
            Parts(id).Where(part => Of(part, "").Count > 0).Select(part => part.Id).ToArray();

        public static int[] Added(int id) =>
            Parts(id)
                .SelectMany(part => part.Components.Concat(part.Children))
                .Where(member => member.Instance != InstanceOf(id))
                .Select(member => member.Id)
                .ToArray();

        /// <summary>In pairs: the instance's GameObject, and the source's object that it lacks.</summary>
        public static int[] Removed(int id) =>
            Parts(id)
                .Where(part => part.Source != null)
                .SelectMany(part =>
                    part.Source!.Components.Concat(part.Source.Children)
                        .Where(source => part.Instance!.Part(source.FileId) == null)
                        .SelectMany(source => new[] { part.Id, source.Id })
                )
                .ToArray();

        public static object[] Modifications(int id) =>
            InstanceOf(id)
                .Overrides.Select(change =>
                    (object)
                        new Modification
                        {
                            Target = InstanceOf(id).SourceFile?.Find(change.Target)?.Id ?? 0,
                            Path = change.Path,
                            Value = change.Value.Text,
                            Reference = change.Value is Ref to ? Assets.IdOf(to) : 0,
                        }
                )
                .ToArray();

        public static void SetModifications(int id, object[] modifications)
        {
            var instance = InstanceOf(id);
            instance.Overrides = modifications
                .Cast<Modification>()
                .Where(one => one.Target != 0)
                .Select(one => new Override
                {
                    Target = NativeObject.Get(one.Target).FileId,
                    Path = one.Path,
                    Value = one.Reference != 0 ? new Ref(one.Reference) : (Node)new Scalar(one.Value),
                })
                .ToArray();
            ScriptDomain.Call(nameof(IScripting.StoreFields), 0);
            instance.ApplyOverrides();
            Reload(Parts(id));
        }

        /// <param name="paths">The property's, and then those of the managed objects in it.</param>
        public static void RevertProperty(int id, string[] paths)
        {
            var part = NativeObject.Get(id);
            var instance = InstanceOf(id);
            UndoStack.RecordComplete(id, "Revert Prefab property");
            var reverted = paths.SelectMany(path => Of(part, path)).ToList();
            instance.Overrides = instance.Overrides.Except(reverted).ToArray();
            var source = ToInstance(part.Source!.Data, instance);
            foreach (var path in reverted.Select(change => change.Path).Append(paths[0]))
                if (PropertyPath.Get(source, path) is Node original)
                    part.Data = PropertyPath.Set(part.Data, path, original);
            part.Data = ManagedRegistry.Merge(part.Data, source);
            Reload(new[] { part });
        }

        public static void RevertRemoved(int holderId, int sourceId)
        {
            var (holder, source, instance) = (
                NativeObject.Get(holderId),
                NativeObject.Get(sourceId),
                InstanceOf(holderId)
            );
            var copies = Copies.Make(source, holder.File!);
            foreach (var pair in copies)
                instance.Join(pair.Value, pair.Key, holder.File!);
            foreach (var copy in copies.Values)
                copy.Data = (Map)ToInstance(copy.Data, instance);
            Put(copies[source], holder, (source.Owner?.Components ?? source.Siblings!).IndexOf(source));
            instance.ApplyOverrides();
            UndoStack.Added(copies[source].Id, "Revert Prefab removal");
        }

        public static void ApplyProperty(int id, string[] paths) =>
            Applying(id, () => System.Array.ForEach(paths, path => MoveToSource(NativeObject.Get(id), path)));

        public static void ApplyAdded(int id)
        {
            var added = NativeObject.Get(id);
            Applying((added.Owner ?? added.Parent)!.Id, () => AddToSource(added));
        }

        public static void ApplyRemoved(int holderId, int sourceId) =>
            Applying(holderId, () => Objects.Destroy(sourceId));

        public static void ApplyAll(int id) => Applying(id, () =>
            {
                foreach (var source in Removed(id).Where((_, index) => index % 2 == 1))
                    Objects.Destroy(source);
                foreach (var added in Added(id))
                    AddToSource(NativeObject.Get(added));
                foreach (var part in Parts(id))
                    MoveToSource(part, "");
            });

        static void Applying(int id, System.Action change)
        {
            var (file, source) = (NativeObject.Get(id).File, InstanceOf(id).SourceFile!);
            ScriptDomain.Call(nameof(IScripting.StoreFields), 0);
            change();
            Reload(source.Objects.Values.Where(item => item.Alive));
            Scenes.Touch(file);
            PrefabFiles.Write(source);
        }

        static void MoveToSource(NativeObject part, string path)
        {
            var (instance, source) = (part.Instance!, part.Source!);
            foreach (var change in Of(part, path).OrderBy(change => !change.Path.EndsWith(".Array.size")))
            {
                var value = PropertyPath.Get(part.Data, change.Path) ?? change.Value;
                // A reference to the scene has no meaning in the prefab.
                if (
                    value is Ref to
                    && Assets.Resolve(to) is { File: { Kind: not FileKind.Asset } } target
                    && target.Instance != instance
                )
                    continue;
                source.Data = PropertyPath.Set(source.Data, change.Path, ToSource(value, instance));
                instance.Overrides = instance.Overrides.Where(other => other != change).ToArray();
            }
            source.Instance?.RecordOverrides(source);
        }

        static void AddToSource(NativeObject added)
        {
            var holder = (added.Owner ?? added.Parent)!;
            var instance = holder.Instance!;
            var copies = Copies.Make(added, instance.SourceFile!);
            Put(copies[added], holder.Source!, int.MaxValue);
            foreach (var pair in copies)
            {
                pair.Value.Data = (Map)ToSource(pair.Value.Data, instance);
                instance.Join(pair.Key, pair.Value, holder.File!);
            }
            foreach (var part in copies.Keys)
                instance.RecordOverrides(part);
        }

        static void Put(NativeObject member, NativeObject holder, int index)
        {
            if (member.IsGameObject)
            {
                member.Attach(holder, index);
                return;
            }
            member.Owner = holder;
            holder.Components.Insert(System.Math.Min(index, holder.Components.Count), member);
        }

        static Node ToSource(Node data, PrefabInstance instance) =>
            data.MapReferences(to =>
                NativeObject.Find(to.Id) is { Source: { } source } part && part.Instance == instance
                    ? new Ref(source.Id)
                    : to
            );

        static Node ToInstance(Node data, PrefabInstance instance) =>
            data.MapReferences(to =>
                NativeObject.Find(to.Id) is { } source && source.File == instance.SourceFile
                    ? new Ref(instance.Part(source.FileId)?.Id ?? 0)
                    : to
            );

        static void Reload(IEnumerable<NativeObject> items) =>
            ScriptDomain.Call(
                nameof(IScripting.LoadFields),
                items.Where(item => item.IsScript).Select(item => item.Id).ToArray()
            );
    }
}
