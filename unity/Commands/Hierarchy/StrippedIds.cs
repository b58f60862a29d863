#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text.RegularExpressions;
using Sceneward.Compat;
using Sceneward.Link;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// An instance's object that its scene refers to has a stripped document, with a fileID of its own. Play mode has no
    /// instances and may report that number, so the scene's file says which object it stands for.
    /// </summary>
    internal sealed class StrippedIds
    {
        static readonly Regex document = new(
            @"&(-?\d+) stripped\s+\w+:\s+m_CorrespondingSourceObject: \{fileID: (-?\d+)[^}]*\}\s+m_PrefabInstance: \{fileID: (-?\d+)"
        );

        // By a scene's GUID.
        readonly Dictionary<string, Dictionary<string, string>> scenes = new();

        /// <summary>A scene can't be saved in play mode, so what was read holds until that ends.</summary>
        public StrippedIds() => EditorEvents.PlayModeStateChanged(_ => scenes.Clear());

        /// <summary>The key that the object with this key in play mode has outside it.</summary>
        public string KeyOf(string sceneGuid, string key)
        {
            if (!scenes.TryGetValue(sceneGuid, out var keys))
                scenes[sceneGuid] = keys = Read(AssetDatabase.GUIDToAssetPath(sceneGuid));
            return keys.TryGetValue(key, out var own) ? own : key;
        }

        static Dictionary<string, string> Read(string path)
        {
            var keys = new Dictionary<string, string>();
            try
            {
                foreach (Match found in document.Matches(path == "" ? "" : File.ReadAllText(FileRecorder.OnDisk(path))))
                    keys[ObjectNames.Key(Number(found, 1), 0)] = ObjectNames.Key(Number(found, 2), Number(found, 3));
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                // A scene whose file is gone still plays, and its objects keep the ids that play mode gives them.
            }
            return keys;
        }

        static ulong Number(Match found, int group) =>
            long.TryParse(found.Groups[group].Value, NumberStyles.Integer, CultureInfo.InvariantCulture, out var number)
                ? unchecked((ulong)number)
                : 0;
    }
}
