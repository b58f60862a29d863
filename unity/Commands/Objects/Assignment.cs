#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Values that have been checked and wait to be applied to an object, or to a GameObject's components.</summary>
    internal sealed class Assignment
    {
        const int MaxShown = 120;

        readonly Dictionary<Object, (SerializedObject Pending, PropertyWriter Writer)> holders = new();
        readonly List<(string Key, Value Given, Object Holder, string Path)> written = new();
        readonly Func<GameObject, string> pathOf;

        /// <param name="place">Null for an asset.</param>
        public Assignment(Object target, ValueMap values, Place? place, SceneLookup? lookup)
        {
            pathOf = place == null ? one => one.name : new Func<GameObject, string>(place.PathOf);
            foreach (var entry in PropertyWriter.InOrder(values))
            {
                var holder = target is GameObject owner ? HolderOf(owner, entry.Key) : target;
                if (!holders.TryGetValue(holder, out var open))
                {
                    var pending = new SerializedObject(holder);
                    holders[holder] = open = (pending, new PropertyWriter(pending, lookup));
                }
                written.Add((entry.Key, entry.Value, holder, open.Writer.Write(entry.Key, entry.Value)));
            }
        }

        public List<string> Fields => holders.Values.SelectMany(open => open.Writer.Fields).ToList();

        public bool Renames(Object? target) => written.Exists(one => one.Holder == target && one.Path == "m_Name");

        /// <summary>"key: old → new", for each. Call it before Apply.</summary>
        public IEnumerable<string> Describe()
        {
            var json = new PropertyJson(pathOf);
            string Show(SerializedProperty? property, Value given)
            {
                var text = property == null ? "nothing" : PropertyJson.Show(json.Read(property, given));
                return text.Length > MaxShown ? Link.Text.Cut(text, MaxShown) + "…" : text;
            }
            foreach (var (key, given, holder, path) in written)
            {
                using var current = new SerializedObject(holder);
                var (before, after) = (current.FindProperty(path), holders[holder].Pending.FindProperty(path));
                yield return $"{key}: {Show(before, given)} → {Show(after, given)}";
            }
        }

        /// <param name="log">Null for an asset, whose change is in its file and not in Undo.</param>
        public void Apply(InverseLog? log)
        {
            foreach (var holder in holders)
            {
                var (pending, writer) = holder.Value;
                if (log == null)
                    pending.ApplyModifiedPropertiesWithoutUndo();
                else
                    log.Write(holder.Key, writer.Fields, () => pending.ApplyModifiedProperties());
                pending.Dispose();
            }
        }

        /// <summary>What the objects hold now, which OnValidate or Unity may have made other than what was given.</summary>
        public ValueMap ReadBack()
        {
            var (json, values) = (new PropertyJson(pathOf), new ValueMap());
            foreach (var (key, given, holder, path) in written.Where(one => one.Holder != null))
            {
                using var current = new SerializedObject(holder);
                values.Entries[key] = current.FindProperty(path) is { } found ? json.Read(found, given) : new Value();
            }
            return values;
        }

        /// <summary>The GameObject itself if it has the field, and else its one component that does.</summary>
        public static Object HolderOf(GameObject owner, string key)
        {
            var name = PropertyNames.Steps(key)[0];
            var all = References.WithComponents(owner);
            var having = all.FindAll(one =>
            {
                using var serialized = new SerializedObject(one);
                return PropertyNames.FindTop(serialized, name) != null;
            });
            if (having.Count == 0)
                throw PropertyNames.NotFound(
                    $"{owner.name}, with its components,",
                    name,
                    all.AsEnumerable().Reverse().SelectMany(one => PropertyNames.Top(new SerializedObject(one)))
                );
            if (having.Count > 1 && having[0] != owner)
                throw new CommandException(
                    Codes.Ambiguous,
                    $"{having.Count} components of {owner.name} have \"{name}\". Name the component.",
                    having.Select(one => References.Which(one, all))
                );
            return having[0];
        }
    }
}
