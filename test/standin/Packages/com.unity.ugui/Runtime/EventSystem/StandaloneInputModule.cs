#nullable disable

namespace UnityEngine.EventSystems
{
    public class StandaloneInputModule : PointerInputModule
    {
        [SerializeField]
        string m_HorizontalAxis = "Horizontal",
            m_VerticalAxis = "Vertical",
            m_SubmitButton = "Submit",
            m_CancelButton = "Cancel";

        [SerializeField]
        float m_InputActionsPerSecond = 10,
            m_RepeatDelay = 0.5f;

        [SerializeField]
        bool m_ForceModuleActive;

        /// <summary>It reads the legacy Input class, which throws in a project that has only the Input System.</summary>
        public override void Process()
        {
#if !ENABLE_LEGACY_INPUT_MANAGER
            throw new System.InvalidOperationException(
                "The legacy Input class was read while only the Input System is active."
            );
#endif
        }
    }
}
