#nullable disable
using Standin;

namespace UnityEngine
{
    public sealed partial class RectTransform : Transform
    {
        public Vector2 anchorMin
        {
            get => Pair(Read("m_AnchorMin"));
            set => Write("m_AnchorMin", Fields.Of(value));
        }

        public Vector2 anchorMax
        {
            get => Pair(Read("m_AnchorMax"));
            set => Write("m_AnchorMax", Fields.Of(value));
        }

        public Vector2 anchoredPosition
        {
            get => Pair(Read("m_AnchoredPosition"));
            set => Write("m_AnchoredPosition", Fields.Of(value));
        }

        public Vector2 sizeDelta
        {
            get => Pair(Read("m_SizeDelta"));
            set => Write("m_SizeDelta", Fields.Of(value));
        }

        public Vector2 pivot
        {
            get => Pair(Read("m_Pivot"));
            set => Write("m_Pivot", Fields.Of(value));
        }

        /// <summary>In its own space, where the pivot is the origin.</summary>
        public Rect rect
        {
            get
            {
                var size = Pair(Native.Get(RectTransforms.Size, id));
                return new Rect(Vector2.zero - Vector2.Scale(size, pivot), size);
            }
        }

        public Vector2 offsetMin
        {
            get => anchoredPosition - Vector2.Scale(sizeDelta, pivot);
            set => SetOffsets(value, offsetMax);
        }

        public Vector2 offsetMax
        {
            get => offsetMin + sizeDelta;
            set => SetOffsets(offsetMin, value);
        }

        static Vector2 Pair(Node node) => new Vector2(node.FloatAt("x"), node.FloatAt("y"));

        void SetOffsets(Vector2 min, Vector2 max) =>
            (sizeDelta, anchoredPosition) = (max - min, min + Vector2.Scale(max - min, pivot));

        /// <summary>Clockwise from the bottom left.</summary>
        public void GetLocalCorners(Vector3[] fourCornersArray)
        {
            var own = rect;
            for (var corner = 0; corner < 4; corner++)
                fourCornersArray[corner] = new Vector2(
                    corner < 2 ? own.xMin : own.xMax,
                    corner is 1 or 2 ? own.yMax : own.yMin
                );
        }

        public void GetWorldCorners(Vector3[] fourCornersArray)
        {
            GetLocalCorners(fourCornersArray);
            for (var corner = 0; corner < 4; corner++)
                fourCornersArray[corner] = TransformPoint(fourCornersArray[corner]);
        }
    }
}
