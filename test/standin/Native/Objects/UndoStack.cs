using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;

namespace Standin
{
    /// <summary>The native side of Undo. Each entry holds what takes it back.</summary>
    public static class UndoStack
    {
        enum Rank
        {
            Selection,
            Change,
            Name,
        }

        sealed class Entry
        {
            public int Group;
            public string Name = "";
            public NativeObject? Target;
            public Action? Revert;
            public bool Restores;

            /// <summary>A group has the name of its newest entry of the highest rank.</summary>
            public Rank Rank = Rank.Change;
        }

        static readonly List<Entry> entries = new List<Entry>();
        static readonly Dictionary<NativeObject, (Map Data, Entry Entry)> recording =
            new Dictionary<NativeObject, (Map, Entry)>();
        static int group;
        static bool keepsRecording;
        static FileStream? creations;

        public static int CurrentGroup() => group;

        public static string CurrentName()
        {
            var named = Quirks.On("group-name-of-newest") ? entries.LastOrDefault()?.Group : group;
            return NameOf(entries.Where(entry => entry.Group == named));
        }

        static string NameOf(IEnumerable<Entry> step) => step.OrderBy(entry => entry.Rank).LastOrDefault()?.Name ?? "";

        /// <summary>What the Undo History window lists, the oldest first.</summary>
        public static string[] Steps() => entries.GroupBy(entry => entry.Group).Select(NameOf).ToArray();

        /// <summary>While this holds, a layout records the RectTransforms that it drives (RectTransform.bindings.cs).</summary>
        public static bool HasRecordings() => keepsRecording || recording.Count > 0;

        /// <summary>A name is an entry, also in a group with no other (hatayama/unity-cli-loop #2632).</summary>
        public static void SetName(string name)
        {
            entries.Add(
                new Entry
                {
                    Group = group,
                    Name = name,
                    Rank = Rank.Name,
                }
            );
            keepsRecording = true;
        }

        /// <summary>A person's click on an object, or on nothing.</summary>
        internal static void RecordSelection(NativeObject? selected)
        {
            Increment();
            var name = selected == null ? "Clear Selection" : $"Select {selected.Name} ({selected.Type})";
            entries.Add(
                new Entry
                {
                    Group = group,
                    Name = name,
                    Rank = Rank.Selection,
                }
            );
        }

        public static void Increment()
        {
            Flush();
            group++;
            keepsRecording = false;
        }

        static Entry Make(NativeObject target, string name, Action revert) =>
            new Entry
            {
                Group = group,
                Name = name,
                Target = target,
                Revert = revert,
            };

        static void Push(Entry entry)
        {
            entries.Add(entry);
            keepsRecording |= Quirks.On("records-keep-recording");
            Scenes.Touch(entry.Target?.File, entry.Target);
        }

        static Map CurrentData(NativeObject item)
        {
            if (item.IsScript)
                ScriptDomain.Call(nameof(IScripting.StoreFields), item.Id);
            return item.Data;
        }

        static Entry Snapshot(NativeObject item, string name)
        {
            var (data, overrides) = (CurrentData(item), item.Instance?.Overrides);
            return Make(item, name, () =>
            {
                item.Data = data;
                if (item.Instance != null && overrides != null)
                    item.Instance.Overrides = overrides;
                if (item.IsScript)
                    ScriptDomain.Call(nameof(IScripting.LoadFields), new[] { item.Id });
            });
        }

        public static void Record(int id, string name)
        {
            var item = NativeObject.Get(id);
            if (!recording.ContainsKey(item))
                recording[item] = (CurrentData(item), Snapshot(item, name));
        }

        public static void RecordComplete(int id, string name) => PushProperties(Snapshot(NativeObject.Get(id), name));

        static void PushProperties(Entry entry)
        {
            AnimationPreview.AddCandidate(entry.Revert!);
            Push(entry);
        }

        internal static bool IsSame(Node one, Node other)
        {
            static IEnumerable<(string, string, int)> Flat(Node data) =>
                PropertyPath
                    .Leaves(data)
                    .Select(leaf => (leaf.Path, leaf.Value.Text, leaf.Value is Ref to ? Assets.IdOf(to) : 0));
            return Flat(one).SequenceEqual(Flat(other));
        }

        /// <summary>Runs at the end of each frame too.</summary>
        public static void Flush()
        {
            if (recording.Count == 0)
                return;
            var recorded = recording.ToList();
            recording.Clear();
            foreach (var (item, (before, entry)) in recorded.Select(each => (each.Key, each.Value)))
                if (item.Alive && CurrentData(item) != before && !IsSame(before, item.Data))
                    PushProperties(entry);
        }

