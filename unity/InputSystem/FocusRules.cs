#nullable enable
#if SCENEWARD_INPUT_SYSTEM && ENABLE_INPUT_SYSTEM
using System;
using System.Linq;
using UnityEngine;
using UnityEngine.InputSystem;

namespace Sceneward.VirtualInput
{
    internal static class FocusRules
    {
        /// <summary>
        /// Lets input reach a game that has no focus, and returns what puts the rules back. It takes both settings
        /// (InputManager.cs). Call it only in play mode: the Input System keeps what was set before that.
        /// </summary>
        public static Action Lift()
        {
            var settings = InputSystem.settings;
            var before = (settings.backgroundBehavior, settings.editorInputBehaviorInPlayMode);
            var asleep = InputSystem
                .devices.Where(device => !Application.isFocused && !device.enabled)
                .Where(device => device is Keyboard or Pointer or Gamepad)
                .ToList();
            settings.backgroundBehavior = InputSettings.BackgroundBehavior.IgnoreFocus;
            settings.editorInputBehaviorInPlayMode = InputSettings
                .EditorInputBehaviorInPlayMode
                .AllDeviceInputAlwaysGoesToGameView;
            return () =>
            {
                (settings.backgroundBehavior, settings.editorInputBehaviorInPlayMode) = before;
                // If the focus came back meanwhile, the Input System has not woken the devices that it put to sleep.
                if (Application.isFocused)
                    asleep.Where(device => device.added).ToList().ForEach(InputSystem.EnableDevice);
            };
        }
    }
}
#endif
