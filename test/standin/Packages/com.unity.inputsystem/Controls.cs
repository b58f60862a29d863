#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.InputSystem.LowLevel;

namespace UnityEngine.InputSystem
{
    /// <summary>A device's state is a table of numbers, and a control reads its own out of it.</summary>
    public abstract class InputControl
    {
        readonly List<InputControl> children = new List<InputControl>();

        public string name { get; internal set; }
        public InputControl parent { get; private set; }
        public InputDevice device => parent?.device ?? (InputDevice)this;

        /// <summary>Its path within the device.</summary>
        internal string Slot => parent is InputDevice ? name : $"{parent.Slot}/{name}";

        public InputControl this[string path] =>
            TryGetChildControl(path) ?? throw new KeyNotFoundException($"{name} has no control {path}.");

        public InputControl TryGetChildControl(string path) =>
            path.Split('/')
                .Aggregate(this, (control, part) =>
                    control?.children.Find(child => child.name.Equals(part, StringComparison.OrdinalIgnoreCase))
                );

        internal T Add<T>(string childName, T child)
            where T : InputControl
        {
            (child.name, child.parent) = (childName, this);
            children.Add(child);
            return child;
        }
    }

    public abstract class InputControl<TValue> : InputControl
        where TValue : struct
    {
        public TValue ReadValue() => Read(device.Buffer.Now);

        internal abstract TValue Read(DeviceState state);

        internal virtual void Write(TValue value, DeviceState state) =>
            throw new NotSupportedException($"{name} can't be written.");
    }

    public static class InputControlExtensions
    {
        public static void WriteValueIntoEvent<TValue>(
            this InputControl<TValue> control,
            TValue value,
            InputEventPtr eventPtr
        )
            where TValue : struct => control.Write(value, eventPtr.Event.State);
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class AxisControl : InputControl<float>
    {
        internal override float Read(DeviceState state) => state.Get(Slot);

        internal override void Write(float value, DeviceState state) => state[Slot] = value;
    }

    /// <summary>
    /// An edge is the difference between two updates, so a press and a release within one are not seen. The package
    /// works so before version 1.9.
    /// </summary>
    public class ButtonControl : AxisControl
    {
        const float PressPoint = 0.5f;

        public bool isPressed => ReadValue() >= PressPoint;
        public bool wasPressedThisFrame => isPressed && !WasPressed;
        public bool wasReleasedThisFrame => !isPressed && WasPressed;

        bool WasPressed => Read(device.Buffer.Before) >= PressPoint;
    }

    public class KeyControl : ButtonControl { }

    public class Vector2Control : InputControl<Vector2>
    {
        public Vector2Control() => (x, y) = (Add("x", new AxisControl()), Add("y", new AxisControl()));

        public AxisControl x { get; }
        public AxisControl y { get; }

        internal override Vector2 Read(DeviceState state) => new Vector2(x.Read(state), y.Read(state));
    }

    public class DeltaControl : Vector2Control { }

    /// <summary>It has no dead zone here. Its four directions share the state of its two axes.</summary>
    public class StickControl : Vector2Control
    {
        public StickControl()
        {
            up = Add("up", new Direction(y, 1));
            down = Add("down", new Direction(y, -1));
            left = Add("left", new Direction(x, -1));
            right = Add("right", new Direction(x, 1));
        }

        public ButtonControl up { get; }
        public ButtonControl down { get; }
        public ButtonControl left { get; }
        public ButtonControl right { get; }

        sealed class Direction : ButtonControl
        {
            readonly AxisControl axis;
            readonly int sign;

            public Direction(AxisControl axis, int sign) => (this.axis, this.sign) = (axis, sign);

            internal override float Read(DeviceState state) => Math.Max(0, sign * axis.Read(state));

            internal override void Write(float value, DeviceState state) => axis.Write(sign * value, state);
        }
    }

    public class DpadControl : InputControl<Vector2>
    {
        public DpadControl()
        {
            (up, down) = (Add("up", new ButtonControl()), Add("down", new ButtonControl()));
            (left, right) = (Add("left", new ButtonControl()), Add("right", new ButtonControl()));
        }

        public ButtonControl up { get; }
        public ButtonControl down { get; }
        public ButtonControl left { get; }
        public ButtonControl right { get; }

        internal override Vector2 Read(DeviceState state) =>
            new Vector2(right.Read(state) - left.Read(state), up.Read(state) - down.Read(state));
    }

    public class TouchControl : InputControl
    {
        public TouchControl()
        {
            press = Add("press", new ButtonControl());
            position = Add("position", new Vector2Control());
        }

        public ButtonControl press { get; }
        public Vector2Control position { get; }
    }
}
