#nullable enable
using System;
using UnityEngine;
using UnityEngine.UI;

namespace Sceneward.UnityUi
{
    /// <summary>An input field of uGUI or of TextMesh Pro. They have the same members, but no common base class.</summary>
    internal sealed class CanvasField
    {
        public bool IsReadOnly;
        public Func<string> Text = null!;
        public Func<bool> IsFocused = null!;
        Action<Event> process = null!;
        Action updateLabel = null!;
        Action<string> submit = null!;
        Action deactivate = null!;

        public static CanvasField? Of(Selectable? control) =>
            control switch
            {
                InputField field => new CanvasField
                {
                    IsReadOnly = field.readOnly,
                    Text = () => field.text,
                    IsFocused = () => field.isFocused,
                    process = field.ProcessEvent,
                    updateLabel = field.ForceLabelUpdate,
                    submit = text => field.onSubmit?.Invoke(text),
                    deactivate = field.DeactivateInputField,
                },
#if SCENEWARD_TEXT_MESH_PRO
                TMPro.TMP_InputField field => new CanvasField
                {
                    IsReadOnly = field.readOnly,
                    Text = () => field.text,
                    IsFocused = () => field.isFocused,
                    process = field.ProcessEvent,
                    updateLabel = field.ForceLabelUpdate,
                    submit = text => field.onSubmit?.Invoke(text),
                    deactivate = () => field.DeactivateInputField(),
                },
#endif
                _ => null,
            };

        /// <summary>Key by key, so that the field's validation and its limit apply.</summary>
        public void Type(string text, bool submits)
        {
            if (Text() != "")
            {
                // One of the two modifiers counts, by the system.
                Key(KeyCode.A, modifiers: EventModifiers.Control | EventModifiers.Command);
                Key(KeyCode.Backspace);
            }
            foreach (var character in text)
                Key(KeyCode.None, character);
            updateLabel();
            if (!submits)
                return;
            // ProcessEvent leaves it to its caller to end the edit.
            Key(KeyCode.Return);
            submit(Text());
            deactivate();
        }

        void Key(KeyCode key, char character = '\0', EventModifiers modifiers = EventModifiers.None) =>
            process(
                new Event
                {
                    type = EventType.KeyDown,
                    keyCode = key,
                    character = character,
                    modifiers = modifiers,
                }
            );
    }
}
