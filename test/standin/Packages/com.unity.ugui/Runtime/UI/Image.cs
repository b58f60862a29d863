#nullable disable

namespace UnityEngine.UI
{
    [RequireComponent(typeof(CanvasRenderer))]
    public class Image : MaskableGraphic
    {
        public enum Type
        {
            Simple,
            Sliced,
            Tiled,
            Filled,
        }

        [SerializeField]
        Sprite m_Sprite;

        [SerializeField]
        Type m_Type;

        [SerializeField]
        bool m_PreserveAspect,
            m_FillCenter = true;

        [SerializeField]
        int m_FillMethod = 4;

        [SerializeField]
        float m_FillAmount = 1;

        [SerializeField]
        bool m_FillClockwise = true;

        [SerializeField]
        int m_FillOrigin;

        [SerializeField]
        bool m_UseSpriteMesh;

        [SerializeField]
        float m_PixelsPerUnitMultiplier = 1;

        public Sprite sprite
        {
            get => m_Sprite;
            set => m_Sprite = value;
        }
        public float fillAmount
        {
            get => m_FillAmount;
            set => m_FillAmount = value;
        }
    }
}
