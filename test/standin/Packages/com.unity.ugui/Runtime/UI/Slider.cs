#nullable disable
using System;
using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    /// <summary>Only from left to right.</summary>
    [RequireComponent(typeof(RectTransform))]
    public class Slider : Selectable, IDragHandler, IInitializePotentialDragHandler, IDrivesLayout
    {
        [Serializable]
        public class SliderEvent : UnityEvent<float> { }

        [SerializeField]
        RectTransform m_FillRect,
            m_HandleRect;

        [SerializeField]
        int m_Direction;

        [SerializeField]
        float m_MinValue,
            m_MaxValue = 1;

        [SerializeField]
        bool m_WholeNumbers;

        [SerializeField]
        float m_Value;

        [SerializeField]
        SliderEvent m_OnValueChanged = new SliderEvent();

        Vector2 grip;

        public SliderEvent onValueChanged => m_OnValueChanged;

        public virtual float value
        {
            get => m_Value;
            set
            {
                var within = Math.Max(m_MinValue, Math.Min(m_MaxValue, value));
                var next = m_WholeNumbers ? (float)Math.Round(within) : within;
                if (next != m_Value)
                    m_OnValueChanged.Invoke(m_Value = next);
            }
        }

        public void OnInitializePotentialDrag(PointerEventData eventData) => eventData.useDragThreshold = false;

        /// <summary>A press on the handle grips it, and a press beside it moves it. The raycast's position decides.</summary>
        public override void OnPointerDown(PointerEventData eventData)
        {
            base.OnPointerDown(eventData);
            var pressed = eventData.pointerPressRaycast.screenPosition;
            var isOnHandle =
                m_HandleRect && RectTransformUtility.RectangleContainsScreenPoint(m_HandleRect, pressed, null);
            grip = isOnHandle ? m_HandleRect.InverseTransformPoint(pressed) : Vector3.zero;
            if (!isOnHandle)
                OnDrag(eventData);
        }

        public virtual void OnDrag(PointerEventData eventData)
        {
            if (!Accepts(eventData) || (m_HandleRect ?? m_FillRect)?.parent is not RectTransform track)
                return;
            var along = track.InverseTransformPoint(eventData.position).x - grip.x - track.rect.xMin;
            value = m_MinValue + (m_MaxValue - m_MinValue) * along / track.rect.width;
        }

        void IDrivesLayout.Drive()
        {
            var share = m_MaxValue == m_MinValue ? 0 : (m_Value - m_MinValue) / (m_MaxValue - m_MinValue);
            foreach (var (rect, from) in new[] { (m_FillRect, 0), (m_HandleRect, share) })
            {
                if (!rect)
                    continue;
                new DrivenRectTransformTracker().Add(this, rect, DrivenTransformProperties.Anchors);
                (rect.anchorMin, rect.anchorMax) = (new Vector2(from, 0), new Vector2(share, 1));
            }
        }
    }
}
