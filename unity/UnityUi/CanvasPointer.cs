#nullable enable
using System.Linq;
using Sceneward.Commands;
using UnityEngine;
using UnityEngine.EventSystems;
using static UnityEngine.EventSystems.ExecuteEvents;

namespace Sceneward.UnityUi
{
    /// <summary>Sends the events that an input module sends for a mouse, in the same order.</summary>
    internal sealed class CanvasPointer : UiPointer
    {
        readonly EventSystem system = EventSystem.current;
        readonly PointerEventData data;
        readonly bool wantsClick;

        public CanvasPointer(Vector2 point)
        {
            data = new PointerEventData(system) { pointerId = PointerInputModule.kMouseLeftId, position = point };
            var over = Hover(point);
            (data.pressPosition, data.pointerPressRaycast) = (point, data.pointerCurrentRaycast);
            (data.eligibleForClick, data.clickCount, data.rawPointerPress) = (true, 1, over);
            if (GetEventHandler<ISelectHandler>(over) != system.currentSelectedGameObject)
                system.SetSelectedGameObject(null, data);
            wantsClick = GetEventHandler<IPointerClickHandler>(over) != null;
            var pressed = ExecuteHierarchy(over, data, pointerDownHandler);
            data.pointerClick = GetEventHandler<IPointerClickHandler>(over);
            data.pointerPress = pressed != null ? pressed : data.pointerClick;
            data.pointerDrag = GetEventHandler<IDragHandler>(over);
            Execute(data.pointerDrag, data, initializePotentialDrag);
        }

        public override void Move(Vector2 point)
        {
            Hover(point);
            var threshold = data.useDragThreshold ? system.pixelDragThreshold : 0;
            var hasLeft = (point - data.pressPosition).sqrMagnitude >= threshold * threshold;
            if (data.pointerDrag == null || !(data.dragging || hasLeft))
                return;
            if (!data.dragging)
                Execute(data.pointerDrag, data, beginDragHandler);
            data.dragging = true;
            // A button in a list that scrolls loses its press.
            if (data.pointerPress != data.pointerDrag)
            {
                Execute(data.pointerPress, data, pointerUpHandler);
                (data.eligibleForClick, data.pointerPress, data.rawPointerPress) = (false, null, null);
            }
            Execute(data.pointerDrag, data, dragHandler);
        }

        public override bool Release(Vector2 point)
        {
            var hasMoved = (data.position - data.pressPosition).sqrMagnitude > 0;
            var over = Hover(point);
            Execute(data.pointerPress, data, pointerUpHandler);
            var clicks = data.eligibleForClick && GetEventHandler<IPointerClickHandler>(over) == data.pointerClick;
            var hasClicked = clicks && Execute(data.pointerClick, data, pointerClickHandler);
            if (data.dragging)
            {
                ExecuteHierarchy(over, data, dropHandler);
                Execute(data.pointerDrag, data, endDragHandler);
            }
            Enter(null);
            return hasMoved ? data.dragging : hasClicked || !wantsClick;
        }

        GameObject? Hover(Vector2 point)
        {
            (data.delta, data.position) = (point - data.position, point);
            data.pointerCurrentRaycast = CanvasSystem.HitsAt(point).FirstOrDefault();
            Enter(data.pointerCurrentRaycast.gameObject);
            return data.pointerEnter;
        }

        void Enter(GameObject? over)
        {
            var before = data.hovered;
            data.hovered = CanvasSystem.Upwards(over?.transform).Select(one => one.gameObject).ToList();
            foreach (var left in before.Except(data.hovered))
                Execute(left, data, pointerExitHandler);
            data.pointerEnter = over;
            foreach (var entered in data.hovered.Except(before))
                Execute(entered, data, pointerEnterHandler);
        }
    }
}
