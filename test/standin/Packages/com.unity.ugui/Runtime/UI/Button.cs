#nullable disable
using System;
using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    public class Button : Selectable, IPointerClickHandler
    {
        [Serializable]
        public class ButtonClickedEvent : UnityEvent { }

        [SerializeField]
        ButtonClickedEvent m_OnClick = new ButtonClickedEvent();

        public ButtonClickedEvent onClick => m_OnClick;

        public virtual void OnPointerClick(PointerEventData eventData)
        {
            if (Accepts(eventData))
                m_OnClick.Invoke();
        }
    }
}
