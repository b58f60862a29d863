#nullable enable
using System;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// One step of Undo for work that runs in slices, over several ticks. A slice joins those before it only if
    /// nobody else has touched Undo in between, since collapsing or reverting takes in all that is newer.
    /// </summary>
    internal sealed class SnippetUndo
    {
        readonly string name;
        int? firstGroup;
        (int Group, string Name) left;

        public SnippetUndo(string name = "Run C#") => this.name = "Sceneward: " + name;

        /// <summary>Earlier slices may have recorded what is now out of reach.</summary>
        public bool IsSplit { get; private set; }

        /// <summary>If the slice throws, it is taken back with all the slices that it has joined.</summary>
        public void Run(Action slice)
        {
            Undo.FlushUndoRecordObjects();
            if (firstGroup != null && left != Now())
            {
                IsSplit = true;
                firstGroup = null;
            }
            Undo.IncrementCurrentGroup();
            var group = firstGroup ?? Undo.GetCurrentGroup();
            try
            {
                slice();
                Undo.FlushUndoRecordObjects();
                Undo.SetCurrentGroupName(name);
                Undo.CollapseUndoOperations(group);
            }
            catch
            {
                Undo.FlushUndoRecordObjects();
                Undo.RevertAllDownToGroup(group);
                throw;
            }
            finally
            {
                Undo.IncrementCurrentGroup();
            }
            left = Now();
            // Another's name on top means that nothing of ours is recorded, and one more of that name would not show.
            firstGroup = left.Name == name || left.Name == "" ? group : null;
        }

        static (int, string) Now() => (Undo.GetCurrentGroup(), Undo.GetCurrentGroupName() ?? "");
    }
}
