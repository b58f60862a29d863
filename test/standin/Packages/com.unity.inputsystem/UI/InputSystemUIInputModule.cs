#nullable disable
#if UNITY_INPUT_SYSTEM_ENABLE_UI
using UnityEngine.EventSystems;

namespace UnityEngine.InputSystem.UI
{
    /// <summary>It has no actions, so a virtual mouse moves over no UI.</summary>
    public class InputSystemUIInputModule : BaseInputModule
    {
        public override void Process() { }
    }
}
#endif
