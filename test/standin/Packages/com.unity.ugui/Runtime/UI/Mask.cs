#nullable disable
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    [RequireComponent(typeof(RectTransform))]
    [DisallowMultipleComponent]
    public class Mask : UIBehaviour, ICanvasRaycastFilter
    {
        [SerializeField]
        bool m_ShowMaskGraphic = true;

        public bool IsRaycastLocationValid(Vector2 sp, Camera eventCamera) =>
            !isActiveAndEnabled
            || RectTransformUtility.RectangleContainsScreenPoint((RectTransform)transform, sp, eventCamera);
    }
}
