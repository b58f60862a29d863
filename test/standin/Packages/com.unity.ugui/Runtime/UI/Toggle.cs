#nullable disable
using System;
using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    [RequireComponent(typeof(RectTransform))]
    public class Toggle : Selectable, IPointerClickHandler
    {
        public enum ToggleTransition
        {
            None,
            Fade,
        }

        [Serializable]
        public class ToggleEvent : UnityEvent<bool> { }

        public ToggleTransition toggleTransition = ToggleTransition.Fade;
        public Graphic graphic;

        [SerializeField]
        UIBehaviour m_Group;

        public ToggleEvent onValueChanged = new ToggleEvent();

        [SerializeField]
        bool m_IsOn;

        public bool isOn
        {
            get => m_IsOn;
            set
            {
                if (m_IsOn != value)
                    onValueChanged.Invoke(m_IsOn = value);
            }
        }

        public virtual void OnPointerClick(PointerEventData eventData) => isOn ^= Accepts(eventData);
    }
}
