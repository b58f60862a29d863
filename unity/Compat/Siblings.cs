#nullable enable
using System;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Compat
{
    internal static class Siblings
    {
        // Public, but 2022.3.0 lacks it. There Undo can't record the order of a scene's roots.
        static readonly Action<Transform, int, string>? undoable = Internals.Bind<Action<Transform, int, string>>(
            typeof(Undo),
            "SetSiblingIndex"
        );

        public static void SetIndex(Transform transform, int index)
        {
            if (undoable != null)
            {
                undoable(transform, index, "Reorder");
                return;
            }
            if (transform.parent != null)
                Undo.RegisterChildrenOrderUndo(transform.parent, "Reorder");
            transform.SetSiblingIndex(index);
        }
    }
}
