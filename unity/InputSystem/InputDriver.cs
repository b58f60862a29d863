#nullable enable
#if SCENEWARD_INPUT_SYSTEM && ENABLE_INPUT_SYSTEM
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Commands;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.LowLevel;
using TouchPhase = UnityEngine.InputSystem.TouchPhase;

namespace Sceneward.VirtualInput
{
    /// <summary>
    /// Sends a play test's input through devices of its own, by the queue that real devices use. It is compiled only where
    /// the Input System is installed and active.
    /// </summary>
    internal sealed class InputDriver : PlayDriver
    {
        // With input read in FixedUpdate, several frames can pass before one reads it.
        const int ArrivalTime = 1000;
        const int ArrivalFrames = 30;

        readonly Dictionary<InputDeviceKind, VirtualDevice> devices = new();
        readonly List<InputDevice> added = new();

        /// <summary>The devices whose last event the game has not read yet.</summary>
        readonly HashSet<InputDevice> awaited = new();
        readonly Stack<Action> undo = new();
        Touchscreen? touchscreen;
        TouchState? finger;
        int touches;
        Vector2? pointer;

        public override bool Offers(PlayStep.KindOneofCase kind) => kind == PlayStep.KindOneofCase.Input;

        public override void Begin(PlayTestRequest test)
        {
            undo.Push(FocusRules.Lift());
            var changes = test.Steps.Where(step => step.Input != null).SelectMany(step => step.Input!.Changes).ToList();
            var kinds = changes.SelectMany(change => change.Controls).Select(control => control.Device).ToList();
            // Control schemes pair a keyboard with a mouse, and a machine in CI has neither.
            if (kinds.Exists(kind => kind != InputDeviceKind.Gamepad) || changes.Exists(change => change.Mouse != null))
            {
                devices[InputDeviceKind.Keyboard] = new VirtualDevice(Add<Keyboard>());
                devices[InputDeviceKind.Mouse] = new VirtualDevice(Add<Mouse>());
            }
            if (kinds.Contains(InputDeviceKind.Gamepad))
                devices[InputDeviceKind.Gamepad] = new VirtualDevice(Add<Gamepad>());
            if (changes.Exists(change => change.Touch != null))
                touchscreen = Add<Touchscreen>();
            undo.Push(InputEvents.Event(OnEvent).Dispose);
            undo.Push(InputEvents.AfterUpdate(StayCurrent).Dispose);
        }

        public override IEnumerable Start(PlayStep step, StepOutcome outcome)
        {
            foreach (var change in step.Input!.Changes)
            {
                Send(change);
                var sentAt = Clock.Now;
                for (var frames = 0; awaited.Count > 0; frames++)
                {
                    if (frames >= ArrivalFrames && Clock.Now - sentAt > ArrivalTime)
                        throw new CommandException(
                            Codes.Timeout,
                            $"The game did not read the input. Its update mode is {InputSystem.settings.updateMode}, "
                                + $"and its time scale {Time.timeScale}."
                        );
                    yield return null;
                }
                outcome.ArrivedAt.Add(PlayTestRun.Current!.Reply.Frames);
                for (var frame = 1; frame < change.Frames; frame++)
                    yield return null;
            }
        }

        public override void LetGo()
        {
            foreach (var device in devices.Values)
                device.ReleaseAll();
            if (finger is { } touch)
                Touch(TouchPhase.Canceled, touch.position);
        }

        public override void End()
        {
            // The game's own callbacks run here. The Input System catches what they throw.
            while (undo.Count > 0)
                undo.Pop()();
        }

        T Add<T>()
            where T : InputDevice
        {
            var device = InputSystem.AddDevice<T>($"Sceneward {typeof(T).Name}");
            added.Add(device);
            // Leaving play mode would not remove it. The reset cancels the actions that it holds.
            undo.Push(() =>
            {
                if (device.added)
                    InputSystem.ResetDevice(device);
                InputSystem.RemoveDevice(device);
            });
            return device;
        }

        void Send(InputChange change)
        {
            foreach (var controls in change.Controls.GroupBy(control => control.Device))
                Send(controls.Key, controls.Select(control => (control.Path, control.Value)).ToArray());
            if (change.Mouse is { } place)
            {
                var to = place.ToPixels();
                var by = to - (pointer ?? new Vector2(Screen.width / 2f, Screen.height / 2f));
                pointer = to;
                Send(
                    InputDeviceKind.Mouse,
                    ("position/x", to.x),
                    ("position/y", to.y),
                    ("delta/x", by.x),
                    ("delta/y", by.y)
                );
            }
            if (change.Touch is { } touch)
            {
                var phase = touch.Stage switch
                {
                    TouchStage.Began => TouchPhase.Began,
                    TouchStage.Moved => TouchPhase.Moved,
                    _ => TouchPhase.Ended,
                };
                Touch(phase, touch.At!.ToPixels());
            }
        }

        void Send(InputDeviceKind kind, params (string Path, float Value)[] values)
        {
            // Until it is moved, the mouse is in the middle of the Game view.
            if (kind == InputDeviceKind.Mouse && pointer == null)
                Send(
                    new InputChange
                    {
                        Mouse = new ScreenPoint { X = 0.5f, Y = 0.5f },
                    }
                );
            devices[kind].Send(values);
            awaited.Add(devices[kind].Device);
        }

        void Touch(TouchPhase phase, Vector2 position)
        {
            // A touch's id is never 0, and is its own from its beginning to its end (Touchscreen.cs).
            touches += phase == TouchPhase.Began ? 1 : 0;
            var state = new TouchState
            {
                touchId = touches,
                phase = phase,
                position = position,
            };
            finger = phase is TouchPhase.Began or TouchPhase.Moved ? state : null;
            InputSystem.QueueStateEvent(touchscreen, state);
            awaited.Add(touchscreen!);
        }

        // An event that the focus rules drop or give to the Editor never comes here in one of the game's updates.
        void OnEvent(InputEventPtr _, InputDevice device)
        {
            if (InputState.currentUpdateType != InputUpdateType.Editor)
                awaited.Remove(device);
        }

        // Otherwise a person who nudges the real mouse would take Mouse.current from us, with the buttons that we hold.
        void StayCurrent()
        {
            foreach (var device in added.Where(device => device.added && !IsCurrent(device)))
                device.MakeCurrent();
        }

        static bool IsCurrent(InputDevice device) =>
            device == Keyboard.current
            || device == Mouse.current
            || device == Gamepad.current
            || device == Touchscreen.current;
    }
}
#endif
