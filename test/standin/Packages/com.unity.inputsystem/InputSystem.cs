#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine.InputSystem.LowLevel;
using UnityEngineInternal.Input;
using static UnityEngine.InputSystem.InputSettings;

namespace UnityEngine.InputSystem
{
    /// <summary>The devices and their queue of events, with the package's rules on focus and pause. It has no actions.</summary>
    [InitializeOnLoad]
    public static partial class InputSystem
    {
        const string DevicesKey = "Standin.InputDevices";

        static readonly List<InputDevice> all = new List<InputDevice>();
        static readonly List<InputEvent> queue = new List<InputEvent>();
        static bool isEnteringPlayMode = EditorApplication.isPlayingOrWillChangePlaymode && !Application.isPlaying;

        internal static readonly Dictionary<Type, InputDevice> Current = new Dictionary<Type, InputDevice>();

        public static event Action<InputEventPtr, InputDevice> onEvent;
        public static event Action onAfterUpdate;

        public static InputSettings settings { get; } = new InputSettings();
        public static IReadOnlyList<InputDevice> devices => all;

        static bool GameIsRunning => Application.isPlaying && !EditorApplication.isPaused;

        static bool IgnoresFocus => settings.backgroundBehavior == BackgroundBehavior.IgnoreFocus;

        static bool AllGoesToGame =>
            settings.editorInputBehaviorInPlayMode == EditorInputBehaviorInPlayMode.AllDeviceInputAlwaysGoesToGameView;

        static bool GameHasFocus => Application.isFocused || (IgnoresFocus && AllGoesToGame);

        // Devices outlive a reload and the end of play mode. A machine that runs in batch mode has none of its own.
        static InputSystem()
        {
            var kept = SessionState.GetString(
                DevicesKey,
                Application.isBatchMode ? "" : "Keyboard=Keyboard,Mouse=Mouse"
            );
            foreach (var parts in kept.Split(',').Where(entry => entry != "").Select(entry => entry.Split('=')))
                Add(
                    (InputDevice)Activator.CreateInstance(Type.GetType($"UnityEngine.InputSystem.{parts[0]}")),
                    parts[1]
                );
            EditorApplication.playModeStateChanged += OnPlayModeChange;
            Application.focusChanged += OnFocusChange;
            NativeInputSystem.onUpdate = type => Update((InputUpdateType)type);
        }

        public static T AddDevice<T>(string name = null)
            where T : InputDevice => (T)Add(Activator.CreateInstance<T>(), name ?? typeof(T).Name);

        public static void RemoveDevice(InputDevice device)
        {
            if (!all.Remove(device))
                return;
            Current[device.GetType()] = all.Find(other => other.GetType() == device.GetType());
            KeepDevices();
        }

        public static void EnableDevice(InputDevice device) => device.enabled = true;

        public static void ResetDevice(InputDevice device)
        {
            RequireAdded(device);
            (GameIsRunning && GameHasFocus ? device.ForPlayer : device.ForEditor).Now = new DeviceState();
        }

        public static void QueueEvent(InputEventPtr eventPtr)
        {
            if (!isEnteringPlayMode)
                queue.Add(eventPtr.Event);
        }

        public static void QueueStateEvent(InputDevice device, TouchState state)
        {
            RequireAdded(device);
            QueueEvent(
                new InputEventPtr
                {
                    Event = new InputEvent { Device = device, Touch = state },
                }
            );
        }

        public static void Update() =>
            Update(GameIsRunning && GameHasFocus ? PlayerUpdateType : InputUpdateType.Editor);

        internal static void RequireAdded(InputDevice device)
        {
            if (!device.added)
                throw new InvalidOperationException($"The device {device.name} has not been added.");
        }

        static InputUpdateType PlayerUpdateType =>
            settings.updateMode switch
            {
                UpdateMode.ProcessEventsInFixedUpdate => InputUpdateType.Fixed,
                UpdateMode.ProcessEventsManually => InputUpdateType.Manual,
                _ => InputUpdateType.Dynamic,
            };

        static InputDevice Add(InputDevice device, string name)
        {
            device.name = name;
            device.enabled = !Application.isPlaying || GameHasFocus || IgnoresFocus || !Application.runInBackground;
            all.Add(device);
            device.MakeCurrent();
            KeepDevices();
            return device;
        }

        static void KeepDevices() =>
            SessionState.SetString(
                DevicesKey,
                string.Join(",", all.Select(device => $"{device.layout}={device.name}"))
            );

        static void Update(InputUpdateType type)
        {
            // A paused game gets no update, not even in a frame that is stepped.
            if (type != InputUpdateType.Editor && !GameIsRunning)
                return;
            // Once a frame has begun, controls read the game's state again.
            if (type != InputUpdateType.Editor)
                InputState.currentUpdateType = PlayerUpdateType;
            if (type != InputUpdateType.Editor && type != PlayerUpdateType)
                return;
            InputState.currentUpdateType = type;
            all.ForEach(device => device.BeginUpdate());
            foreach (var inputEvent in queue.Where(one => BelongsTo(type, one.Device)).ToList())
            {
                queue.Remove(inputEvent);
                if (!inputEvent.Device.added || !inputEvent.Device.enabled)
                    continue;
                onEvent?.Invoke(new InputEventPtr { Event = inputEvent }, inputEvent.Device);
                inputEvent.Device.Take(inputEvent);
                inputEvent.Device.MakeCurrent();
            }
            onAfterUpdate?.Invoke();
        }

        /// <summary>Whether this update takes the device's events. Otherwise they wait in the queue.</summary>
        static bool BelongsTo(InputUpdateType type, InputDevice device)
        {
            var reachesUnfocusedGame =
                settings.backgroundBehavior != BackgroundBehavior.ResetAndDisableAllDevices
                && settings.editorInputBehaviorInPlayMode switch
                {
                    EditorInputBehaviorInPlayMode.AllDevicesRespectGameViewFocus => false,
                    EditorInputBehaviorInPlayMode.AllDeviceInputAlwaysGoesToGameView => true,
                    _ => device is not (Keyboard or Pointer),
                };
            var isForGame =
                (IgnoresFocus && AllGoesToGame) || (GameIsRunning && (GameHasFocus || reachesUnfocusedGame));
            return isForGame == (type != InputUpdateType.Editor);
        }

        // Under IgnoreFocus nothing is disabled, and nothing that was disabled earlier is enabled again.
        static void OnFocusChange(bool focused)
        {
            var runsInBackground = !AllGoesToGame || Application.runInBackground;
            if (!Application.isPlaying || (IgnoresFocus && runsInBackground) || (!focused && !runsInBackground))
                return;
            foreach (var device in all)
            {
                device.enabled = focused;
                device.ForPlayer.Now = new DeviceState();
            }
        }

        static void OnPlayModeChange(PlayModeStateChange change)
        {
            InputSettings.OnPlayModeChange(change);
            isEnteringPlayMode = change == PlayModeStateChange.ExitingEditMode;
            if (change != PlayModeStateChange.ExitingPlayMode)
                return;
            foreach (var device in all)
            {
                device.enabled = true;
                device.ForPlayer.Now = new DeviceState();
            }
        }
    }
}
