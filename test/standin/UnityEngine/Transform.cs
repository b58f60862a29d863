#nullable disable
using System.Collections;
using Standin;

namespace UnityEngine
{
    public partial class Transform : Component, IEnumerable
    {
        protected Transform() { }

        public Vector3 localPosition
        {
            get =>
                Vector(this is RectTransform ? Native.Get(RectTransforms.LocalPosition, id) : Read("m_LocalPosition"));
            set
            {
                if (this is RectTransform)
                    Native.Do(RectTransforms.SetLocalPosition, id, Fields.Of(value));
                else
                    Write("m_LocalPosition", Fields.Of(value));
            }
        }

        public Vector3 localScale
        {
            get => Vector(Read("m_LocalScale"));
            set => Write("m_LocalScale", Fields.Of(value));
        }

        public Quaternion localRotation
        {
            get => (Quaternion)Fields.Fill(Quaternion.identity, Read("m_LocalRotation"));
            set => Write("m_LocalRotation", Fields.Of(value));
        }

        public Vector3 localEulerAngles
        {
            get => localRotation.eulerAngles;
            set => localRotation = Quaternion.Euler(value);
        }

        public Vector3 position
        {
            get => parent is Transform above ? above.TransformPoint(localPosition) : localPosition;
            set => localPosition = parent is Transform above ? above.InverseTransformPoint(value) : value;
        }

        public Quaternion rotation
        {
            get => parent is Transform above ? above.rotation * localRotation : localRotation;
            set => localRotation = parent is Transform above ? Quaternion.Inverse(above.rotation) * value : value;
        }

        public Vector3 lossyScale =>
            parent is Transform above ? Vector3.Scale(above.lossyScale, localScale) : localScale;

        public Transform parent
        {
            get => Wrappers.Of<Transform>(Native.Get(GameObjects.Parent, id));
            set => SetParent(value);
        }

        public Transform root => parent?.root ?? this;
        public int childCount => Native.Get(GameObjects.ChildCount, id);

        static Vector3 Vector(Node node) => new Vector3(node.FloatAt("x"), node.FloatAt("y"), node.FloatAt("z"));

        static Vector3 Divide(Vector3 a, Vector3 b) =>
            new Vector3(b.x == 0 ? 0 : a.x / b.x, b.y == 0 ? 0 : a.y / b.y, b.z == 0 ? 0 : a.z / b.z);

        public Vector3 TransformPoint(Vector3 position) =>
            this.position + rotation * Vector3.Scale(lossyScale, position);

        public Vector3 InverseTransformPoint(Vector3 position) =>
            Divide(Quaternion.Inverse(rotation) * (position - this.position), lossyScale);

        public void SetParent(Transform p) => SetParent(p, true);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            var world = worldPositionStays ? (position, rotation, lossyScale) : default;
            Native.Do(GameObjects.SetParent, id, IdOf(parent));
            if (!worldPositionStays)
                return;
            position = world.position;
            rotation = world.rotation;
            localScale = Divide(world.lossyScale, this.parent?.lossyScale ?? Vector3.one);
        }

        public Transform GetChild(int index) =>
            Wrappers.Of<Transform>(Native.Get(GameObjects.Child, id, index))
            ?? throw new UnityException("Transform child out of bounds");

        public int GetSiblingIndex() => Native.Get(GameObjects.SiblingIndex, id);

        public void SetSiblingIndex(int index) => Native.Do(GameObjects.SetSiblingIndex, id, index);

        public void SetAsLastSibling() => SetSiblingIndex(int.MaxValue);

        public void Rotate(float xAngle, float yAngle, float zAngle) =>
            localRotation *= Quaternion.Euler(xAngle, yAngle, zAngle);

        public IEnumerator GetEnumerator()
        {
            for (var index = 0; index < childCount; index++)
                yield return GetChild(index);
        }
    }
}
