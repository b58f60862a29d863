#nullable disable
using System;
using System.Linq;
using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    [DisallowMultipleComponent]
    [RequireComponent(typeof(RectTransform))]
    public abstract class Graphic : UIBehaviour
    {
        [SerializeField]
        Material m_Material;

        [SerializeField]
        Color m_Color = Color.white;

        [SerializeField]
        bool m_RaycastTarget = true;

        [SerializeField]
        Vector4 m_RaycastPadding;

        public Color color
        {
            get => m_Color;
            set => m_Color = value;
        }
        public bool raycastTarget
        {
            get => m_RaycastTarget;
            set => m_RaycastTarget = value;
        }
        public RectTransform rectTransform => (RectTransform)transform;
        public Canvas canvas => GetComponentsInParent<Canvas>(false).FirstOrDefault(each => each.enabled);
        public int depth => GetComponent<CanvasRenderer>().absoluteDepth;

        /// <summary>Each filter above has a say, up to a canvas with its own sorting. Alpha has none.</summary>
        public virtual bool Raycast(Vector2 sp, Camera eventCamera)
        {
            var heedsGroups = true;
            for (
                var at = transform;
                at != null;
                at = at.GetComponent<Canvas>() is { overrideSorting: true } ? null : at.parent
            )
                foreach (var filter in at.GetComponents<ICanvasRaycastFilter>())
                {
                    if (filter is CanvasGroup group)
                    {
                        if (!group.enabled || !heedsGroups)
                            continue;
                        heedsGroups = !group.ignoreParentGroups;
                    }
                    if (!filter.IsRaycastLocationValid(sp, eventCamera))
                        return false;
                }
            return isActiveAndEnabled;
        }
    }

    public abstract class MaskableGraphic : Graphic
    {
        [Serializable]
        public class CullStateChangedEvent : UnityEvent<bool> { }

        [SerializeField]
        bool m_Maskable = true;

        [SerializeField]
        CullStateChangedEvent m_OnCullStateChanged = new CullStateChangedEvent();
    }
}
