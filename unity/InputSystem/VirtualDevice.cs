#nullable enable
#if SCENEWARD_INPUT_SYSTEM && ENABLE_INPUT_SYSTEM
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.LowLevel;

namespace Sceneward.VirtualInput
{
    /// <summary>A device and what is held on it. An event replaces the whole state, so each repeats all that is held.</summary>
    internal sealed class VirtualDevice
    {
        readonly List<(string Path, float Value)> held = new();

        public VirtualDevice(InputDevice device) => Device = device;

        public InputDevice Device { get; }

        public void Send(params (string Path, float Value)[] values)
        {
            var state = held.Where(one => !values.Any(value => value.Path == one.Path))
                .Concat(values.Where(value => value.Value != 0))
                .ToList();
            using (StateEvent.FromDefaultStateFor(Device, out var stateEvent))
            {
                foreach (var (path, value) in state)
                    Control(path).WriteValueIntoEvent(value, stateEvent);
                InputSystem.QueueEvent(stateEvent);
            }
            held.Clear();
            // These two are movements, which a repeat would add again.
            held.AddRange(state.Where(one => !IsUnder("delta", one.Path) && !IsUnder("scroll", one.Path)));
        }

        public void ReleaseAll()
        {
            if (held.RemoveAll(one => !IsUnder("position", one.Path)) > 0)
                Send();
        }

        static bool IsUnder(string parent, string path) => path.StartsWith(parent + "/", StringComparison.Ordinal);

        InputControl<float> Control(string path) =>
            Device.TryGetChildControl(path) as InputControl<float>
            ?? throw new CommandException(
                Codes.InvalidArgument,
                $"In this version of the Input System, a {Device.layout} has no control {path}."
            );
    }
}
#endif
