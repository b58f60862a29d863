#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Walks serialized properties level by level, so that one long list can't use up the whole allowance.</summary>
    internal sealed class PropertyReader : IDisposable
    {
        // Managed references can form cycles, and the link's codec bounds nesting.
        const int DepthLimit = 24;

        static readonly InspectRequest valueLimits = new()
        {
            MaxDepth = 11,
            MaxChildren = 2000,
            MaxProperties = 20_000,
        };

        readonly InspectRequest request;
        readonly Func<Object, ObjectReference> describe;
        readonly List<SerializedObject> opened = new();
        readonly Queue<(SerializedProperty Source, Property Target, int Depth)> parents = new();
        uint taken;

        public PropertyReader(InspectRequest request, Func<Object, ObjectReference> describe) =>
            (this.request, this.describe) = (request, describe);

        bool HasRoom => taken < request.MaxProperties;

        /// <summary>For the values of edits and overrides, where a reference is given as an edit would name it.</summary>
        public static PropertyReader ForValues(Place? place) =>
            new(valueLimits, target => new ObjectReference { Address = References.Spell(target, place) });

        /// <summary>The object as it is now. It stays open until this reader is disposed.</summary>
        public SerializedObject Open(Object target)
        {
            opened.Add(new SerializedObject(target));
            return opened[opened.Count - 1];
        }

        /// <summary>Null if there is no such property. ReadBelow fills in its children.</summary>
        public Property? Read(SerializedObject serialized, string path) =>
            path != "" && serialized.FindProperty(path) is { } found ? Take(found, "", 0) : null;

        public void ReadTop(Object target, InspectedObject into)
        {
            foreach (var property in Top(Open(target)))
            {
                into.PropertyCount++;
                if (HasRoom)
                    into.Properties.Add(Take(property, property.name, 0));
            }
        }

        public void ReadBelow()
        {
            while (parents.Count > 0)
            {
                var (source, target, depth) = parents.Dequeue();
                bool Wants() =>
                    HasRoom
                    && depth < Math.Min(request.MaxDepth, DepthLimit)
                    && target.Children.Count < request.MaxChildren;

                if (target.IsArray)
                {
                    var isBuffer = source.isFixedBuffer;
                    target.ChildCount = (uint)(isBuffer ? source.fixedBufferSize : source.arraySize);
                    for (var index = 0; index < target.ChildCount && Wants(); index++)
                    {
                        var element = isBuffer
                            ? source.GetFixedBufferElementAtIndex(index)
                            : source.GetArrayElementAtIndex(index);
                        target.Children.Add(Take(element, "", depth + 1));
                    }
                    continue;
                }
                foreach (var (name, field) in Fields(source))
                {
                    target.ChildCount++;
                    if (Wants())
                        target.Children.Add(Take(field, name, depth + 1));
                }
            }
        }

        public void Dispose() => opened.ForEach(serialized => serialized.Dispose());

        // Next, unlike NextVisible, stops at hidden properties too. Each step moves the one iterator that is yielded.
        IEnumerable<SerializedProperty> Top(SerializedObject serialized)
        {
            if (request.PropertyPath != "")
            {
                if (serialized.FindProperty(request.PropertyPath) is { } found)
                    yield return found;
                yield break;
            }
            var step = serialized.GetIterator();
            for (var enter = true; step.Next(enter); enter = false)
                yield return step;
        }

        // YAML writes an entry of a native map with text keys, such as a material's colors, as "key: value".
        static IEnumerable<(string Name, SerializedProperty Field)> Fields(SerializedProperty parent) =>
            PropertyNames.KeyOf(parent) is { } key
                ? new[] { (key, parent.FindPropertyRelative("second")) }
                : PropertyNames.Children(parent).Select(child => (child.name, child));

        Property Take(SerializedProperty source, string name, int depth)
        {
            taken++;
            var property = new Property { Name = name, Overridden = source.prefabOverride };
            if (PropertyValues.Read(source, property, describe))
                return property;
            property.IsArray = source.isArray || source.isFixedBuffer;
            parents.Enqueue((source.Copy(), property, depth));
            return property;
        }
    }
}
