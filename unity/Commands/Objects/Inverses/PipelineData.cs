#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>
    /// The components that a render pipeline adds by itself to a light or a camera, when that is first drawn or inspected.
    /// One that still has its default values holds nobody's work.
    /// </summary>
    internal sealed class PipelineData
    {
        // The pipelines' core package declares it, and we don't depend on that.
        const string Marker = "UnityEngine.Rendering.IAdditionalData";

        readonly Dictionary<Type, List<(string Path, Leaf Leaf)>?> defaults = new();

        public bool IsUntouched(Object part, Func<Object, Dictionary<string, Leaf>> leavesOf) =>
            part is MonoBehaviour
            && DefaultsOf(part.GetType()) is { } expected
            && leavesOf(part) is var leaves
            && leaves.Count == expected.Count
            && expected.TrueForAll(one => leaves.TryGetValue(one.Path, out var leaf) && leaf.SameAs(one.Leaf));

        public static bool Extends(Object data, Component component) =>
            data.GetType()
                .GetCustomAttributes(typeof(RequireComponent), true)
                .Cast<RequireComponent>()
                .Any(needs => needs.m_Type0?.IsInstanceOfType(component) == true);

        List<(string Path, Leaf Leaf)>? DefaultsOf(Type type) =>
            defaults.TryGetValue(type, out var known)
                ? known
                : defaults[type] = type.GetInterfaces().Any(one => one.FullName == Marker) ? ReadNew(type) : null;

        // The sample is in no scene, and is inactive so that none of its messages run.
        static List<(string Path, Leaf Leaf)>? ReadNew(Type type)
        {
            var sample = EditorUtility.CreateGameObjectWithHideFlags("Sceneward sample", HideFlags.HideAndDontSave);
            try
            {
                sample.SetActive(false);
                return sample.AddComponent(type) is var added && added != null ? Leaves.Of(added) : null;
            }
            finally
            {
                Object.DestroyImmediate(sample);
            }
        }
    }
}
