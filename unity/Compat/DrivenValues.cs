#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using static UnityEngine.DrivenTransformProperties;

namespace Sceneward.Compat
{
    /// <summary>The values of a RectTransform that a canvas or a layout sets, and that the Inspector lets nobody edit.</summary>
    internal static class DrivenValues
    {
        // Internal (RectTransform.bindings.cs, 2022.3 to 6000.7). Without it nothing counts as driven.
        static readonly PropertyInfo? drivenProperties = typeof(RectTransform).GetProperty(
            "drivenProperties",
            Internals.AnyAccess | BindingFlags.Instance
        );

        /// <summary>Each serialized value that can be driven. Inverses store values in this order.</summary>
        public static readonly (string Path, DrivenTransformProperties Flag)[] Drivable =
        {
            ("m_AnchoredPosition.x", AnchoredPositionX),
            ("m_AnchoredPosition.y", AnchoredPositionY),
            ("m_LocalPosition.z", AnchoredPositionZ),
            ("m_LocalRotation.x", Rotation),
            ("m_LocalRotation.y", Rotation),
            ("m_LocalRotation.z", Rotation),
            ("m_LocalRotation.w", Rotation),
            ("m_LocalScale.x", ScaleX),
            ("m_LocalScale.y", ScaleY),
            ("m_LocalScale.z", ScaleZ),
            ("m_AnchorMin.x", AnchorMinX),
            ("m_AnchorMin.y", AnchorMinY),
            ("m_AnchorMax.x", AnchorMaxX),
            ("m_AnchorMax.y", AnchorMaxY),
            ("m_SizeDelta.x", SizeDeltaX),
            ("m_SizeDelta.y", SizeDeltaY),
            ("m_Pivot.x", PivotX),
            ("m_Pivot.y", PivotY),
        };

        /// <summary>The paths of those that are driven now.</summary>
        public static IEnumerable<string> Of(RectTransform rect) =>
            rect.drivenByObject != null && drivenProperties?.GetValue(rect) is DrivenTransformProperties driven
                ? Drivable.Where(one => (driven & one.Flag) != 0).Select(one => one.Path)
                : Enumerable.Empty<string>();
    }
}