        public static void Added(int id, string name)
        {
            var item = NativeObject.Get(id);
            Flush();
            Push(Make(item, name, () => Objects.Remove(item)));
        }

        public static void RecordOrder(int id, string name)
        {
            var parent = NativeObject.Get(id).GameObject;
            var order = parent.Children.ToList();
            Push(
                Make(parent, name, () =>
                    parent.Children.Sort((one, other) => order.IndexOf(one) - order.IndexOf(other))
                )
            );
        }

        /// <summary>Call it before the objects join or leave a prefab instance.</summary>
        public static void RecordHierarchy(int id, string name)
        {
            var root = NativeObject.Get(id);
            var links = root.Tree().ConvertAll(part => (Part: part, part.Instance, part.Source, part.FileId));
            Flush();
            Push(Make(root, name, () =>
                {
                    foreach (var (part, instance, source, fileId) in links)
                    {
                        (part.Instance, part.Source) = (instance, source);
                        part.File?.Adopt(part, fileId);
                    }
                }));
        }

        public static void Created(int id, string name)
        {
            var item = NativeObject.Get(id);
            Added(id, name);
            if (Options.RecordCreations != "")
            {
                creations ??= new FileStream(
                    Options.RecordCreations,
                    FileMode.Append,
                    FileAccess.Write,
                    FileShare.ReadWrite
                );
                var line = Encoding.UTF8.GetBytes(item.Name + "\n");
                creations.Write(line, 0, line.Length);
                creations.Flush();
            }
            if (Options.CreateDelay > 0)
                Thread.Sleep(Options.CreateDelay);
        }

        public static void Destroy(int id)
        {
            var item = NativeObject.Get(id);
            if (item.IsRectTransform && Quirks.On("rect-transform-stays"))
            {
                ConsoleStore.Add(LogMode.Error, $"Can't destroy the Transform component of {item.Name}.");
                return;
            }
            Flush();
            var restore = Objects.Remove(item);
            var entry = Make(item, $"Delete {item.Name}", restore);
            entry.Restores = true;
            Push(entry);
        }

        /// <summary>Call it before the object gets another parent or scene.</summary>
        public static void RecordPlace(int id, string name)
        {
            var item = NativeObject.Get(id).GameObject;
            Flush();
            var (parent, scene, index, transform) = (
                item.Parent,
                item.File,
                GameObjects.SiblingIndex(id),
                item.Transform.Data
            );
            Push(Make(item, name, () =>
                {
                    GameObjects.Move(item, parent?.Alive == true ? parent : null, scene, index);
                    item.Transform.Data = transform;
                }));
        }

        public static void Collapse(int into)
        {
            for (var index = entries.Count - 1; index >= 0 && entries[index].Group > into; index--)
                entries[index].Group = into;
        }

        public static void RevertDownTo(int oldest)
        {
            while (entries.LastOrDefault() is Entry entry && entry.Group >= oldest)
            {
                entries.RemoveAt(entries.Count - 1);
                // An object that is gone has nothing to revert, unless this entry is what destroyed it.
                if (entry.Target?.Alive != entry.Restores)
                    entry.Revert?.Invoke();
                Scenes.Touch(entry.Target?.File, entry.Target);
            }
        }

        /// <summary>The name of the group that was undone, or null when there was none.</summary>
        public static string? PerformUndo()
        {
            Increment();
            if (entries.LastOrDefault() is not Entry last)
                return null;
            var name = Steps().Last();
            RevertDownTo(last.Group);
            ScriptDomain.Raise("undone", name, last.Group);
            return name;
        }

        public static void Clear()
        {
            entries.Clear();
            recording.Clear();
        }

        /// <summary>A group that loses all of its changes loses its name too.</summary>
        internal static void Drop(ObjectFile file)
        {
            var emptied = new HashSet<int>(
                entries.Where(entry => entry.Target?.File == file).Select(entry => entry.Group)
            );
            entries.RemoveAll(entry => entry.Target?.File == file);
            emptied.ExceptWith(entries.Where(entry => entry.Target != null).Select(entry => entry.Group));
            entries.RemoveAll(entry => emptied.Contains(entry.Group));
        }

        internal static void DropFrom(int oldest) => entries.RemoveAll(entry => entry.Group >= oldest);
    }
}
