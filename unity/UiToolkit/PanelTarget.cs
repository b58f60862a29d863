#nullable enable
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Commands;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;
using UnityEngine.UIElements;
using static Sceneward.Protocol.FailureReason;
using static Sceneward.UiToolkit.PanelSystem;

namespace Sceneward.UiToolkit
{
    /// <summary>UI Toolkit doesn't tell which events an element listens to, so any element can be clicked or dragged.</summary>
    internal sealed class PanelTarget : UiTarget
    {
        readonly PanelSystem system;
        readonly VisualElement element;
        readonly PanelSettings settings;

        public PanelTarget(PanelSystem system, VisualElement element, PanelSettings settings) =>
            (this.system, this.element, this.settings) = (system, element, settings);

        public override string Name => element.name;
        public override string Path => PathOf(element);
        public override float SortingOrder => settings.sortingOrder;
        public override string Text => Input!.text;

        /// <summary>The part that takes the keys, in a field for any type of value.</summary>
        TextElement? Input =>
            element
                .hierarchy.Children()
                .Where(child => child.name == TextField.textInputUssName)
                .SelectMany(Tree)
                .OfType<TextElement>()
                .FirstOrDefault();

        public override CommandException? WhyHidden()
        {
            var above = Upwards(element).ToList();
            return Blame(UiNotDisplayed, above.Find(one => one.resolvedStyle.display == DisplayStyle.None))
                ?? Blame(UiInvisible, above.TakeWhile(one => !one.visible).LastOrDefault())
                ?? Blame(UiTransparent, above.Find(one => one.resolvedStyle.opacity == 0))
                ?? (element.worldBound.width * element.worldBound.height > 0 ? null : Obstacle(UiWithoutSize));
        }

        public override CommandException? WhyUnusable(UiUse use) =>
            Blame(UiDisabled, Upwards(element).LastOrDefault(one => !one.enabledSelf))
            ?? (
                !IsOnScreen(settings) ? Obstacle(UiInWorld)
                : use != UiUse.Type ? null
                : Input is not ITextEdition input ? Obstacle(UiTakesNoText)
                : input.isReadOnly ? Obstacle(UiReadOnly)
                : null
            );

        public override CommandException? WhyNotHit(Vector2 point, UiUse use)
        {
            if (system.CoverAt(point, SortingOrder) is { } cover)
                return Obstacle(UiCovered, cover);
            var (place, hits) = (ToPanel(element.panel, point), new List<VisualElement>());
            element.panel.PickAll(place, hits);
            var own = hits.FindIndex(hit => Upwards(hit).Contains(element));
            if (own >= 0)
                return own == 0 ? null : Blame(UiCovered, hits[0]);
            if (element.pickingMode == PickingMode.Ignore)
                return use == UiUse.Drop ? null : Blame(UiLetsPointerThrough, element);
            return Blame(UiClipped, Upwards(element).FirstOrDefault(one => !one.worldBound.Contains(place)) ?? element);
        }

        /// <summary>UI Toolkit maps only from the screen to a panel. Two points of that give the way back.</summary>
        public override Vector2 PointAt(Vector2 share)
        {
            var screen = new Vector2(Screen.width, Screen.height);
            var (start, end) = (ToPanel(element.panel, Vector2.zero), ToPanel(element.panel, screen));
            var place = element.worldBound.min + Vector2.Scale(element.worldBound.size, share) - start;
            return Vector2.Scale(screen, new Vector2(place.x / (end.x - start.x), place.y / (end.y - start.y)));
        }

        public override UiPointer Press(Vector2 point) => new PanelPointer(element.panel, point);

        public override IEnumerable Type(TypeStep step)
        {
            var input = Input!;
            input.Focus();
            yield return null;
            if (!Upwards(input).Contains(input.focusController?.focusedElement))
                throw Obstacle(UiTookNoFocus);
            void Key(char character, KeyCode key = KeyCode.None, EventModifiers modifiers = EventModifiers.None)
            {
                using var down = KeyDownEvent.GetPooled(character, key, modifiers);
                input.SendEvent(down);
            }
            input.selection.SelectAll();
            Key('\0', KeyCode.Backspace, EventModifiers.FunctionKey);
            foreach (var character in step.Text)
                Key(character);
            if (!step.Submit)
                yield break;
            // A keyboard sends the key and its character apart, and a field acts on each.
            Key('\0', KeyCode.Return);
            Key('\n');
        }

        CommandException? Blame(FailureReason reason, VisualElement? culprit) =>
            culprit == null ? null : Obstacle(reason, PathOf(culprit));
    }
}
