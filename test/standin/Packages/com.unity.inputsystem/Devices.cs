#nullable disable
using System.Linq;
using UnityEngine.InputSystem.Controls;
using UnityEngine.InputSystem.LowLevel;

namespace UnityEngine.InputSystem
{
    public abstract class InputDevice : InputControl
    {
        internal readonly StateBuffer ForPlayer = new StateBuffer();
        internal readonly StateBuffer ForEditor = new StateBuffer();

        public string layout => GetType().Name;
        public bool added => InputSystem.devices.Contains(this);

        /// <summary>Only a loss of focus disables a device here.</summary>
        public bool enabled { get; internal set; } = true;

        /// <summary>The game and the Editor each have a state of their own.</summary>
        internal StateBuffer Buffer => InputState.currentUpdateType == InputUpdateType.Editor ? ForEditor : ForPlayer;

        public void MakeCurrent() => InputSystem.Current[GetType()] = this;

        internal static T CurrentOf<T>()
            where T : InputDevice => InputSystem.Current.TryGetValue(typeof(T), out var device) ? (T)device : null;

        internal virtual void BeginUpdate() => Buffer.Before = new DeviceState(Buffer.Now);

        /// <summary>An event replaces the whole state.</summary>
        internal virtual void Take(InputEvent inputEvent) => Buffer.Now = inputEvent.State;
    }

    public class Keyboard : InputDevice
    {
        const string Keys =
            "escape space enter tab backquote quote semicolon comma period slash backslash leftBracket rightBracket "
            + "minus equals upArrow downArrow leftArrow rightArrow leftShift rightShift leftAlt rightAlt leftCtrl "
            + "rightCtrl leftMeta rightMeta contextMenu backspace pageDown pageUp home end insert delete capsLock "
            + "numLock printScreen scrollLock pause numpadEnter numpadDivide numpadMultiply numpadPlus numpadMinus "
            + "numpadPeriod numpadEquals";

        // As before version 1.14, the function keys end at F12.
        public Keyboard()
        {
            var names = Keys.Split(' ')
                .Concat("abcdefghijklmnopqrstuvwxyz0123456789".Select(letter => letter.ToString()))
                .Concat(Enumerable.Range(0, 10).Select(digit => $"numpad{digit}"))
                .Concat(Enumerable.Range(1, 12).Select(number => $"f{number}"));
            foreach (var key in names)
                Add(key, new KeyControl());
        }

        public static Keyboard current => CurrentOf<Keyboard>();

        public KeyControl spaceKey => (KeyControl)this["space"];
        public KeyControl enterKey => (KeyControl)this["enter"];
        public KeyControl escapeKey => (KeyControl)this["escape"];
        public KeyControl leftShiftKey => (KeyControl)this["leftShift"];
        public KeyControl leftCtrlKey => (KeyControl)this["leftCtrl"];
        public KeyControl upArrowKey => (KeyControl)this["upArrow"];
        public KeyControl downArrowKey => (KeyControl)this["downArrow"];
        public KeyControl leftArrowKey => (KeyControl)this["leftArrow"];
        public KeyControl rightArrowKey => (KeyControl)this["rightArrow"];
        public KeyControl wKey => (KeyControl)this["w"];
        public KeyControl aKey => (KeyControl)this["a"];
        public KeyControl sKey => (KeyControl)this["s"];
        public KeyControl dKey => (KeyControl)this["d"];
        public KeyControl eKey => (KeyControl)this["e"];
    }

    public abstract class Pointer : InputDevice { }

    public class Mouse : Pointer
    {
        static readonly string[] movements = { "delta/x", "delta/y", "scroll/x", "scroll/y" };

        public Mouse()
        {
            position = Add("position", new Vector2Control());
            delta = Add("delta", new DeltaControl());
            scroll = Add("scroll", new DeltaControl());
            foreach (var button in "left right middle forward back".Split(' '))
                Add($"{button}Button", new ButtonControl());
        }

        public static Mouse current => CurrentOf<Mouse>();

        public Vector2Control position { get; }
        public DeltaControl delta { get; }
        public DeltaControl scroll { get; }
        public ButtonControl leftButton => (ButtonControl)this["leftButton"];
        public ButtonControl rightButton => (ButtonControl)this["rightButton"];
        public ButtonControl middleButton => (ButtonControl)this["middleButton"];

        /// <summary>Movements add up within an update, and are zero again at the next.</summary>
        internal override void BeginUpdate()
        {
            base.BeginUpdate();
            foreach (var slot in movements)
                Buffer.Now.Remove(slot);
        }

        internal override void Take(InputEvent inputEvent)
        {
            foreach (var slot in movements)
                inputEvent.State[slot] = inputEvent.State.Get(slot) + Buffer.Now.Get(slot);
            base.Take(inputEvent);
        }
    }

    public class Gamepad : InputDevice
    {
        const string Buttons =
            "buttonSouth buttonNorth buttonEast buttonWest leftShoulder rightShoulder leftTrigger rightTrigger "
            + "leftStickPress rightStickPress start select";

        public Gamepad()
        {
            leftStick = Add("leftStick", new StickControl());
            rightStick = Add("rightStick", new StickControl());
            dpad = Add("dpad", new DpadControl());
            foreach (var button in Buttons.Split(' '))
                Add(button, new ButtonControl());
        }

        public static Gamepad current => CurrentOf<Gamepad>();

        public StickControl leftStick { get; }
        public StickControl rightStick { get; }
        public DpadControl dpad { get; }
        public ButtonControl buttonSouth => (ButtonControl)this["buttonSouth"];
        public ButtonControl rightTrigger => (ButtonControl)this["rightTrigger"];
    }

    public enum TouchPhase
    {
        None,
        Began,
        Moved,
        Ended,
        Canceled,
        Stationary,
    }

    /// <summary>It follows one finger.</summary>
    public class Touchscreen : Pointer
    {
        public Touchscreen() => primaryTouch = Add("primaryTouch", new TouchControl());

        public static Touchscreen current => CurrentOf<Touchscreen>();

        public TouchControl primaryTouch { get; }

        /// <summary>A touch that goes on must have the id of one that has begun.</summary>
        internal override void Take(InputEvent inputEvent)
        {
            var touch = inputEvent.Touch;
            if (touch.touchId == 0 || (touch.phase != TouchPhase.Began && touch.touchId != Buffer.Now.Get("id")))
                return;
            Buffer.Now = new DeviceState
            {
                ["id"] = touch.touchId,
                ["primaryTouch/press"] = touch.phase is TouchPhase.Ended or TouchPhase.Canceled ? 0 : 1,
                ["primaryTouch/position/x"] = touch.position.x,
                ["primaryTouch/position/y"] = touch.position.y,
            };
        }
    }
}
