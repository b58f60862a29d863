#nullable disable
using System;

namespace UnityEngine
{
    public enum EventType
    {
        MouseDown,
        MouseUp,
        MouseMove,
        MouseDrag,
        KeyDown,
    }

    [Flags]
    public enum EventModifiers
    {
        None = 0,
        Shift = 1,
        Control = 2,
        Alt = 4,
        Command = 8,
        FunctionKey = 64,
    }

    public enum KeyCode
    {
        None = 0,
        Backspace = 8,
        Return = 13,
        Space = 32,
        A = 97,
    }

    public sealed partial class Event
    {
        public EventType type { get; set; }
        public Vector2 mousePosition { get; set; }
        public Vector2 delta { get; set; }
        public int button { get; set; }
        public int clickCount { get; set; }
        public char character { get; set; }
        public KeyCode keyCode { get; set; }
        public EventModifiers modifiers { get; set; }
    }

    public enum CursorLockMode
    {
        None,
        Locked,
        Confined,
    }

    public partial class Cursor
    {
        public static CursorLockMode lockState { get; set; }
    }

    public partial struct Vector2
    {
        public float sqrMagnitude => x * x + y * y;
    }
}
