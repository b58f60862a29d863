#nullable disable
using System.Collections.Generic;

namespace UnityEngine.EventSystems
{
    public abstract class UIBehaviour : MonoBehaviour
    {
        public virtual bool IsActive() => isActiveAndEnabled;
    }

    public abstract class BaseRaycaster : UIBehaviour
    {
        public abstract Camera eventCamera { get; }
        public virtual int sortOrderPriority => int.MinValue;
        public virtual int renderOrderPriority => int.MinValue;

        public abstract void Raycast(PointerEventData eventData, List<RaycastResult> resultAppendList);
    }

    /// <summary>No module here turns a device's input into events.</summary>
    [RequireComponent(typeof(EventSystem))]
    public abstract class BaseInputModule : UIBehaviour
    {
        [SerializeField]
        bool m_SendPointerHoverToParent = true;

        public abstract void Process();
    }

    public abstract class PointerInputModule : BaseInputModule
    {
        public const int kMouseLeftId = -1;
    }
}
