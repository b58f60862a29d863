#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using Standin;

namespace UnityEngine
{
    public enum RenderMode
    {
        ScreenSpaceOverlay,
        ScreenSpaceCamera,
        WorldSpace,
    }

    public interface ICanvasRaycastFilter
    {
        bool IsRaycastLocationValid(Vector2 sp, Camera eventCamera);
    }

    /// <summary>Cameras project nothing here, so every canvas is hit as an overlay is.</summary>
    [RequireComponent(typeof(RectTransform))]
    public sealed partial class Canvas
    {
        public delegate void WillRenderCanvases();

        public static event WillRenderCanvases preWillRenderCanvases;
        public static event WillRenderCanvases willRenderCanvases;

        public RenderMode renderMode
        {
            get => (RenderMode)rootCanvas.Read("m_RenderMode").AsLong();
            set => Write("m_RenderMode", new Scalar((long)value));
        }

        public int sortingOrder
        {
            get => (int)(overrideSorting ? this : rootCanvas).Read("m_SortingOrder").AsLong();
            set => Write("m_SortingOrder", new Scalar(value));
        }

        public bool overrideSorting => Read("m_OverrideSorting").Text == "1";
        public Canvas rootCanvas => GetComponentsInParent<Canvas>(true).Last();
        public bool isRootCanvas => rootCanvas == this;
        public Camera worldCamera => null;
        public float scaleFactor { get; set; } = 1;
        public int renderOrder { get; private set; }

        /// <summary>The Editor calls it at each tick. Without uGUI nothing listens, and it does nothing.</summary>
        public static void ForceUpdateCanvases()
        {
            if (willRenderCanvases == null)
                return;
            Native.Do(Canvases.ReleaseAll);
            preWillRenderCanvases?.Invoke();
            CanvasRenderer.Depths.Clear();
            var active = Native.Get(Canvases.Active).Select(Wrappers.Of<Canvas>).ToList();
            foreach (var root in active.Where(each => each.isRootCanvas))
            {
                root.renderOrder = active.IndexOf(root);
                if (root.renderMode != RenderMode.WorldSpace)
                    root.FillScreen();
                foreach (var drawn in root.GetComponentsInChildren<CanvasRenderer>(false))
                    CanvasRenderer.Depths[drawn] = CanvasRenderer.Depths.Count;
            }
            willRenderCanvases();
        }

        void FillScreen()
        {
            // A wrapper is made without its initialisers.
            var scale = scaleFactor == 0 ? 1 : scaleFactor;
            var rect = (RectTransform)transform;
            new DrivenRectTransformTracker().Add(this, rect, DrivenTransformProperties.All);
            (rect.anchorMin, rect.anchorMax, rect.pivot) = (Vector2.zero, Vector2.zero, Vector2.one * 0.5f);
            (rect.sizeDelta, rect.localScale) = (renderingDisplaySize * (1 / scale), Vector3.one * scale);
            rect.anchoredPosition = renderingDisplaySize * 0.5f;
        }

        public Vector2 renderingDisplaySize => new Vector2(1920, 1080);
    }

    public sealed partial class CanvasRenderer
    {
        internal static readonly Dictionary<CanvasRenderer, int> Depths = new Dictionary<CanvasRenderer, int>();

        /// <summary>It is -1 until a canvas has drawn it.</summary>
        public int absoluteDepth => Depths.TryGetValue(this, out var depth) ? depth : -1;
    }

    public sealed partial class CanvasGroup : Behaviour, ICanvasRaycastFilter
    {
        public float alpha
        {
            get => (float)Read("m_Alpha").AsDouble();
            set => Write("m_Alpha", new Scalar(value));
        }

        public bool interactable
        {
            get => Read("m_Interactable").Text == "1";
            set => Write("m_Interactable", new Scalar(value));
        }

        public bool blocksRaycasts
        {
            get => Read("m_BlocksRaycasts").Text == "1";
            set => Write("m_BlocksRaycasts", new Scalar(value));
        }

        public bool ignoreParentGroups => Read("m_IgnoreParentGroups").Text == "1";

        /// <summary>A group that can't be seen still takes the pointer.</summary>
        public bool IsRaycastLocationValid(Vector2 sp, Camera eventCamera) => blocksRaycasts;
    }

    [Flags]
    public enum DrivenTransformProperties
    {
        All = ~0,
        AnchoredPositionX = 1 << 1,
        AnchoredPositionY = 1 << 2,
        AnchoredPositionZ = 1 << 3,
        Rotation = 1 << 4,
        ScaleX = 1 << 5,
        ScaleY = 1 << 6,
        ScaleZ = 1 << 7,
        AnchorMinX = 1 << 8,
        AnchorMinY = 1 << 9,
        AnchorMaxX = 1 << 10,
        AnchorMaxY = 1 << 11,
        PivotX = 1 << 14,
        PivotY = 1 << 15,
        AnchoredPosition = 0b110,
        Anchors = 0b1111 << 8,
        SizeDeltaX = 1 << 12,
        SizeDeltaY = 1 << 13,
    }

    /// <summary>What it adds lasts until the next update of the canvases, when each driver adds its own again.</summary>
    public struct DrivenRectTransformTracker
    {
        public void Add(Object driver, RectTransform rectTransform, DrivenTransformProperties drivenProperties) =>
            Native.Do(Canvases.Drive, rectTransform.id, driver.id, (int)drivenProperties);

        static bool HasUndoRecordObjects() => Native.Get(UndoStack.HasRecordings);
    }

    public sealed partial class RectTransform
    {
        public Object drivenByObject => Wrappers.Of(Native.Get(Canvases.DriverOf, id));
        internal DrivenTransformProperties drivenProperties =>
            (DrivenTransformProperties)Native.Get(Canvases.DrivenBits, id);
    }

    public sealed partial class RectTransformUtility
    {
        public static Vector2 WorldToScreenPoint(Camera cam, Vector3 worldPoint) => worldPoint;

        public static bool ScreenPointToLocalPointInRectangle(
            RectTransform rect,
            Vector2 screenPoint,
            Camera cam,
            out Vector2 localPoint
        )
        {
            localPoint = rect.InverseTransformPoint(screenPoint);
            return rect.lossyScale is { x: not 0, y: not 0 };
        }

        public static bool RectangleContainsScreenPoint(RectTransform rect, Vector2 screenPoint, Camera cam) =>
            ScreenPointToLocalPointInRectangle(rect, screenPoint, cam, out var local) && rect.rect.Contains(local);
    }

    [Serializable]
    public partial class RectOffset
    {
        [SerializeField]
        int m_Left = 0,
            m_Right = 0,
            m_Top = 0,
            m_Bottom = 0;

        public int left => m_Left;
        public int right => m_Right;
        public int top => m_Top;
        public int bottom => m_Bottom;
    }

    public enum TextAnchor
    {
        UpperLeft,
        UpperCenter,
        UpperRight,
        MiddleLeft,
        MiddleCenter,
        MiddleRight,
        LowerLeft,
        LowerCenter,
        LowerRight,
    }

    public enum FontStyle
    {
        Normal,
        Bold,
        Italic,
        BoldAndItalic,
    }

    public sealed partial class Sprite : Object { }

    public sealed partial class Font : Object { }

    public sealed partial class Resources
    {
        public static T GetBuiltinResource<T>(string path)
            where T : Object =>
            Native
                .Get(Assets.ObjectsAt, "Library/unity default resources")
                .Select(Wrappers.Of)
                .OfType<T>()
                .FirstOrDefault(each => each.name == System.IO.Path.GetFileNameWithoutExtension(path));
    }
}
