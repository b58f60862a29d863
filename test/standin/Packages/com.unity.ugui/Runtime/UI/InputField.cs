#nullable disable
using System;
using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    /// <summary>Its caret is always at the end, and it selects all or nothing. It validates only whole numbers.</summary>
    public class InputField : Selectable, IPointerClickHandler
    {
        public enum CharacterValidation
        {
            None,
            Integer,
        }

        [Serializable]
        public class SubmitEvent : UnityEvent<string> { }

        [Serializable]
        public class EndEditEvent : UnityEvent<string> { }

        [Serializable]
        public class OnChangeEvent : UnityEvent<string> { }

        [SerializeField]
        Text m_TextComponent;

        [SerializeField]
        Graphic m_Placeholder;

        [SerializeField]
        int m_ContentType,
            m_InputType;

        [SerializeField]
        char m_AsteriskChar = '*';

        [SerializeField]
        int m_KeyboardType,
            m_LineType;

        [SerializeField]
        bool m_HideMobileInput;

        [SerializeField]
        CharacterValidation m_CharacterValidation;

        [SerializeField]
        int m_CharacterLimit;

        [SerializeField]
        SubmitEvent m_OnSubmit = new SubmitEvent();

        [SerializeField]
        EndEditEvent m_OnDidEndEdit = new EndEditEvent();

        [SerializeField]
        OnChangeEvent m_OnValueChanged = new OnChangeEvent();

        [SerializeField]
        Color m_CaretColor = new Color32(50, 50, 50, 255);

        [SerializeField]
        bool m_CustomCaretColor;

        [SerializeField]
        Color m_SelectionColor = new Color32(168, 206, 255, 192);

        [SerializeField]
        string m_Text = "";

        [SerializeField]
        float m_CaretBlinkRate = 0.85f;

        [SerializeField]
        int m_CaretWidth = 1;

        [SerializeField]
        bool m_ReadOnly,
            m_ShouldActivateOnSelect = true;

        bool wantsFocus;
        bool isAllSelected;

        public string text => m_Text;
        public bool readOnly => m_ReadOnly;
        public bool isFocused { get; private set; }
        public SubmitEvent onSubmit => m_OnSubmit;
        public EndEditEvent onEndEdit => m_OnDidEndEdit;
        public OnChangeEvent onValueChanged => m_OnValueChanged;

        /// <summary>The focus comes only at the next LateUpdate, and never without a text that has a font.</summary>
        public void ActivateInputField() =>
            wantsFocus |= m_TextComponent && m_TextComponent.font && IsActive() && IsInteractable();

        public void DeactivateInputField()
        {
            if (!isFocused)
                return;
            isFocused = false;
            m_OnDidEndEdit.Invoke(m_Text);
        }

        /// <summary>It needs no focus, leaves the label as it was, and does not end the edit at Return.</summary>
        public void ProcessEvent(Event e)
        {
            var kept = isAllSelected ? "" : m_Text;
            if (e.keyCode == KeyCode.A && (e.modifiers & EventModifiers.Control) != 0)
                isAllSelected = true;
            else if (e.keyCode == KeyCode.Backspace)
                Edit(kept.Substring(0, Math.Max(0, kept.Length - 1)));
            else if (Takes(e.character) && (m_CharacterLimit == 0 || kept.Length < m_CharacterLimit))
                Edit(kept + e.character);
        }

        public void ForceLabelUpdate() => m_TextComponent.text = m_Text;

        public override void OnPointerDown(PointerEventData eventData)
        {
            if (!Accepts(eventData))
                return;
            isAllSelected = false;
            EventSystem.current.SetSelectedGameObject(gameObject, eventData);
        }

        public virtual void OnPointerClick(PointerEventData eventData) => ActivateInputField();

        public override void OnSelect(BaseEventData eventData)
        {
            if (m_ShouldActivateOnSelect)
                ActivateInputField();
        }

        public override void OnDeselect(BaseEventData eventData) => DeactivateInputField();

        bool Takes(char letter) =>
            m_CharacterValidation == CharacterValidation.Integer
                ? char.IsDigit(letter)
                : !char.IsControl(letter) && !char.IsSurrogate(letter);

        void Edit(string next)
        {
            isAllSelected = false;
            if (!m_ReadOnly && next != m_Text)
                m_OnValueChanged.Invoke(m_Text = next);
        }

        void LateUpdate()
        {
            if (wantsFocus && !isFocused)
                isFocused = isAllSelected = true;
            wantsFocus = false;
        }
    }
}
