#nullable disable
using System;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    [Serializable]
    public class Navigation
    {
        public enum Mode
        {
            None,
            Horizontal,
            Vertical,
            Automatic,
            Explicit,
        }

        [SerializeField]
        internal Mode m_Mode = Mode.Automatic;

        [SerializeField]
        bool m_WrapAround;

        [SerializeField]
        Selectable m_SelectOnUp,
            m_SelectOnDown,
            m_SelectOnLeft,
            m_SelectOnRight;
    }

    [Serializable]
    public class ColorBlock
    {
        [SerializeField]
        Color m_NormalColor = Grey(255),
            m_HighlightedColor = Grey(245),
            m_PressedColor = Grey(200),
            m_SelectedColor = Grey(245),
            m_DisabledColor = Grey(200, 128);

        [SerializeField]
        float m_ColorMultiplier = 1,
            m_FadeDuration = 0.1f;

        static Color Grey(byte level, byte alpha = 255) => new Color32(level, level, level, alpha);
    }

    [Serializable]
    public class SpriteState
    {
        [SerializeField]
        Sprite m_HighlightedSprite,
            m_PressedSprite,
            m_SelectedSprite,
            m_DisabledSprite;
    }

    [Serializable]
    public class AnimationTriggers
    {
        [SerializeField]
        string m_NormalTrigger = "Normal",
            m_HighlightedTrigger = "Highlighted",
            m_PressedTrigger = "Pressed",
            m_SelectedTrigger = "Selected",
            m_DisabledTrigger = "Disabled";
    }

    [DisallowMultipleComponent]
    public class Selectable
        : UIBehaviour,
            IPointerDownHandler,
            IPointerUpHandler,
            IPointerEnterHandler,
            IPointerExitHandler,
            ISelectHandler,
            IDeselectHandler
    {
        public enum Transition
        {
            None,
            ColorTint,
            SpriteSwap,
            Animation,
        }

        [SerializeField]
        Navigation m_Navigation = new Navigation();

        [SerializeField]
        Transition m_Transition = Transition.ColorTint;

        [SerializeField]
        ColorBlock m_Colors = new ColorBlock();

        [SerializeField]
        SpriteState m_SpriteState = new SpriteState();

        [SerializeField]
        AnimationTriggers m_AnimationTriggers = new AnimationTriggers();

        [SerializeField]
        bool m_Interactable = true;

        [SerializeField]
        Graphic m_TargetGraphic;

        public bool interactable
        {
            get => m_Interactable;
            set => m_Interactable = value;
        }

        /// <summary>A CanvasGroup above can forbid it while `interactable` stays true.</summary>
        public virtual bool IsInteractable()
        {
            foreach (var group in GetComponentsInParent<CanvasGroup>(true))
            {
                if (group.enabled && !group.interactable)
                    return false;
                if (group.ignoreParentGroups)
                    break;
            }
            return m_Interactable;
        }

        internal bool Accepts(PointerEventData pointer) =>
            pointer.button == PointerEventData.InputButton.Left && IsActive() && IsInteractable();

        public virtual void OnPointerDown(PointerEventData eventData)
        {
            if (Accepts(eventData) && m_Navigation.m_Mode != Navigation.Mode.None)
                EventSystem.current?.SetSelectedGameObject(gameObject, eventData);
        }

        public virtual void OnPointerUp(PointerEventData eventData) { }

        public virtual void OnPointerEnter(PointerEventData eventData) { }

        public virtual void OnPointerExit(PointerEventData eventData) { }

        public virtual void OnSelect(BaseEventData eventData) { }

        public virtual void OnDeselect(BaseEventData eventData) { }

        void Reset() => m_TargetGraphic = GetComponent<Graphic>();
    }
}
