#nullable disable
using System.Collections.Generic;

namespace UnityEngine.EventSystems
{
    public class BaseEventData
    {
        public BaseEventData(EventSystem eventSystem) { }
    }

    public struct RaycastResult
    {
        public BaseRaycaster module;
        public int depth;
        public int sortingOrder;
        public Vector2 screenPosition;

        public GameObject gameObject { get; set; }
    }

    public class PointerEventData : BaseEventData
    {
        public enum InputButton
        {
            Left,
            Right,
            Middle,
        }

        public List<GameObject> hovered = new List<GameObject>();

        public PointerEventData(EventSystem eventSystem)
            : base(eventSystem) { }

        public int pointerId { get; set; }
        public InputButton button { get; set; }
        public Vector2 position { get; set; }
        public Vector2 delta { get; set; }
        public Vector2 pressPosition { get; set; }
        public RaycastResult pointerCurrentRaycast { get; set; }
        public RaycastResult pointerPressRaycast { get; set; }
        public GameObject pointerEnter { get; set; }
        public GameObject pointerPress { get; set; }
        public GameObject rawPointerPress { get; set; }
        public GameObject pointerClick { get; set; }
        public GameObject pointerDrag { get; set; }
        public int clickCount { get; set; }
        public float clickTime { get; set; }
        public bool eligibleForClick { get; set; }
        public bool useDragThreshold { get; set; } = true;
        public bool dragging { get; set; }
    }
}
