#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using UnityEditor;
using Kind = UnityEditor.SerializedPropertyType;

namespace Sceneward.Commands
{
    /// <summary>Finds a serialized field by its own name, or by the one that the Inspector or the scripting API shows.</summary>
    internal static class PropertyNames
    {
        const int MaxCandidates = 40;

        static readonly HashSet<string> bookkeeping = new(
            (
                "m_ObjectHideFlags m_EditorHideFlags m_EditorClassIdentifier m_CorrespondingSourceObject m_PrefabInstance "
                + "m_PrefabAsset m_GameObject m_Component m_Father m_Children m_RootOrder m_Script"
            ).Split(' ')
        );

        static readonly Dictionary<string, string> aliases = new()
        {
            ["position"] = "m_LocalPosition",
            ["rotation"] = "m_LocalRotation",
            ["scale"] = "m_LocalScale",
            ["active"] = "m_IsActive",
            ["tag"] = "m_TagString",
        };

        static readonly string[] materialTables = { "m_Colors", "m_Floats", "m_Ints", "m_TexEnvs" };

        /// <summary>The fields that may be written: all but the links that make up the hierarchy.</summary>
        public static IEnumerable<SerializedProperty> Top(SerializedObject serialized)
        {
            var step = serialized.GetIterator();
            for (var enter = true; step.Next(enter); enter = false)
                if (!bookkeeping.Contains(step.name))
                    yield return step.Copy();
        }

        public static IEnumerable<SerializedProperty> Children(SerializedProperty parent)
        {
            if (!parent.hasChildren || parent.isArray || parent.propertyType == Kind.ObjectReference)
                yield break;
            var step = parent.Copy();
            for (var enter = true; step.Next(enter) && step.depth > parent.depth; enter = false)
                yield return step.Copy();
        }

        public static bool IsList(SerializedProperty property) =>
            property.isArray && property.propertyType != Kind.String;

        /// <summary>"a.b[2]" and "a.b.Array.data[2]" are both a, b, [2].</summary>
        public static string[] Steps(string path) =>
            path.Replace(".Array.data[", "[").Replace(".Array.size", ".size").Replace("[", ".[").Split('.');

        /// <summary>Null if the object has no such field.</summary>
        public static SerializedProperty? FindTop(SerializedObject serialized, string name)
        {
            var found = Among(Top(serialized), name);
            if (found != null || serialized.targetObject is not UnityEngine.Material)
                return found;
            return materialTables
                .Select(table => serialized.FindProperty("m_SavedProperties." + table))
                .Select(table => table == null ? null : Entry(table, name))
                .FirstOrDefault(entry => entry != null);
        }

        public static SerializedProperty Child(SerializedProperty parent, string name) =>
            Among(Children(parent), name)
            ?? Entry(parent, name)
            ?? throw NotFound(parent.propertyPath, name, Children(parent));

        public static CommandException NotFound(string holder, string name, IEnumerable<SerializedProperty> has) =>
            new(
                Codes.PropertyNotFound,
                bookkeeping.Contains(name)
                    ? $"{name} is kept by Unity, and can't be set."
                    : $"{holder} has no serialized field \"{name}\".",
                has.Select(one => one.name).Distinct().Take(MaxCandidates)
            );

        /// <summary>Without "m_", a property's backing-field marks, spaces, underscores and letter case.</summary>
        public static string Plain(string name)
        {
            var bare = name.StartsWith("m_", StringComparison.Ordinal) ? name.Substring(2) : name;
            return string.Concat(bare.Replace(">k__BackingField", "").Where(char.IsLetterOrDigit)).ToLowerInvariant();
        }

        static SerializedProperty? Among(IEnumerable<SerializedProperty> properties, string name)
        {
            var all = properties.ToList();
            if (all.Find(one => one.name == name) is { } exact)
                return exact;
            var plain = Plain(name);
            var alike = all.FindAll(one => Plain(one.name) == plain);
            if (alike.Count > 1)
                throw new CommandException(
                    Codes.Ambiguous,
                    $"{alike.Count} fields match \"{name}\".",
                    alike.Select(one => one.propertyPath)
                );
            if (alike.Count == 1)
                return alike[0];
            return aliases.TryGetValue(plain, out var own) ? all.Find(one => one.name == own) : null;
        }

        // A native map with text keys, such as a material's colors, is a list of pairs.
        static SerializedProperty? Entry(SerializedProperty table, string key)
        {
            for (var index = 0; IsList(table) && index < table.arraySize; index++)
            {
                var pair = table.GetArrayElementAtIndex(index);
                if (pair.type != "pair")
                    return null;
                if (pair.FindPropertyRelative("first") is { propertyType: Kind.String } first)
                    if (first.stringValue == key)
                        return pair.FindPropertyRelative("second");
            }
            return null;
        }
    }
}
