#nullable enable
using System;
using System.Collections.Generic;
using UnityEditor;

namespace Sceneward.Compat
{
    internal static class UndoHistory
    {
        // Internal; the Undo History window lists the steps with it (UndoHistoryWindow.cs, 2022.3 to 6000.7).
        static readonly List2022? older = Internals.Bind<List2022>(typeof(Undo), "GetUndoList");
        static readonly List6000? newer = Internals.Bind<List6000>(typeof(Undo), "GetUndoList");

        delegate void List2022(List<string> names, out int newest);
        delegate void List6000(List<string> names, out int newest, bool serialized);

        /// <summary>
        /// The names of the steps that can be undone, the newest first. Without Unity's list there is only the current
        /// group's name, which is documented to be empty for an empty group.
        /// </summary>
        public static List<string> Steps()
        {
            var names = new List<string>();
            var newest = 0;
            if (newer != null)
                newer(names, out newest, serialized: false);
            else if (older != null)
                older(names, out newest);
            else
                names.Add(Undo.GetCurrentGroupName() ?? "");
            var undoable = names.GetRange(0, Math.Max(0, Math.Min(newest + 1, names.Count)));
            undoable.Reverse();
            return undoable;
        }
    }
}
