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
            NameBelow = Undo.GetCurrentGroupName() ?? "";
            Group = Undo.GetCurrentGroup();
            // Unity shows only the newest group's name, so the number in it is how we later know the group as ours.
            Name = $"Sceneward: {label} (#{Group})";
        }

        public int Group { get; }
        public string Name { get; }
        public string NameBelow { get; }

        /// <param name="keep">False for objects that are about to be unloaded, which Undo must not remember.</param>
        public void Run(Action part, bool keep = true)
        {
            var group = Undo.GetCurrentGroup();
            var isKept = false;
            try
            {
                Undo.SetCurrentGroupName(Name);
                part();
                isKept = keep;
            }
            finally
            {
                Undo.FlushUndoRecordObjects();
                if (isKept)
                    Undo.SetCurrentGroupName(Name);
                else
                    Undo.RevertAllDownToGroup(group);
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
