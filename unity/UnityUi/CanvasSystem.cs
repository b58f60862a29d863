#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Commands;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Sceneward.UnityUi
{
    internal sealed class CanvasSystem : UiSystem
    {
        public override IEnumerable<UiTarget> Elements() =>
            SceneScope
                .All()
                .Where(scope => scope.Stage == null)
                .SelectMany(scope => scope.Scene.GetRootGameObjects())
                .SelectMany(root => root.GetComponentsInChildren<RectTransform>(includeInactive: true))
                .Select(rect => new CanvasTarget(rect));

        public override string? CoverAt(Vector2 point, float order) =>
            HitsAt(point).FirstOrDefault() is { module: GraphicRaycaster raycaster } top
            && raycaster.sortOrderPriority >= order
                ? PathOf(top.gameObject.transform)
                : null;

        /// <summary>The topmost comes first.</summary>
        public static List<RaycastResult> HitsAt(Vector2 point)
        {
            var hits = new List<RaycastResult>();
            if (EventSystem.current is var system && system != null)
                system.RaycastAll(new PointerEventData(system) { position = point }, hits);
            return hits;
        }

        public static IEnumerable<Transform> Upwards(Transform? from)
        {
            for (; from != null; from = from.parent)
                yield return from;
        }

        public static string PathOf(Component part) =>
            string.Join("/", Upwards(part.transform).Reverse().Select(one => one.name));
    }
}
