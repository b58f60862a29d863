#nullable enable
using System;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>One step of Undo, made of parts that each happen wholly or not at all.</summary>
    internal sealed class UndoBatch : IDisposable
    {
        public UndoBatch(string label)
        {
            Undo.IncrementCurrentGroup();
            Group = Undo.GetCurrentGroup();
            // Unity lists its steps only by name, so the number in it is how we later know the group as ours.
            Name = $"Sceneward: {label} (#{Group})";
        }

        public int Group { get; }
        public string Name { get; }

        /// <summary>
        /// Call it before a prefab is saved. While Undo has recordings, layouts record what they drive, and so dirty each
        /// scene in which the prefab's instances are updated (RectTransform.bindings.cs). A new group ends that.
        /// </summary>
        public static void StopRecording()
        {
            Undo.FlushUndoRecordObjects();
            Undo.IncrementCurrentGroup();
        }

        /// <param name="part">Returns whether it recorded anything. A name alone would be an empty step of Undo.</param>
        /// <param name="keep">False for objects that are about to be unloaded, which Undo must not remember.</param>
        public void Run(Func<bool> part, bool keep = true)
        {
            var group = Undo.GetCurrentGroup();
            var (isKept, hasRecorded) = (false, false);
            try
            {
                hasRecorded = part();
                isKept = keep;
            }
            finally
            {
                Undo.FlushUndoRecordObjects();
                if (!isKept)
                    Undo.RevertAllDownToGroup(group);
                else if (hasRecorded)
                    Undo.SetCurrentGroupName(Name);
                Undo.IncrementCurrentGroup();
            }
        }

        public void Dispose()
        {
            Undo.CollapseUndoOperations(Group);
            Undo.IncrementCurrentGroup();
        }
    }
}
