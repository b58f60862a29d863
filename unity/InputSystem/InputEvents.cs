#nullable enable
#if SCENEWARD_INPUT_SYSTEM && ENABLE_INPUT_SYSTEM
using System;
using Sceneward.Compat;
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.LowLevel;

namespace Sceneward.VirtualInput
{
    /// <summary>The Input System's events, subscribed to as <see cref="EditorEvents"/> does Unity's.</summary>
    internal static class InputEvents
    {
        public static IDisposable Event(Action<InputEventPtr, InputDevice> handler) =>
            EditorEvents.Subscribe(handler, it => InputSystem.onEvent += it, it => InputSystem.onEvent -= it);

        public static IDisposable AfterUpdate(Action handler) =>
            EditorEvents.Subscribe(
                handler,
                it => InputSystem.onAfterUpdate += it,
                it => InputSystem.onAfterUpdate -= it
            );
    }
}
#endif
