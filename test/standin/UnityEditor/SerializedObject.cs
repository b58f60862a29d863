#nullable disable
using System;
using System.Linq;
using Standin;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum SerializedPropertyType
    {
        Generic = -1,
        Integer,
        Boolean,
        Float,
        String,
        Color,
        ObjectReference,
        LayerMask,
        Enum,
        Vector2,
        Vector3,
        Vector4,
        Rect,
        ArraySize,
        Character,
        AnimationCurve,
        Bounds,
        Gradient,
        Quaternion,
        ExposedReference,
        FixedBufferSize,
        Vector2Int,
        Vector3Int,
        RectInt,
        BoundsInt,
        ManagedReference,
        Hash128,
    }

    public enum SerializedPropertyNumericType
    {
        Unknown,
        Int8,
        UInt8,
        Int16,
        UInt16,
        Int32,
        UInt32,
        Int64,
        UInt64,
        Float = 100,
        Double,
    }

    /// <summary>A copy of an object's data, as of its making or its last Update.</summary>
    public class SerializedObject : IDisposable
    {
        internal PropertyNode root;
        internal string[] overridden;

        public SerializedObject(Object obj)
        {
            targetObject = obj ? obj : throw new ArgumentException("Object at index 0 is null");
            Update();
        }

        public Object targetObject { get; }

        public void Update()
        {
            root = new PropertyNode(Native.Get(Objects.Serialized, targetObject.id), targetObject.GetType());
            overridden = Native.Get(Prefabs.OverriddenPaths, targetObject.id);
        }

        public SerializedProperty GetIterator() => new SerializedProperty(this, root);

        public SerializedProperty FindProperty(string propertyPath) => GetIterator().FindPropertyRelative(propertyPath);

        public void Dispose() => root = null;
    }

    public class SerializedProperty : IDisposable
    {
        static readonly Type[] integers =
        {
            null,
            typeof(sbyte),
            typeof(byte),
            typeof(short),
            typeof(ushort),
            typeof(int),
            typeof(uint),
            typeof(long),
            typeof(ulong),
        };

        PropertyNode position;

        internal SerializedProperty(SerializedObject owner, PropertyNode node) =>
            (serializedObject, position) = (owner, node);

        PropertyNode Here
        {
            get
            {
                Native.RequireMainThread(nameof(SerializedProperty));
                if (serializedObject.root == null)
                    throw new NullReferenceException("The property's SerializedObject has been disposed.");
                return position ?? throw new InvalidOperationException("The property has moved past the last one.");
            }
        }

        public SerializedObject serializedObject { get; }
        public string name => Here.Name;
        public string propertyPath => Here.Path;
        public int depth => Here.Depth;
        public SerializedPropertyType propertyType => Here.Kind;
        public string type =>
            Here.IsPair ? "pair"
            : Here.Value is Seq ? "vector"
            : Here.Type?.Name ?? "Generic Mono";
        public bool hasChildren => Here.IsArray || Here.Children.Length > 0;
        public bool isArray => Here.IsArray;
        public bool isFixedBuffer => false;
        public int fixedBufferSize => 0;
        public string managedReferenceFullTypename =>
            throw new InvalidOperationException("The property is no managed reference.");
        public bool prefabOverride =>
            serializedObject.overridden.Any(path =>
                path == propertyPath || path.StartsWith(propertyPath + ".", StringComparison.Ordinal)
            );
        public bool isDefaultOverride =>
            Native.Get(Prefabs.IsDefaultOverride, serializedObject.targetObject.id, propertyPath);

        public SerializedPropertyNumericType numericType =>
            Here.Type == typeof(float) ? SerializedPropertyNumericType.Float
            : Here.Type == typeof(double) ? SerializedPropertyNumericType.Double
            : (SerializedPropertyNumericType)Math.Max(0, Array.IndexOf(integers, Here.Type));

        public long longValue => (Here.Value["m_Bits"] ?? Here.Value).AsLong();
        public ulong ulongValue => (ulong)longValue;
        public int intValue => (int)longValue;
        public bool boolValue => longValue != 0;
        public double doubleValue => Here.Value.AsDouble();
        public float floatValue => (float)doubleValue;
        public string stringValue => Here.Value.Text;
        public string[] enumNames => Enum.GetNames(Here.Type);
        public int enumValueIndex => Array.IndexOf(Enum.GetValues(Here.Type), Enum.ToObject(Here.Type, longValue));
        public Object objectReferenceValue => Wrappers.Of(objectReferenceInstanceIDValue);

        /// <summary>A reference to something missing has an id all the same.</summary>
        public int objectReferenceInstanceIDValue =>
            Here.Value is not Ref { IsNull: false } reference ? 0
            : Native.Get(Assets.IdOf, reference) is var id and not 0 ? id
            : int.MaxValue;

        PropertyNode[] SizeAndElements =>
            Here.IsArray
                ? (Here.Name == "Array" ? Here : Here.Children[0]).Children
                : throw new InvalidOperationException("Retrieving array size but no array was provided");

        public int arraySize => SizeAndElements.Length - 1;

        public SerializedProperty GetArrayElementAtIndex(int index) =>
            At(index < 0 ? null : SizeAndElements.ElementAtOrDefault(index + 1));

        public SerializedProperty GetFixedBufferElementAtIndex(int index) => null;

        public SerializedProperty FindPropertyRelative(string relativePropertyPath) =>
            At(Here.Find(relativePropertyPath));

        public SerializedProperty Copy() => new SerializedProperty(serializedObject, position);

        SerializedProperty At(PropertyNode node) =>
            node == null ? null : new SerializedProperty(serializedObject, node);

        public bool Next(bool enterChildren) =>
            (position = enterChildren && hasChildren ? Here.Children[0] : Here.Next) != null;

        public void Dispose() => position = null;
    }
}
