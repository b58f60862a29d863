#nullable disable
using UnityEditor;

namespace UnityEngine.InputSystem
{
    /// <summary>The real one is an object that outlives a reload, and often an asset of the project.</summary>
    public class InputSettings
    {
        const string Prefix = "Standin.InputSettings.";
        static readonly string[] names =
        {
            nameof(updateMode),
            nameof(backgroundBehavior),
            nameof(editorInputBehaviorInPlayMode),
        };

        public enum UpdateMode
        {
            ProcessEventsInDynamicUpdate,
            ProcessEventsInFixedUpdate,
            ProcessEventsManually,
        }

        public enum BackgroundBehavior
        {
            ResetAndDisableNonBackgroundDevices,
            ResetAndDisableAllDevices,
            IgnoreFocus,
        }

        public enum EditorInputBehaviorInPlayMode
        {
            PointersAndKeyboardsRespectGameViewFocus,
            AllDevicesRespectGameViewFocus,
            AllDeviceInputAlwaysGoesToGameView,
        }

        public UpdateMode updateMode
        {
            get => (UpdateMode)Get(nameof(updateMode));
            set => Set(nameof(updateMode), (int)value);
        }

        public BackgroundBehavior backgroundBehavior
        {
            get => (BackgroundBehavior)Get(nameof(backgroundBehavior));
            set => Set(nameof(backgroundBehavior), (int)value);
        }

        public EditorInputBehaviorInPlayMode editorInputBehaviorInPlayMode
        {
            get => (EditorInputBehaviorInPlayMode)Get(nameof(editorInputBehaviorInPlayMode));
            set => Set(nameof(editorInputBehaviorInPlayMode), (int)value);
        }

        /// <summary>What is changed in play mode ends with it, and what was changed before stays.</summary>
        internal static void OnPlayModeChange(PlayModeStateChange change)
        {
            foreach (var name in names)
            {
                if (change == PlayModeStateChange.ExitingEditMode)
                    Set($"{name}.before", Get(name));
                else if (change == PlayModeStateChange.EnteredEditMode)
                    Set(name, Get($"{name}.before"));
            }
        }

        static int Get(string name) => SessionState.GetInt(Prefix + name, 0);

        static void Set(string name, int value) => SessionState.SetInt(Prefix + name, value);
    }
}
