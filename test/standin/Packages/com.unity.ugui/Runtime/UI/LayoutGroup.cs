#nullable disable
using System;
using System.Linq;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    [DisallowMultipleComponent]
    [RequireComponent(typeof(RectTransform))]
    public abstract class LayoutGroup : UIBehaviour
    {
        [SerializeField]
        protected RectOffset m_Padding = new RectOffset();

        [SerializeField]
        protected TextAnchor m_ChildAlignment;
    }

    /// <summary>Puts its active children in a line from the top left. It knows no preferred sizes, and no alignment.</summary>
    public abstract class HorizontalOrVerticalLayoutGroup : LayoutGroup, IDrivesLayout
    {
        [SerializeField]
        float m_Spacing;

        [SerializeField]
        bool m_ChildForceExpandWidth = true,
            m_ChildForceExpandHeight = true,
            m_ChildControlWidth = true,
            m_ChildControlHeight = true,
            m_ChildScaleWidth,
            m_ChildScaleHeight,
            m_ReverseArrangement;

        /// <summary>One that is added in the Editor leaves its children's sizes alone.</summary>
        void Reset() => m_ChildControlWidth = m_ChildControlHeight = false;

        void IDrivesLayout.Drive()
        {
            var isRow = this is HorizontalLayoutGroup;
            var children = transform.OfType<RectTransform>().Where(each => each.gameObject.activeSelf).ToList();
            var room =
                ((RectTransform)transform).rect.size
                - new Vector2(m_Padding.left + m_Padding.right, m_Padding.top + m_Padding.bottom);
            float Length(Vector2 size) => isRow ? size.x : size.y;
            var controlsLength = isRow ? m_ChildControlWidth : m_ChildControlHeight;
            var used = children.Sum(each => m_Spacing + (controlsLength ? 0 : Length(each.sizeDelta))) - m_Spacing;
            var expands = isRow ? m_ChildForceExpandWidth : m_ChildForceExpandHeight;
            var spare = expands ? Math.Max(0, Length(room) - used) / children.Count : 0;
            var driven =
                DrivenTransformProperties.Anchors
                | DrivenTransformProperties.AnchoredPosition
                | (m_ChildControlWidth ? DrivenTransformProperties.SizeDeltaX : 0)
                | (m_ChildControlHeight ? DrivenTransformProperties.SizeDeltaY : 0);
            var corner = new Vector2(m_Padding.left, -m_Padding.top);
            foreach (var child in children)
            {
                new DrivenRectTransformTracker().Add(this, child, driven);
                var size = child.sizeDelta = new Vector2(
                    !m_ChildControlWidth ? child.sizeDelta.x
                        : isRow ? spare
                        : room.x,
                    !m_ChildControlHeight ? child.sizeDelta.y
                        : isRow ? room.y
                        : spare
                );
                child.anchorMin = child.anchorMax = new Vector2(0, 1);
                child.anchoredPosition = corner + Vector2.Scale(size, child.pivot - new Vector2(0, 1));
                var step = (controlsLength ? 0 : Length(size)) + spare + m_Spacing;
                corner += isRow ? new Vector2(step, 0) : new Vector2(0, -step);
            }
        }
    }
}
