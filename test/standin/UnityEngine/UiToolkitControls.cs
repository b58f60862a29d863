#nullable disable
using System;

namespace UnityEngine.UIElements
{
    public abstract class EventBase : IDisposable
    {
        public void Dispose() { }
    }

    public interface IPointerEvent
    {
        Vector3 position { get; }
    }

    public abstract class PointerEventBase<T> : EventBase, IPointerEvent
        where T : PointerEventBase<T>, new()
    {
        public Vector3 position { get; private set; }

        public static T GetPooled(Event systemEvent) => new T { position = systemEvent.mousePosition };
    }

    public sealed class PointerDownEvent : PointerEventBase<PointerDownEvent> { }

    public sealed class PointerMoveEvent : PointerEventBase<PointerMoveEvent> { }

    public sealed class PointerUpEvent : PointerEventBase<PointerUpEvent> { }

    public class KeyDownEvent : EventBase
    {
        public char character { get; private set; }
        public KeyCode keyCode { get; private set; }
        public EventModifiers modifiers { get; private set; }

        public static KeyDownEvent GetPooled(char c, KeyCode keyCode, EventModifiers modifiers) =>
            new KeyDownEvent
            {
                character = c,
                keyCode = keyCode,
                modifiers = modifiers,
            };
    }

    public interface ITextEdition
    {
        bool isReadOnly { get; set; }
    }

    public interface ITextSelection
    {
        void SelectAll();
    }

    public class TextElement : VisualElement, ITextEdition, ITextSelection
    {
        internal bool isAllSelected;

        public string text { get; set; } = "";
        public ITextSelection selection => this;
        bool ITextEdition.isReadOnly { get; set; }

        void ITextSelection.SelectAll() => isAllSelected = true;
    }

    /// <summary>It captures the pointer when pressed, and clicks only if it is under the pointer at the release.</summary>
    public class Button : TextElement
    {
        public Button(Action clickEvent)
        {
            RegisterCallback<PointerDownEvent>(_ => ((Panel)panel).Capturing = this);
            RegisterCallback<PointerUpEvent>(up =>
            {
                var wasPressed = ((Panel)panel).Capturing == this;
                ((Panel)panel).Capturing = null;
                if (wasPressed && panel.Pick(up.position) == this)
                    clickEvent();
            });
        }
    }

    public class TextField : VisualElement
    {
        public static readonly string textInputUssName = "unity-text-input";

        readonly TextElement input = new TextElement();

        public TextField()
        {
            var box = new VisualElement { name = textInputUssName };
            box.Add(input);
            Add(box);
            input.RegisterCallback<KeyDownEvent>(OnKey);
        }

        public string value { get; private set; } = "";

        /// <summary>The value then follows the text only at Return.</summary>
        public bool isDelayed { get; set; }

        public bool isReadOnly
        {
            get => ((ITextEdition)input).isReadOnly;
            set => ((ITextEdition)input).isReadOnly = value;
        }

        /// <summary>Backspace counts only with the modifier that a keyboard gives it.</summary>
        void OnKey(KeyDownEvent key)
        {
            var kept = input.isAllSelected ? "" : input.text;
            if (key.keyCode == KeyCode.Backspace && key.modifiers == EventModifiers.FunctionKey)
                (input.text, input.isAllSelected) = (kept.Substring(0, Math.Max(0, kept.Length - 1)), false);
            else if (!char.IsControl(key.character))
                (input.text, input.isAllSelected) = (kept + key.character, false);
            if (!isDelayed || key.keyCode == KeyCode.Return)
                value = input.text;
        }
    }
}
