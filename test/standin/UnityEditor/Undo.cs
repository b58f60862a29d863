#nullable disable
using System.Collections.Generic;
using Standin;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace UnityEditor
{
    public struct UndoRedoInfo
    {
        public string undoName;
        public int undoGroup;
    }

    public class Undo
    {
        public delegate void UndoRedoCallback();

        public delegate void UndoRedoEventCallback(in UndoRedoInfo undo);

        public static UndoRedoCallback undoRedoPerformed;
        public static UndoRedoEventCallback undoRedoEvent;

        internal static void Raise(string name, int group)
        {
            undoRedoPerformed?.Invoke();
            undoRedoEvent?.Invoke(new UndoRedoInfo { undoName = name, undoGroup = group });
        }

        public static int GetCurrentGroup() => Native.Get(UndoStack.CurrentGroup);

        public static string GetCurrentGroupName() => Native.Get(UndoStack.CurrentName);

        /// <summary>The cursor is the index of the newest step. Nothing follows it, since there is no redo here.</summary>
        internal static void GetUndoList(List<string> undoList, out int undoCursor)
        {
            undoList.Clear();
            undoList.AddRange(Native.Get(UndoStack.Steps));
            undoCursor = undoList.Count - 1;
        }

        public static void SetCurrentGroupName(string name) => Native.Do(UndoStack.SetName, name);

        public static void IncrementCurrentGroup() => Native.Do(UndoStack.Increment);

        public static void CollapseUndoOperations(int groupIndex) => Native.Do(UndoStack.Collapse, groupIndex);

        public static void RevertAllDownToGroup(int group) => Native.Do(UndoStack.RevertDownTo, group);

        public static void FlushUndoRecordObjects() => Native.Do(UndoStack.Flush);

        public static void PerformUndo() => Native.Get(UndoStack.PerformUndo);

        public static void ClearAll() => Native.Do(UndoStack.Clear);

        public static void RecordObject(Object objectToUndo, string name) =>
            Native.Do(UndoStack.Record, objectToUndo.id, name);

        public static void RegisterCompleteObjectUndo(Object objectToUndo, string name) =>
            Native.Do(UndoStack.RecordComplete, objectToUndo.id, name);

        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) =>
            Native.Do(UndoStack.Created, objectToUndo.id, name);

        /// <summary>What the component requires is added first. A second one of a kind that must be alone is refused.</summary>
        public static Component AddComponent(GameObject gameObject, System.Type type)
        {
            if (
                (type == typeof(Rigidbody) || type == typeof(MeshFilter) || type == typeof(Light))
                && gameObject.GetComponent(type)
            )
            {
                Debug.Log($"{gameObject.name} has a {type.Name} already.");
                return null;
            }
            foreach (RequireComponent needs in type.GetCustomAttributes(typeof(RequireComponent), true))
            foreach (var needed in new[] { needs.m_Type0, needs.m_Type1, needs.m_Type2 })
                if (needed != null && !gameObject.GetComponent(needed) && !AddComponent(gameObject, needed))
                    return null;
            var added = gameObject.AddComponent(type);
            if (added)
                Native.Do(UndoStack.Added, added.id, $"Add {type.Name}");
            return added;
        }

        public static void RegisterChildrenOrderUndo(Object objectToUndo, string name) =>
            Native.Do(UndoStack.RecordOrder, objectToUndo.id, name);

        public static void DestroyObjectImmediate(Object objectToUndo) => Native.Do(UndoStack.Destroy, objectToUndo.id);

        public static void SetTransformParent(Transform transform, Transform newParent, string name) =>
            SetTransformParent(transform, newParent, true, name);

        public static void SetTransformParent(
            Transform transform,
            Transform newParent,
            bool worldPositionStays,
            string name
        )
        {
            Native.Do(UndoStack.RecordPlace, transform.id, name);
            transform.SetParent(newParent, worldPositionStays);
        }

        public static void MoveGameObjectToScene(GameObject go, Scene scene, string name)
        {
            Native.Do(UndoStack.RecordPlace, go.id, name);
            SceneManager.MoveGameObjectToScene(go, scene);
        }
    }
}
