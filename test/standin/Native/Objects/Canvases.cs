using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>The native side of Canvas, and of the RectTransform values that Unity drives and saves as 0.</summary>
    public static class Canvases
    {
        /// <summary>In the order of the bits of DrivenTransformProperties, from bit 1.</summary>
        static readonly string[] drivable = (
            "m_AnchoredPosition.x m_AnchoredPosition.y m_LocalPosition.z - m_LocalScale.x m_LocalScale.y m_LocalScale.z "
            + "m_AnchorMin.x m_AnchorMin.y m_AnchorMax.x m_AnchorMax.y m_SizeDelta.x m_SizeDelta.y m_Pivot.x m_Pivot.y"
        ).Split(' ');

        static readonly Dictionary<int, (int Driver, int Bits)> driven = new Dictionary<int, (int, int)>();

        /// <summary>The enabled ones on active objects, in the order of the hierarchy.</summary>
        public static int[] Active() =>
            GameObjects
                .In(Scenes.WithStage)
                .SelectMany(owner => owner.Components)
                .Where(each => each.Type == "Canvas" && each.Data.TextAt("m_Enabled") != "0")
                .Where(each => each.GameObject.ActiveInHierarchy)
                .Select(each => each.Id)
                .ToArray();

        public static void Drive(int rect, int driver, int bits) => driven[rect] = (driver, bits);

        public static void ReleaseAll() => driven.Clear();

        public static int DriverOf(int rect) => driven.GetValueOrDefault(rect).Driver;

        public static int DrivenBits(int rect) => driven.GetValueOrDefault(rect).Bits;

        /// <summary>
        /// Updating a prefab's instances disables their layouts. While Undo has recordings, each then records what it
        /// drove, which dirties the scene (RectTransform.bindings.cs).
        /// </summary>
        internal static void RecordDriven(IEnumerable<NativeObject> updated)
        {
            if (!UndoStack.HasRecordings())
                return;
            foreach (var rect in updated.Where(each => each.Alive && driven.ContainsKey(each.Id)).ToList())
                UndoStack.RecordComplete(rect.Id, "Driving RectTransform");
        }

        internal static Map WithoutDriven(NativeObject item, Map data)
        {
            if (!driven.TryGetValue(item.Id, out var drive))
                return data;
            foreach (var path in drivable.Where((_, index) => (drive.Bits & (2 << index)) != 0))
                if (path.Split('.') is { Length: 2 } keys)
                    data = data.With(keys[0], ((Map)data[keys[0]]!).With(keys[1], new Scalar(0)));
            return data;
        }
    }
}
