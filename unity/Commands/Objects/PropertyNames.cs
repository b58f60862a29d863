#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;
using Kind = UnityEditor.SerializedPropertyType;

namespace Sceneward.Commands
{
    /// <summary>Walks serialized fields, and finds the one that a step of a property path names.</summary>
    internal static class PropertyNames
    {
        static readonly HashSet<string> bookkeeping = new(
            (
                "m_ObjectHideFlags m_EditorHideFlags m_EditorClassIdentifier m_CorrespondingSourceObject m_PrefabInstance "
                + "m_PrefabAsset m_GameObject m_Component m_Father m_Children m_RootOrder m_Script"
            ).Split(' ')
        );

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

        /// <summary>Null unless the property is an entry of a native map with text keys, such as a material's colors.</summary>
        public static string? KeyOf(SerializedProperty pair) =>
            pair.type == "pair" && pair.FindPropertyRelative("first") is { propertyType: Kind.String } first
                ? first.stringValue
                : null;

        /// <summary>Null if the object has no such field.</summary>
        public static SerializedProperty? FindTop(SerializedObject serialized, PropertyStep step) =>
            Among(Top(serialized), step);

        public static SerializedProperty Child(SerializedProperty parent, PropertyStep step) =>
            Among(Children(parent), step)
            ?? Entry(parent, step.Name)
            ?? throw NotFound(parent.propertyPath, step, Children(parent));

        public static CommandException NotFound(
            string holder,
            PropertyStep step,
            IEnumerable<SerializedProperty> has
        ) =>
            Refuse(Codes.PropertyNotFound, NoSuchField, ("holder", holder), ("field", step.Name))
                .Offering(has.Select(one => one.name).Distinct());

        /// <summary>The index of the name that a step means, or -1.</summary>
        public static int IndexOf(List<string> names, PropertyStep step)
        {
            if (new[] { step.Name, step.Preferred }.FirstOrDefault(names.Contains) is { } exact)
                return names.IndexOf(exact);
            var alike = names.FindAll(name => ObjectNames.Plain(name) == step.Plain);
            return alike.Count > 1
                ? throw Refuse(Codes.Ambiguous, SeveralFields, ("field", step.Name)).Offering(alike)
                : names.IndexOf(alike.FirstOrDefault() ?? step.Alias);
        }

        static SerializedProperty? Among(IEnumerable<SerializedProperty> properties, PropertyStep step)
        {
            var all = properties.ToList();
            return all.ElementAtOrDefault(IndexOf(all.ConvertAll(one => one.name), step));
        }

        /// <summary>The value under a key of a native map. Null if there is none.</summary>
        public static SerializedProperty? Entry(SerializedProperty table, string key) =>
            Enumerable
                .Range(0, IsList(table) ? table.arraySize : 0)
                .Select(table.GetArrayElementAtIndex)
                .TakeWhile(pair => pair.type == "pair")
                .FirstOrDefault(pair => KeyOf(pair) == key)
                ?.FindPropertyRelative("second");
    }
}
