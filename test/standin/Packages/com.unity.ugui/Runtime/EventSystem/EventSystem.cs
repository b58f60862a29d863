#nullable disable
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine.EventSystems
{
    [DisallowMultipleComponent]
    public class EventSystem : UIBehaviour
    {
        [SerializeField]
        GameObject m_FirstSelected;

        [SerializeField]
        bool m_sendNavigationEvents = true;

        [SerializeField]
        int m_DragThreshold = 10;

        /// <summary>There is none in edit mode.</summary>
        public static EventSystem current =>
            Application.isPlaying ? FindObjectsOfType<EventSystem>().FirstOrDefault(each => each.enabled) : null;

        /// <summary>Null until its first Update.</summary>
        public BaseInputModule currentInputModule { get; private set; }
        public GameObject currentSelectedGameObject { get; private set; }
        public int pixelDragThreshold => m_DragThreshold;

        public void SetSelectedGameObject(GameObject selected, BaseEventData pointer)
        {
            if (selected == currentSelectedGameObject)
                return;
            ExecuteEvents.Execute(currentSelectedGameObject, pointer, ExecuteEvents.deselectHandler);
            currentSelectedGameObject = selected;
            ExecuteEvents.Execute(selected, pointer, ExecuteEvents.selectHandler);
        }

        /// <summary>The topmost comes first.</summary>
        public void RaycastAll(PointerEventData eventData, List<RaycastResult> raycastResults)
        {
            var hits = new List<RaycastResult>();
            foreach (var raycaster in FindObjectsOfType<BaseRaycaster>().Where(each => each.enabled))
                raycaster.Raycast(eventData, hits);
            raycastResults.Clear();
            raycastResults.AddRange(
                hits.OrderByDescending(hit =>
                    (hit.module.sortOrderPriority, hit.module.renderOrderPriority, hit.sortingOrder, hit.depth)
                )
            );
        }

        void Update()
        {
            currentInputModule = GetComponents<BaseInputModule>().FirstOrDefault(each => each.enabled);
            currentInputModule?.Process();
        }
    }
}
