#nullable disable
using System;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    [RequireComponent(typeof(Canvas))]
    [DisallowMultipleComponent]
    public class CanvasScaler : UIBehaviour
    {
        public enum ScaleMode
        {
            ConstantPixelSize,
            ScaleWithScreenSize,
            ConstantPhysicalSize,
        }

        [SerializeField]
        ScaleMode m_UiScaleMode;

        [SerializeField]
        float m_ReferencePixelsPerUnit = 100,
            m_ScaleFactor = 1;

        [SerializeField]
        Vector2 m_ReferenceResolution = new Vector2(800, 600);

        [SerializeField]
        int m_ScreenMatchMode;

        [SerializeField]
        float m_MatchWidthOrHeight;

        [SerializeField]
        int m_PhysicalUnit = 3;

        [SerializeField]
        float m_FallbackScreenDPI = 96,
            m_DefaultSpriteDPI = 96,
            m_DynamicPixelsPerUnit = 1;

        [SerializeField]
        bool m_PresetInfoIsWorld;

        internal void Apply()
        {
            var canvas = GetComponent<Canvas>();
            var (screen, reference) = (canvas.renderingDisplaySize, m_ReferenceResolution);
            var matched =
                Math.Pow(screen.x / reference.x, 1 - m_MatchWidthOrHeight)
                * Math.Pow(screen.y / reference.y, m_MatchWidthOrHeight);
            canvas.scaleFactor = m_UiScaleMode == ScaleMode.ScaleWithScreenSize ? (float)matched : m_ScaleFactor;
        }
    }
}
