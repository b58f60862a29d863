#nullable disable
using System;

namespace UnityEngine.UI
{
    [Serializable]
    public class FontData
    {
        [SerializeField]
        internal Font m_Font;

        [SerializeField]
        int m_FontSize = 14;

        [SerializeField]
        FontStyle m_FontStyle;

        [SerializeField]
        bool m_BestFit;

        [SerializeField]
        int m_MinSize = 10,
            m_MaxSize = 40;

        [SerializeField]
        TextAnchor m_Alignment;

        [SerializeField]
        bool m_AlignByGeometry,
            m_RichText = true;

        [SerializeField]
        int m_HorizontalOverflow,
            m_VerticalOverflow;

        [SerializeField]
        float m_LineSpacing = 1;
    }

    [RequireComponent(typeof(CanvasRenderer))]
    public class Text : MaskableGraphic
    {
        [SerializeField]
        FontData m_FontData = new FontData();

        [SerializeField]
        string m_Text = "";

        public Font font => m_FontData.m_Font;
        public virtual string text
        {
            get => m_Text;
            set => m_Text = value ?? "";
        }

        /// <summary>So one that is added in play mode has no font.</summary>
        void Reset() => m_FontData.m_Font = Resources.GetBuiltinResource<Font>("LegacyRuntime.ttf");
    }
}
