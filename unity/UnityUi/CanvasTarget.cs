#nullable enable
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Commands;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;
using static Sceneward.Protocol.FailureReason;
using static Sceneward.UnityUi.CanvasSystem;

namespace Sceneward.UnityUi
{
    /// <summary>Unity's own raycast decides whether it is hit. The rest only finds out why it is not.</summary>
    internal sealed class CanvasTarget : UiTarget
    {
        readonly RectTransform rect;
        CanvasField? field;

        public CanvasTarget(RectTransform rect) => this.rect = rect;

        public override string Name => rect.name;
        public override string Path => PathOf(rect);
        public override string Text => field!.Text();

        public override float SortingOrder =>
            Canvas.renderMode == RenderMode.ScreenSpaceOverlay ? Canvas.sortingOrder : float.MinValue;

        Canvas Canvas => rect.GetComponentInParent<Canvas>(true);

        Camera? Camera =>
            Canvas.renderMode == RenderMode.ScreenSpaceOverlay ? null
            : Canvas.GetComponent<BaseRaycaster>() is var raycaster && raycaster != null ? raycaster.eventCamera
            : Canvas.worldCamera;

        public override CommandException? WhyHidden()
        {
            var canvases = rect.GetComponentsInParent<Canvas>(true);
            return Blame(UiInactive, Upwards(rect).LastOrDefault(one => !one.gameObject.activeSelf))
                ?? (canvases.Length == 0 ? Obstacle(UiWithoutCanvas) : null)
                ?? Blame(UiCanvasOff, canvases.FirstOrDefault(one => !one.enabled))
                ?? Blame(UiTransparent, Groups().FirstOrDefault(one => one.alpha == 0))
                ?? Blame(UiScaledAway, Upwards(rect).FirstOrDefault(one => one.localScale.x * one.localScale.y == 0));
        }

        public override CommandException? WhyUnusable(UiUse use)
        {
            if (EventSystem.current == null || EventSystem.current.currentInputModule == null)
                return Obstacle(UiWithoutEventSystem);
            var handler = HandlerOf(rect.gameObject, use);
            var control = (
                rect.GetComponent<Selectable>() != null ? rect.gameObject : handler
            )?.GetComponent<Selectable>();
            if (control != null && !(control.enabled && control.IsInteractable()))
                return Blame(UiDisabled, Groups().FirstOrDefault(one => !one.interactable))
                    ?? Blame(UiDisabled, control);
            if (use != UiUse.Type)
                return handler != null ? null : Obstacle(use == UiUse.Drag ? UiTakesNoDrag : UiTakesNoClick);
            field = CanvasField.Of(control);
            return field == null ? Obstacle(UiTakesNoText)
                : field.IsReadOnly ? Obstacle(UiReadOnly)
                : null;
        }

        public override CommandException? WhyNotHit(Vector2 point, UiUse use)
        {
            var hits = HitsAt(point).ConvertAll(hit => hit.gameObject.transform);
            var handler = HandlerOf(rect.gameObject, use);
            // A label that takes no raycasts is hit through the button that it is on.
            var own = hits.FindIndex(hit =>
                use == UiUse.Drop
                    ? hit.IsChildOf(rect)
                    : (hit.IsChildOf(rect) || rect.IsChildOf(hit)) && HandlerOf(hit.gameObject, use) == handler
            );
            if (own >= 0)
                return own == 0 ? null : Blame(UiCovered, hits[0]);
            var clip = rect.GetComponentsInParent<ICanvasRaycastFilter>(false)
                .FirstOrDefault(one =>
                    one is not (CanvasGroup or Graphic) && !one.IsRaycastLocationValid(point, Camera!)
                );
            if (clip != null || use == UiUse.Drop)
                return Blame(UiClipped, clip as Component);
            var graphics = rect.GetComponentsInChildren<Graphic>(false).Where(one => one.enabled && one.raycastTarget);
            var hasRaycaster = Canvas.GetComponents<BaseRaycaster>().Any(one => one.enabled);
            return Blame(UiWithoutRaycaster, hasRaycaster ? null : Canvas)
                ?? Blame(UiLetsPointerThrough, Groups().FirstOrDefault(one => !one.blocksRaycasts))
                ?? Blame(UiCovered, hits.Find(hit => hit.IsChildOf(rect)))
                ?? Obstacle(
                    graphics.Any() && graphics.All(one => one.depth == -1) ? UiNotDrawn : UiWithoutRaycastTarget
                );
        }

        public override Vector2 PointAt(Vector2 share) =>
            RectTransformUtility.WorldToScreenPoint(
                Camera!,
                rect.TransformPoint(rect.rect.min + Vector2.Scale(rect.rect.size, share))
            );

        public override UiPointer Press(Vector2 point) => new CanvasPointer(point);

        public override IEnumerable Type(TypeStep step)
        {
            // A field takes the focus in the LateUpdate after the click.
            yield return null;
            if (!field!.IsFocused())
                throw Obstacle(UiTookNoFocus);
            field.Type(step.Text, step.Submit);
        }

        static GameObject? HandlerOf(GameObject hit, UiUse use) =>
            use == UiUse.Drag
                ? ExecuteEvents.GetEventHandler<IDragHandler>(hit)
                : Upwards(hit.transform)
                    .Select(one => one.gameObject)
                    .FirstOrDefault(one =>
                        ExecuteEvents.CanHandleEvent<IPointerClickHandler>(one)
                        || ExecuteEvents.CanHandleEvent<IPointerDownHandler>(one)
                    );

        /// <summary>Those that have a say, the nearest first.</summary>
        IEnumerable<CanvasGroup> Groups()
        {
            foreach (var group in rect.GetComponentsInParent<CanvasGroup>(true).Where(one => one.enabled))
            {
                yield return group;
                if (group.ignoreParentGroups)
                    yield break;
            }
        }

        CommandException? Blame(FailureReason reason, Component? culprit) =>
            culprit == null ? null : Obstacle(reason, PathOf(culprit));
    }
}
