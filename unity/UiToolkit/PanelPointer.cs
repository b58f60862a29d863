#nullable enable
using Sceneward.Commands;
using UnityEngine;
using UnityEngine.UIElements;

namespace Sceneward.UiToolkit
{
    /// <summary>Its events have no target, so the panel picks one or honours a capture, as it does for a real mouse.</summary>
    internal sealed class PanelPointer : UiPointer
    {
        readonly IPanel panel;
        Vector2 place;

        public PanelPointer(IPanel panel, Vector2 point)
        {
            (this.panel, place) = (panel, PanelSystem.ToPanel(panel, point));
            Move(point);
            Send(PointerDownEvent.GetPooled(MouseAt(point, EventType.MouseDown)));
        }

        public override void Move(Vector2 point) =>
            Send(PointerMoveEvent.GetPooled(MouseAt(point, EventType.MouseMove)));

        public override bool Release(Vector2 point)
        {
            Send(PointerUpEvent.GetPooled(MouseAt(point, EventType.MouseUp)));
            return true;
        }

        Event MouseAt(Vector2 point, EventType type)
        {
            var before = place;
            place = PanelSystem.ToPanel(panel, point);
            return new Event
            {
                type = type,
                mousePosition = place,
                delta = place - before,
                clickCount = 1,
            };
        }

        void Send(EventBase pooled)
        {
            using (pooled)
                panel.visualTree.SendEvent(pooled);
        }
    }
}
