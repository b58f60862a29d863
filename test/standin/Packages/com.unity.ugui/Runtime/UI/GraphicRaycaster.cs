#nullable disable
using System.Collections.Generic;
using System.Linq;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    [RequireComponent(typeof(Canvas))]
    public class GraphicRaycaster : BaseRaycaster
    {
        [SerializeField]
        bool m_IgnoreReversedGraphics = true;

        [SerializeField]
        int m_BlockingObjects;

        [SerializeField]
        LayerMask m_BlockingMask = new LayerMask { value = -1 };

        Canvas Canvas => GetComponent<Canvas>();

        public override Camera eventCamera => null;
        public override int sortOrderPriority => Canvas.sortingOrder;
        public override int renderOrderPriority => Canvas.rootCanvas.renderOrder;

        /// <summary>It sees nothing of a nested canvas, nothing that is not drawn yet, and nothing outside Screen.</summary>
        public override void Raycast(PointerEventData eventData, List<RaycastResult> resultAppendList)
        {
            var (point, canvas) = (eventData.position, Canvas);
            if (!new Rect(0, 0, Screen.width, Screen.height).Contains(point))
                return;
            resultAppendList.AddRange(
                GetComponentsInChildren<Graphic>(false)
                    .Where(each => each.raycastTarget && each.depth != -1 && each.canvas == canvas)
                    .Where(each => RectTransformUtility.RectangleContainsScreenPoint(each.rectTransform, point, null))
                    .Where(each => each.Raycast(point, null))
                    .Select(each => new RaycastResult
                    {
                        gameObject = each.gameObject,
                        module = this,
                        depth = each.depth,
                        sortingOrder = canvas.sortingOrder,
                        screenPosition = point,
                    })
            );
        }
    }
}
