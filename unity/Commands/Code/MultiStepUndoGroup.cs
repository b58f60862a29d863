#nullable enable
using System;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// One step of Undo for work that runs in slices, over several ticks. A slice joins those before it only if
    /// nobody else has touched Undo in between, since collapsing or reverting takes in all that is newer.
    /// </summary>
    internal sealed class MultiStepUndoGroup
    {
        readonly string name;
        int? firstGroup;
        (int Group, string Name) afterLastSlice;

        public MultiStepUndoGroup(string name = "Run C#") => this.name = "Sceneward: " + name;

        /// <summary>Whether somebody else used Undo between two slices, so that the earlier ones can't be undone.</summary>
        public bool IsSplit { get; private set; }

        /// <summary>If the slice throws, it is taken back with all the slices that it has joined.</summary>
        public void Run(Action slice)
        {
            Undo.FlushUndoRecordObjects();
            if (firstGroup != null && afterLastSlice != Now())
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
            afterLastSlice = Now();
            // With another's group on top we recorded nothing, and couldn't notice a new group of that name.
            firstGroup = afterLastSlice.Name == name || afterLastSlice.Name == "" ? group : null;
        }

        static (int, string) Now() => (Undo.GetCurrentGroup(), Undo.GetCurrentGroupName() ?? "");
    }
}
