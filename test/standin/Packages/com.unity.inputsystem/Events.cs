#nullable disable
using System;
using System.Collections.Generic;

namespace UnityEngine.InputSystem.LowLevel
{
    public enum InputUpdateType
    {
        None = 0,
        Dynamic = 1,
        Fixed = 2,
        Editor = 8,
        Manual = 16,
    }

    public static class InputState
    {
        /// <summary>The last update's type, which also decides whose state a control reads.</summary>
        public static InputUpdateType currentUpdateType { get; internal set; }
    }

    sealed class DeviceState : Dictionary<string, float>
    {
        public DeviceState() { }

        public DeviceState(DeviceState other)
            : base(other) { }

        public float Get(string slot) => TryGetValue(slot, out var value) ? value : 0;
    }

    sealed class StateBuffer
    {
        public DeviceState Now = new DeviceState();
        public DeviceState Before = new DeviceState();
    }

    sealed class InputEvent
    {
        public InputDevice Device;
        public DeviceState State = new DeviceState();
        public TouchState Touch;
    }

    public struct InputEventPtr
    {
        internal InputEvent Event;
    }

    public struct TouchState
    {
        public int touchId;
        public Vector2 position;

        public TouchPhase phase { get; set; }
    }

    public struct StateEvent
    {
        /// <summary>The real one returns the event's memory, as a NativeArray.</summary>
        public static IDisposable FromDefaultStateFor(InputDevice device, out InputEventPtr eventPtr)
        {
            InputSystem.RequireAdded(device);
            eventPtr = new InputEventPtr { Event = new InputEvent { Device = device } };
            return null;
        }
    }
}
