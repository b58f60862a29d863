#nullable disable
using System;

namespace UnityEngine
{
    [Standin.SerializedVersion(2)]
    public partial struct Rect
    {
        public Rect(float x, float y, float width, float height) =>
            (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public Rect(Vector2 position, Vector2 size)
            : this(position.x, position.y, size.x, size.y) { }

        public float x,
            y,
            width,
            height;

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
