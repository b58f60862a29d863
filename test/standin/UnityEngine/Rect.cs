#nullable disable
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    [Standin.SerializedVersion(2)]
    public partial struct Rect
    {
        /// <summary>It is saved under the names of its properties. Code that reflects on it sees Unity's private fields.</summary>
        internal static readonly Dictionary<string, string> Keys = new Dictionary<string, string>
        {
            [nameof(m_XMin)] = nameof(x),
            [nameof(m_YMin)] = nameof(y),
            [nameof(m_Width)] = nameof(width),
            [nameof(m_Height)] = nameof(height),
        };

        [SerializeField]
        float m_XMin,
            m_YMin,
            m_Width,
            m_Height;

        public Rect(float x, float y, float width, float height) =>
            (m_XMin, m_YMin, m_Width, m_Height) = (x, y, width, height);

        public Rect(Vector2 position, Vector2 size)
            : this(position.x, position.y, size.x, size.y) { }

        public float x
        {
            get => m_XMin;
            set => m_XMin = value;
        }

        public float y
        {
            get => m_YMin;
            set => m_YMin = value;
        }

        public float width
        {
            get => m_Width;
            set => m_Width = value;
        }

        public float height
        {
            get => m_Height;
            set => m_Height = value;
        }

        public static Rect zero => default;
        public float xMin => x;
        public float yMin => y;
        public float xMax => x + width;
        public float yMax => y + height;
        public Vector2 position => new Vector2(x, y);
        public Vector2 size => new Vector2(width, height);
        public Vector2 center => position + size * 0.5f;
        public Vector2 min => position;
        public Vector2 max => position + size;

        public static Rect MinMaxRect(float xmin, float ymin, float xmax, float ymax) =>
            new Rect(xmin, ymin, xmax - xmin, ymax - ymin);

        /// <summary>The upper edges are outside.</summary>
        public bool Contains(Vector2 point) => xMin <= point.x && point.x < xMax && yMin <= point.y && point.y < yMax;

        public override string ToString() =>
            FormattableString.Invariant($"(x:{x:F2}, y:{y:F2}, width:{width:F2}, height:{height:F2})");
    }
}
