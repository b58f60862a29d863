#nullable enable
using System;
using System.Linq;
using Sceneward.Compat;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// One step of Undo for work that runs in slices, over several ticks. A slice joins those before it only if
    /// nobody else has touched Undo in between, since collapsing or reverting takes in all that is newer.
    /// </summary>
    internal sealed class MultiStepUndoGroup
    {
        // Code that began an animation preview must be able to go on with it, and to end it.
        static bool isOwnAnimationPreview;

        readonly string name;
        int? firstGroup;
        (int Group, int Steps, string Newest) afterLastSlice;

        /// <summary>Throws NOT_IN_THIS_MODE while a person previews an animation.</summary>
        public MultiStepUndoGroup(string name = "Run C#")
        {
            this.name = "Sceneward: " + name;
            isOwnAnimationPreview &= AnimationMode.InAnimationMode();
            if (!isOwnAnimationPreview)
                AnimationGuard.Refuse();
        }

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
            var (before, wasAnimating) = (Now(), AnimationMode.InAnimationMode());
            bool hasRecorded;
            try
            {
                slice();
                Undo.FlushUndoRecordObjects();
                hasRecorded = Now() is var after && (after.Steps != before.Steps || after.Newest != before.Newest);
                // A name alone would be an empty step of Undo.
                if (hasRecorded)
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
                isOwnAnimationPreview = AnimationMode.InAnimationMode() && (isOwnAnimationPreview || !wasAnimating);
            }
            afterLastSlice = Now();
            // Until something has been recorded, there is nothing that another's step could split off.
            if (hasRecorded)
                firstGroup = group;
        }

        static (int Group, int Steps, string Newest) Now()
        {
            var steps = UndoHistory.Steps();
            return (Undo.GetCurrentGroup(), steps.Count, steps.FirstOrDefault() ?? "");
        }
    }
}
