using System.Linq;

namespace Standin
{
    public sealed class Edit : Message
    {
        public Map Changes = Map.Empty;
        public bool Undoable;
    }

    /// <summary>The native side of SerializedObject's writes.</summary>
    public static class ObjectEdits
    {
        public static void ClearDirtiness(int handle) => Scenes.Get(handle).Dirty = false;

        /// <summary>False if the values were there already.</summary>
        public static bool Write(int id, Edit edit)
        {
            var item = NativeObject.Get(id);
            var before = Objects.Serialized(id);
            if (edit.Changes.Keys.All(key => UndoStack.IsSame(before[key] ?? Scalar.Empty, edit.Changes[key]!)))
                return false;
            if (edit.Undoable)
                UndoStack.RecordComplete(id, $"Modified Property in {item.Name}");
            foreach (var key in edit.Changes.Keys)
                item.Set(key, edit.Changes[key]!);
            if (item.Type == "Material")
                Materials.SortTables(item);
            if (item.IsRectTransform)
                RectTransforms.ForgetLocalXY(item);
            if (item.IsScript)
                ScriptDomain.Call(nameof(IScripting.LoadFields), new[] { id });
            if (!edit.Undoable)
                Scenes.TouchWithoutUndo(item);
            return true;
        }
    }
}
