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

        // During a revert: the keys that it may ask for, and what their GlobalObjectIds were found to name.
        List<ObjectKey> expected = new();
        Dictionary<string, Object?>? resolved;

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
            if (InMemory(key) is { } same)
                return same;
            // Unity goes through the whole scene for each call, so one call asks for all that is expected.
            if (resolved?.ContainsKey(NameOf(key)) != true)
                Resolve(resolved == null ? expected.Append(key) : new[] { key });
            var found = resolved![NameOf(key)];
            if (expected.Count == 0)
                resolved = null;
            return found != null ? found : null;
        }

        /// <summary>Until it is called with none, the objects of these inverses are looked for together, and only once.</summary>
        public void Expect(IEnumerable<Inverse> inverses)
        {
            expected = inverses.SelectMany(inverse => inverse.Steps).SelectMany(KeysIn).OfType<ObjectKey>().ToList();
            LookAgain();
        }

        /// <summary>Call it when objects may have come back.</summary>
        public void LookAgain() => resolved = null;

        static IEnumerable<ObjectKey?> KeysIn(InverseStep step) =>
            new[] { step.Subject, step.Made?.Parent, step.Moved?.Before?.Parent, step.Moved?.After?.Parent }.Concat(
                step.Written?.Before.Concat(step.Written.After).Select(leaf => leaf.Reference)
                    ?? Enumerable.Empty<ObjectKey?>()
            );

        static string NameOf(ObjectKey key) => $"{key.Run} {key.Instance} {key.Global}";

        Object? InMemory(ObjectKey key) =>
            key.Run == Run && InstanceIds.Find(key.Instance) is var same && same != null ? same : null;

        void Resolve(IEnumerable<ObjectKey> keys)
        {
            var later = new Dictionary<string, string>();
            foreach (var line in Saved.Where(line => line.Contains(' ')))
                later[line.Substring(0, line.LastIndexOf(' '))] = line.Substring(line.LastIndexOf(' ') + 1);
            resolved ??= new();
            var wanted = new List<(string Name, GlobalObjectId Id)>();
            foreach (var key in keys.Where(key => resolved.TryAdd(NameOf(key), null)))
            foreach (var text in new[] { later.GetValueOrDefault($"{key.Run} {key.Instance}"), key.Global })
                if (!string.IsNullOrEmpty(text) && GlobalObjectId.TryParse(text, out var id))
                    wanted.Add((NameOf(key), id));
            var objects = new Object[wanted.Count];
            if (wanted.Count > 0)
                GlobalObjectId.GlobalObjectIdentifiersToObjectsSlow(
                    wanted.ConvertAll(one => one.Id).ToArray(),
                    objects
                );
            for (var index = 0; index < objects.Length; index++)
                if (objects[index] != null)
                    resolved[wanted[index].Name] ??= objects[index];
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
