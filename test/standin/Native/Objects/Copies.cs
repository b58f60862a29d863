using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Standin
{
    /// <summary>Copies of objects, in which whole prefab instances stay instances.</summary>
    public static class Copies
    {
        /// <summary>From each original to its copy. The caller attaches the copy of <paramref name="top"/>.</summary>
        internal static Dictionary<NativeObject, NativeObject> Make(NativeObject top, ObjectFile into)
        {
            ScriptDomain.Call(nameof(IScripting.StoreFields), 0);
            var originals = top.Tree();
            var copies = originals.ToDictionary(item => item, _ => new NativeObject(false));
            var instances = originals
                .Where(item => item.Instance?.Root == item)
                .ToDictionary(
                    root => root.Instance!,
                    root => new PrefabInstance(into.NewFileId(), root.Instance!.SourceGuid, copies[root])
                );
            Node Mapped(Node data) =>
                data.MapReferences(to =>
                    NativeObject.Find(to.Id) is NativeObject target && copies.TryGetValue(target, out var own)
                        ? new Ref(own.Id)
                        : to
                );
            foreach (var item in originals)
            {
                var copy = copies[item];
                (copy.ClassId, copy.Type, copy.ScriptClass, copy.Data) = (
                    item.ClassId,
                    item.Type,
                    item.ScriptClass,
                    (Map)Mapped(item.Data)
                );
                if (item != top)
                    (copy.Owner, copy.Parent) = (
                        item.Owner == null ? null : copies[item.Owner],
                        item.Parent == null ? null : copies[item.Parent]
                    );
                copy.Components.AddRange(item.Components.Select(component => copies[component]));
                copy.Children.AddRange(item.Children.Select(child => copies[child]));
                copy.Alive = true;
                if (
                    item.Instance != null
                    && item.Source != null
                    && instances.TryGetValue(item.Instance, out var instance)
                )
                    instance.Join(copy, item.Source, into);
                else
                    into.Adopt(copy, into.NewFileId());
            }
            foreach (var pair in instances)
                pair.Value.Overrides = pair
                    .Key.Overrides.Select(change => new Override
                    {
                        Target = change.Target,
                        Path = change.Path,
                        Value = Mapped(change.Value),
                    })
                    .ToArray();
            return copies;
        }

        /// <summary>As Edit > Duplicate: the copy comes last among its siblings, with a number in its name.</summary>
        public static int Duplicate(int id)
        {
            var original = NativeObject.Get(id);
            var copy = Make(original, original.File!)[original];
            var stem = Regex.Replace(original.Name, @" \(\d+\)$", "");
            var name = Enumerable
                .Range(1, int.MaxValue)
                .Select(number => $"{stem} ({number})")
                .First(each => !original.Siblings!.Exists(sibling => sibling.Name == each));
            copy.Set("m_Name", new Scalar(name));
            copy.Attach(original.Parent);
            copy.Instance?.RecordOverrides(copy);
            UndoStack.Added(copy.Id, "Duplicate");
            return copy.Id;
        }
    }
}
