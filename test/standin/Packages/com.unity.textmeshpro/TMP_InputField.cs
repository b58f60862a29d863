#nullable disable
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace TMPro
{
    /// <summary>Only what typing uses. It has neither the real script's GUID nor its saved fields.</summary>
    public class TMP_InputField : Selectable
    {
        bool wantsFocus;
        bool isAllSelected;

        public string text { get; set; } = "";
        public bool readOnly { get; set; }
        public bool isFocused { get; private set; }
        public UnityEvent<string> onSubmit { get; } = new UnityEvent<string>();

        public override void OnSelect(BaseEventData eventData) => wantsFocus = true;

        public void DeactivateInputField(bool clearSelection = false) => isFocused = false;

        public void ForceLabelUpdate() { }

        public void ProcessEvent(Event e)
        {
            if (e.keyCode == KeyCode.A && (e.modifiers & EventModifiers.Control) != 0)
                isAllSelected = true;
            else if (e.keyCode == KeyCode.Backspace && isAllSelected)
                (text, isAllSelected) = ("", false);
            else if (!char.IsControl(e.character))
                text += e.character;
        }

        void LateUpdate() => (isFocused, wantsFocus) = (isFocused || wantsFocus, false);
    }
}
