#nullable disable
using System.Linq;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    /// <summary>A component that sets RectTransforms before the canvases are drawn.</summary>
    interface IDrivesLayout
    {
        void Drive();
    }

    /// <summary>uGUI lays out what has changed, in edit mode too. This lays out everything, at each tick.</summary>
    static class CanvasUpdates
    {
        [UnityEditor.InitializeOnLoadMethod]
        static void Subscribe()
        {
            Canvas.preWillRenderCanvases += () =>
            {
                foreach (var scaler in Object.FindObjectsOfType<CanvasScaler>().Where(each => each.enabled))
                    scaler.Apply();
            };
            Canvas.willRenderCanvases += () =>
            {
                var drivers = Object
                    .FindObjectsOfType<UIBehaviour>()
                    .Where(each => each is IDrivesLayout && each.enabled);
                foreach (var driver in drivers.OrderBy(each => each.GetComponentsInParent<Transform>(true).Length))
                    ((IDrivesLayout)driver).Drive();
            };
        }
    }
}
