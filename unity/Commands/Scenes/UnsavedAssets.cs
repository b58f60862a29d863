#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>
    /// Tells whose unsaved changes an asset has. A person's tool can dirty one with no event, so they count as a person's
    /// unless we saw the asset turn dirty as we loaded, saved or imported it, and nothing has dirtied it since.
    /// </summary>
    internal static class UnsavedAssets
    {
        static readonly HashSet<string> watched = new();

        public static bool IsDirty(string path) => DirtyParts(path).Count > 0;

        public static bool HasPersonsChanges(string path) =>
            DirtyParts(path) is { Count: > 0 } parts
            && !watched.Contains(path)
            && (Authorship.MayHoldPersonsWork(path) || Session.Get(SessionKey(path)) != Stamp(path, parts));

        /// <summary>The dirty assets that saving the project would write.</summary>
        public static IEnumerable<string> All() =>
            Resources
                .FindObjectsOfTypeAll<Object>()
                .Where(item => EditorUtility.IsDirty(item) && EditorUtility.IsPersistent(item))
                .Select(AssetDatabase.GetAssetPath)
                .Distinct()
                .Where(IsDirty);

        /// <summary>Call it before an asset is loaded or imported, since Unity or a package may dirty it then.</summary>
        public static void Watch(string path)
        {
            if (!HasPersonsChanges(path))
                watched.Add(path);
        }

        /// <summary>Notes that the watched assets, as they are now, hold nobody's work.</summary>
        public static void StampWatched()
        {
            foreach (var path in watched)
                if (DirtyParts(path) is { Count: > 0 } parts)
                    Session.Set(SessionKey(path), Stamp(path, parts));
        }

        public static void StopWatching() => watched.Clear();

        /// <summary>False if Unity wrote nothing. An asset that is still dirty may have been written all the same.</summary>
        public static bool Save(string path, Action save)
        {
            var file = FileRecorder.OnDisk(path);
            var before = Snapshots.HashOf(file);
            save();
            if (IsDirty(path) && Snapshots.HashOf(file) == before)
                return false;
            watched.Add(path);
            Authorship.Forget(path);
            return true;
        }

        static List<Object> DirtyParts(string path) =>
            path != "" && !IsScene(path) && AssetDatabase.IsMainAssetAtPathLoaded(path) && CanBeSaved(path)
                ? AssetDatabase.LoadAllAssetsAtPath(path).Where(EditorUtility.IsDirty).ToList()
                : new List<Object>();

        static bool IsScene(string path) => path.EndsWith(".unity", StringComparison.OrdinalIgnoreCase);

        // An imported object, such as a font's texture, can be dirty too, but is never written back.
        public static bool CanBeSaved(string path) =>
            path.StartsWith("ProjectSettings/", StringComparison.Ordinal)
            || path.EndsWith(".prefab", StringComparison.OrdinalIgnoreCase)
            || AssetDatabase.LoadMainAssetAtPath(path) is var main
                && (main == null || AssetDatabase.IsNativeAsset(main));

        static string SessionKey(string path) => "DirtiedByUnity." + path;

        // A save starts the counts again, so the file's time is part of it.
        static string Stamp(string path, List<Object> dirtyParts) =>
            $"{File.GetLastWriteTimeUtc(FileRecorder.OnDisk(path)).Ticks} "
            + string.Join(" ", dirtyParts.Select(part => EditorUtility.GetDirtyCount(part)));
    }
}
