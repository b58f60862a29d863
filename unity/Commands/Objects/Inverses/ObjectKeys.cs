#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>
    /// Names objects for inverses, which may be applied after a reload, a reopening or a restart. An object's
    /// GlobalObjectId may change until it is saved, and does when it joins a prefab or another scene, so each save notes
    /// the new ones.
    /// </summary>
    internal sealed class ObjectKeys
    {
        const string WatchedKey = "KeyedObjects";
        const string FileName = "saved-ids.txt";
        const int Most = 8192;

        static ObjectKeys? shared;

        readonly string folder;
        readonly Queue<string> order = new();

        // From an instance id to the GlobalObjectId in its key. Empty once its keys disagree.
        readonly Dictionary<string, string> watched = new();

        // Lines of "run instance GlobalObjectId", the newest last.
        List<string>? saved;

        ObjectKeys(LinkIdentity identity)
        {
            Run = identity.RunId;
            folder = OwnFiles.CacheFolder(identity.ProjectRoot);
            foreach (var pair in Session.Get(WatchedKey).Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries))
                Watch(pair.Split('=')[0], pair.Split('=')[1]);
            Lifetime.BeforeReload(() =>
                Session.Set(WatchedKey, string.Join(" ", order.Select(instance => $"{instance}={watched[instance]}")))
            );
            EditorEvents.SceneSaved(NoteSaved);
        }

        public string Run { get; }

        List<string> Saved =>
            saved ??= File.Exists(Path.Combine(folder, FileName))
                ? File.ReadAllLines(Path.Combine(folder, FileName)).ToList()
                : new List<string>();

        public static ObjectKeys For(LinkIdentity identity) => shared ??= new ObjectKeys(identity);

        public static bool AreSame(ObjectKey one, ObjectKey other) =>
            (one.Run == other.Run && one.Instance == other.Instance)
            || (one.Global != "" && one.Global == other.Global);

        public ObjectKey? Of(Object? target)
        {
            if (target == null)
                return null;
            var key = new ObjectKey
            {
                Run = Run,
                Instance = InstanceIds.Of(target),
                Global = GlobalIdOf(target),
            };
            if (!EditorUtility.IsPersistent(target))
                Watch(key.Instance, key.Global);
            return key;
        }

        /// <summary>Null if the object is gone.</summary>
        public Object? Find(ObjectKey? key)
        {
            if (key == null)
                return null;
            if (key.Run == Run && InstanceIds.Find(key.Instance) is var same && same != null)
                return same;
            var start = $"{key.Run} {key.Instance} ";
            var later = Saved
                .FindLast(line => line.StartsWith(start, StringComparison.Ordinal))
                ?.Substring(start.Length);
            foreach (var text in new[] { later, key.Global })
                if (!string.IsNullOrEmpty(text) && GlobalObjectId.TryParse(text, out var id))
                    if (GlobalObjectId.GlobalObjectIdentifierToObjectSlow(id) is var found && found != null)
                        return found;
            return null;
        }

        static string GlobalIdOf(Object target) =>
            GlobalObjectId.GetGlobalObjectIdSlow(target) is { targetObjectId: not 0 } id && !id.assetGUID.Empty()
                ? id.ToString()
                : "";

        void Watch(string instance, string global)
        {
            if (watched.TryGetValue(instance, out var earlier))
            {
                watched[instance] = earlier == global ? global : "";
                return;
            }
            watched[instance] = global;
            order.Enqueue(instance);
            if (order.Count > Most)
                watched.Remove(order.Dequeue());
        }

        void NoteSaved(Scene scene)
        {
            var lines = new List<string>();
            foreach (var instance in order)
            {
                var target = InstanceIds.Find(instance);
                if (target == null || References.OwnerOf(target)?.scene != scene)
                    continue;
                if (GlobalIdOf(target) is var global && global != watched[instance])
                    lines.Add($"{Run} {instance} {watched[instance] = global}");
            }
            if (lines.Count == 0)
                return;
            try
            {
                Saved.AddRange(lines);
                Saved.RemoveRange(0, Math.Max(0, Saved.Count - Most));
                OwnFiles.Replace(folder, FileName, string.Join("\n", Saved));
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                UnityEngine.Debug.LogWarning($"Sceneward could not write {FileName}: {error.Message}");
            }
        }
    }
}
