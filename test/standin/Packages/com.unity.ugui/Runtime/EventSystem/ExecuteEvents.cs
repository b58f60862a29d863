#nullable disable
using System;
using System.Linq;

namespace UnityEngine.EventSystems
{
    public static class ExecuteEvents
    {
        public delegate void EventFunction<T>(T handler, BaseEventData eventData);

        public static EventFunction<IPointerEnterHandler> pointerEnterHandler =>
            (to, data) => to.OnPointerEnter((PointerEventData)data);
        public static EventFunction<IPointerExitHandler> pointerExitHandler =>
            (to, data) => to.OnPointerExit((PointerEventData)data);
        public static EventFunction<IPointerDownHandler> pointerDownHandler =>
            (to, data) => to.OnPointerDown((PointerEventData)data);
        public static EventFunction<IPointerUpHandler> pointerUpHandler =>
            (to, data) => to.OnPointerUp((PointerEventData)data);
        public static EventFunction<IPointerClickHandler> pointerClickHandler =>
            (to, data) => to.OnPointerClick((PointerEventData)data);
        public static EventFunction<IInitializePotentialDragHandler> initializePotentialDrag =>
            (to, data) => to.OnInitializePotentialDrag((PointerEventData)data);
        public static EventFunction<IBeginDragHandler> beginDragHandler =>
            (to, data) => to.OnBeginDrag((PointerEventData)data);
        public static EventFunction<IDragHandler> dragHandler => (to, data) => to.OnDrag((PointerEventData)data);
        public static EventFunction<IEndDragHandler> endDragHandler =>
            (to, data) => to.OnEndDrag((PointerEventData)data);
        public static EventFunction<IDropHandler> dropHandler => (to, data) => to.OnDrop((PointerEventData)data);
        public static EventFunction<ISelectHandler> selectHandler => (to, data) => to.OnSelect(data);
        public static EventFunction<IDeselectHandler> deselectHandler => (to, data) => to.OnDeselect(data);

        /// <summary>A component that is turned off gets nothing. One that is not interactable does, and must ignore it.</summary>
        static T[] HandlersOn<T>(GameObject target) =>
            target && target.activeInHierarchy
                ? target.GetComponents<T>().Where(each => each is not Behaviour { enabled: false }).ToArray()
                : Array.Empty<T>();

        /// <summary>What a handler throws is logged, and the caller never learns of it.</summary>
        public static bool Execute<T>(GameObject target, BaseEventData eventData, EventFunction<T> functor)
            where T : IEventSystemHandler
        {
            var handlers = HandlersOn<T>(target);
            foreach (var handler in handlers)
                try
                {
                    functor(handler, eventData);
                }
                catch (Exception error)
                {
                    Debug.LogException(error);
                }
            return handlers.Length > 0;
        }

        public static GameObject ExecuteHierarchy<T>(
            GameObject root,
            BaseEventData eventData,
            EventFunction<T> callbackFunction
        )
            where T : IEventSystemHandler
        {
            var nearest = GetEventHandler<T>(root);
            Execute(nearest, eventData, callbackFunction);
            return nearest;
        }

        public static bool CanHandleEvent<T>(GameObject go)
            where T : IEventSystemHandler => HandlersOn<T>(go).Length > 0;

        public static GameObject GetEventHandler<T>(GameObject root)
            where T : IEventSystemHandler =>
            !root ? null
            : CanHandleEvent<T>(root) ? root
            : GetEventHandler<T>(root.transform.parent?.gameObject);
    }
}
