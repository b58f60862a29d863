#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine.UIElements
{
    public enum DisplayStyle
    {
        Flex,
        None,
    }

    public enum PickingMode
    {
        Position,
        Ignore,
    }

    public enum Overflow
    {
        Visible,
        Hidden,
    }

    /// <summary>There is no layout: an element is where its style puts it, from its parent's top left.</summary>
    public sealed class Style
    {
        public float left,
            top,
            width,
            height;
        public float opacity = 1;
        public DisplayStyle display;
        public Overflow overflow;
    }

    public partial class VisualElement
    {
        readonly List<VisualElement> children = new List<VisualElement>();
        readonly List<Action<EventBase>> callbacks = new List<Action<EventBase>>();
        bool? isVisible;
        internal Panel ownPanel;

        public readonly struct Hierarchy
        {
            readonly VisualElement owner;

            internal Hierarchy(VisualElement owner) => this.owner = owner;

            public VisualElement parent => owner.parent;

            public IEnumerable<VisualElement> Children() => owner.children;
        }

        public string name { get; set; } = "";
        public PickingMode pickingMode { get; set; }
        public Style style { get; } = new Style();
        public Style resolvedStyle => style;
        public VisualElement parent { get; private set; }
        public Hierarchy hierarchy => new Hierarchy(this);
        public IPanel panel => ownPanel ?? parent?.panel;
        public FocusController focusController => panel?.focusController;
        public bool enabledSelf { get; private set; } = true;
        public bool enabledInHierarchy => enabledSelf && parent?.enabledInHierarchy != false;

        /// <summary>It is inherited, but a child can be visible in a parent that is not.</summary>
        public bool visible
        {
            get => isVisible ?? parent?.visible ?? true;
            set => isVisible = value;
        }

        public Rect worldBound =>
            new Rect(
                (parent?.worldBound.min ?? Vector2.zero) + new Vector2(style.left, style.top),
                new Vector2(style.width, style.height)
            );

        public void Add(VisualElement child)
        {
            child.parent = this;
            children.Add(child);
        }

        public void SetEnabled(bool value) => enabledSelf = value;

        public void Focus() => focusController.leaf = enabledInHierarchy ? this : null;

        public void RegisterCallback<T>(Action<T> callback)
            where T : EventBase =>
            callbacks.Add(sent =>
            {
                if (sent is T wanted)
                    callback(wanted);
            });

        /// <summary>The panel chooses the target, whichever element the event is sent to.</summary>
        public void SendEvent(EventBase e) => ((Panel)panel)?.Dispatch(e);

        internal void Bubble(EventBase sent)
        {
            if (enabledInHierarchy)
                callbacks.ForEach(callback => callback(sent));
            parent?.Bubble(sent);
        }

        /// <summary>The topmost first. Neither opacity nor being disabled keeps an element from being picked.</summary>
        internal IEnumerable<VisualElement> PicksAt(Vector2 point)
        {
            var isInside = worldBound.Contains(point);
            if (style.display == DisplayStyle.None || (style.overflow == Overflow.Hidden && !isInside))
                return Enumerable.Empty<VisualElement>();
            var below = Enumerable.Reverse(children).SelectMany(child => child.PicksAt(point));
            return isInside && visible && pickingMode == PickingMode.Position ? below.Append(this) : below;
        }
    }

    public interface IPanel
    {
        VisualElement visualTree { get; }
        FocusController focusController { get; }

        VisualElement Pick(Vector2 point);

        VisualElement PickAll(Vector2 point, List<VisualElement> picked);
    }

    public class FocusController
    {
        internal VisualElement leaf;

        /// <summary>For a part of a field, it is the field.</summary>
        public VisualElement focusedElement => leaf?.parent?.parent as TextField ?? leaf;
    }

    sealed class Panel : IPanel
    {
        public readonly PanelSettings Settings;
        public VisualElement Capturing;

        public Panel(PanelSettings settings)
        {
            Settings = settings;
            visualTree = new VisualElement
            {
                name = settings.name,
                pickingMode = PickingMode.Ignore,
                ownPanel = this,
            };
        }

        public VisualElement visualTree { get; }
        public FocusController focusController { get; } = new FocusController();

        public VisualElement Pick(Vector2 point) => visualTree.PicksAt(point).FirstOrDefault();

        public VisualElement PickAll(Vector2 point, List<VisualElement> picked)
        {
            picked.Clear();
            picked.AddRange(visualTree.PicksAt(point));
            return picked.FirstOrDefault();
        }

        public void Dispatch(EventBase sent) =>
            (sent is IPointerEvent pointer ? Capturing ?? Pick(pointer.position) : focusController.leaf)?.Bubble(sent);
    }

    public static class RuntimePanelUtils
    {
        /// <summary>It doesn't flip the y axis.</summary>
        public static Vector2 ScreenToPanel(IPanel panel, Vector2 screenPosition) =>
            screenPosition * (1 / ((Panel)panel).Settings.scale);
    }

    public class PanelSettings : ScriptableObject
    {
        Panel panel;

        public float scale { get; set; } = 1;
        public float sortingOrder { get; set; }
        public RenderTexture targetTexture { get; set; }

        internal Panel Panel => panel ??= new Panel(this);
    }

    /// <summary>It reads no UXML, so only code can fill it.</summary>
    public sealed class UIDocument : MonoBehaviour
    {
        VisualElement root;

        public PanelSettings panelSettings { get; set; }

        public VisualElement rootVisualElement
        {
            get
            {
                if (root == null && panelSettings)
                    panelSettings.Panel.visualTree.Add(
                        root = new VisualElement { name = $"{name}-container", pickingMode = PickingMode.Ignore }
                    );
                return root;
            }
        }
    }
}
