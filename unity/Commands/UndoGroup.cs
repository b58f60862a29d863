#nullable enable
using System;
using UnityEditor;

namespace Sceneward.Commands
{
    internal static class UndoGroup
    {
        /// <summary>Makes what the edit records one step of Undo, or takes it all back if the edit throws.</summary>
        public static T Run<T>(string name, Func<T> edit)
        {
            // Unity starts a group only on a person's input, so ours would merge with the one before and the one after.
            Undo.IncrementCurrentGroup();
            var group = Undo.GetCurrentGroup();
            try
            {
                var result = edit();
                Undo.FlushUndoRecordObjects();
                Undo.SetCurrentGroupName("Sceneward: " + name);
                Undo.CollapseUndoOperations(group);
                return result;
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
        }
    }
}
