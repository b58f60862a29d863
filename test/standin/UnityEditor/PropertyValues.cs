#nullable disable
using Standin;
using UnityEngine;

namespace UnityEditor
{
    /// <summary>The values that have several parts.</summary>
    public partial class SerializedProperty
    {
        /// <summary>For a Color32 too, which rounds to bytes.</summary>
        public Color colorValue
        {
            get =>
                Here.Type == typeof(Color32)
                    ? (Color32)Fields.Fill(new Color32(), Here.Value)
                    : (Color)Fields.Fill(new Color(), Here.Value);
            set => Put(Here.Type == typeof(Color32) ? Fields.Of((Color32)value) : Fields.Of(value));
        }

        public Vector2 vector2Value
        {
            get => (Vector2)Fields.Fill(new Vector2(), Here.Value);
            set => Put(Fields.Of(value));
        }

        public Vector3 vector3Value
        {
            get => (Vector3)Fields.Fill(new Vector3(), Here.Value);
            set => Put(Fields.Of(value));
        }
    }
}
