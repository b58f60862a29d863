#nullable enable
using System;
using System.Collections.Generic;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>Walks serialized properties level by level, so that one long list can't use up the whole allowance.</summary>
    internal sealed class PropertyReader : IDisposable
    {
        // Managed references can form cycles, and the link's codec bounds nesting.
        const int DepthLimit = 24;

        readonly InspectRequest request;
        readonly ObjectIds ids;
        readonly List<SerializedObject> opened = new();
        readonly Queue<(SerializedProperty Source, Property Target, int Depth)> parents = new();
        uint taken;

        public PropertyReader(InspectRequest request, ObjectIds ids)
        {
            this.request = request;
            this.ids = ids;
        }

        bool HasRoom => taken < request.MaxProperties;

        public void ReadTop(UnityEngine.Object target, InspectedObject into)
        {
            var serialized = new SerializedObject(target);
            opened.Add(serialized);
            foreach (var property in Top(serialized))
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

        static IEnumerable<(string Name, SerializedProperty Field)> Fields(SerializedProperty parent)
        {
            if (!parent.hasChildren)
                yield break;
            // YAML writes an entry of a native map with text keys, such as a material's colors, as "key: value".
            if (
                parent.type == "pair"
                && parent.FindPropertyRelative("first") is { propertyType: SerializedPropertyType.String } key
            )
            {
                yield return (key.stringValue, parent.FindPropertyRelative("second"));
                yield break;
            }
            var step = parent.Copy();
            for (var enter = true; step.Next(enter) && step.depth > parent.depth; enter = false)
                yield return (step.name, step);
        }

        Property Take(SerializedProperty source, string name, int depth)
        {
            taken++;
            var property = new Property { Name = name, Overridden = source.prefabOverride };
            if (PropertyValues.Read(source, property, ids))
                return property;
            property.IsArray = source.isArray || source.isFixedBuffer;
            parents.Enqueue((source.Copy(), property, depth));
            return property;
        }
    }
}
