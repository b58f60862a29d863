#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Commands;
using UnityEditor;
using UnityEngine;
using UnityEngine.UIElements;

namespace Sceneward.UiToolkit
{
    internal sealed class PanelSystem : UiSystem
    {
        public override IEnumerable<UiTarget> Elements() =>
            Panels()
                .SelectMany(panel =>
                    Tree(panel.Panel.visualTree)
                        .Where(element => !string.IsNullOrEmpty(element.name))
                        .Select(element => new PanelTarget(this, element, panel.Settings))
                );

        public override string? CoverAt(Vector2 point, float order) =>
            Panels()
                .Where(one => one.Settings.sortingOrder > order && IsOnScreen(one.Settings))
                .OrderByDescending(one => one.Settings.sortingOrder)
                .Select(one => one.Panel.Pick(ToPanel(one.Panel, point)))
                .Where(picked => picked != null)
                .Select(PathOf)
                .FirstOrDefault();

        /// <summary>Only newer versions have the render mode, and some of them keep it internal.</summary>
        public static bool IsOnScreen(PanelSettings settings)
        {
            using var serialized = new SerializedObject(settings);
            return settings.targetTexture == null && (serialized.FindProperty("m_RenderMode")?.intValue ?? 0) == 0;
        }

        /// <summary>A panel counts from the top.</summary>
        public static Vector2 ToPanel(IPanel panel, Vector2 point) =>
            RuntimePanelUtils.ScreenToPanel(panel, new Vector2(point.x, Screen.height - point.y));

        public static IEnumerable<VisualElement> Tree(VisualElement root) =>
            root.hierarchy.Children().SelectMany(Tree).Prepend(root);

        public static IEnumerable<VisualElement> Upwards(VisualElement? from)
        {
            for (; from != null; from = from.hierarchy.parent)
                yield return from;
        }

        /// <summary>The names of its named ancestors, and its own or else its class.</summary>
        public static string PathOf(VisualElement element)
        {
            var above = Upwards(element.hierarchy.parent).Reverse().Select(one => one.name);
            var own = string.IsNullOrEmpty(element.name) ? element.GetType().Name : element.name;
            return string.Join("/", above.Where(name => !string.IsNullOrEmpty(name)).Append(own));
        }

        /// <summary>Documents with the same settings share a panel. One that is turned off has none.</summary>
        static IEnumerable<(IPanel Panel, PanelSettings Settings)> Panels() =>
            Resources
                .FindObjectsOfTypeAll<UIDocument>()
                .Where(document => document.rootVisualElement?.panel != null)
                .Select(document => (document.rootVisualElement.panel, document.panelSettings))
                .Distinct();
    }
}
