#nullable disable
using System;
using System.Globalization;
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
    public partial class SerializedObject : IDisposable
    {
        internal PropertyNode root;
        internal string[] overridden;
        Node original;

        public SerializedObject(Object obj)
        {
            targetObject = obj ? obj : throw new ArgumentException("Object at index 0 is null");
            Update();
        }

        public Object targetObject { get; }

        public void Update()
        {
            original = Native.Get(Objects.Serialized, targetObject.id);
            root = new PropertyNode(original, targetObject.GetType());
            overridden = Native.Get(Prefabs.OverriddenPaths, targetObject.id);
        }

        public SerializedProperty GetIterator() => new SerializedProperty(this, root);

        public SerializedProperty FindProperty(string propertyPath) => GetIterator().FindPropertyRelative(propertyPath);

        public bool ApplyModifiedProperties() => Apply(true);

        public bool ApplyModifiedPropertiesWithoutUndo() => Apply(false);

        bool Apply(bool undoable)
        {
            var data = (Map)root.Value;
            var keys = data.Keys.Where(key => data[key] != original[key]).ToArray();
            var changes = new Map(keys, keys.Select(key => data[key]).ToArray());
            var changed = Native.Get(
                ObjectEdits.Write,
                targetObject.id,
                new Edit { Changes = changes, Undoable = undoable }
            );
            if (changed)
            {
                Wrappers.Send(targetObject, "OnValidate");
                Native.Do(Prefabs.RecordOverrides, targetObject.id);
            }
            Update();
            return changed;
        }

        /// <summary>What a list held when it was read, which is all that is known of a built-in list's elements.</summary>
        internal Node FirstElement(string path) => PropertyPath.Get(original, path)?.Items.FirstOrDefault();

        public void Dispose() => root = null;
    }

    public partial class SerializedProperty : IDisposable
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
                if (position != null && position.Root != serializedObject.root)
                    position = serializedObject.root.Find(position.Path);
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
            : Here.Value is Ref ? $"PPtr<{Here.ReferenceType}>"
            : Here.Value is Seq ? "vector"
            : Here.Type?.Name ?? "Generic Mono";
        public bool hasChildren => Here.IsArray || Here.Children.Length > 0;
        public bool isArray => Here.IsArray;
        public bool isFixedBuffer => false;
        public int fixedBufferSize => 0;
        public bool prefabOverride =>
            serializedObject.overridden.Length > 0
            && Here.StoredPaths.Any(own =>
                serializedObject.overridden.Any(path =>
                    path == own || path.StartsWith(own + ".", StringComparison.Ordinal)
                )
            );
        public bool isDefaultOverride =>
            Native.Get(Prefabs.IsDefaultOverride, serializedObject.targetObject.id, propertyPath);

        public SerializedPropertyNumericType numericType =>
            Here.Type == typeof(float) ? SerializedPropertyNumericType.Float
            : Here.Type == typeof(double) ? SerializedPropertyNumericType.Double
            : (SerializedPropertyNumericType)Math.Max(0, Array.IndexOf(integers, Here.Type));

        void Put(Node value) => serializedObject.root = new PropertyNode(Here.RootWith(value), Here.Root.Type);

        public long longValue
        {
            get => (Here.Value["m_Bits"] ?? Here.Value).AsLong();
            set
            {
                if (propertyType == SerializedPropertyType.ArraySize)
                    At(Here.Parent.Parent).arraySize = (int)value;
                else
                    Put(
                        Here.Value is Map mask
                            ? mask.With("m_Bits", new Scalar((long)(uint)value))
                            : (Node)new Scalar(value)
                    );
            }
        }

        public ulong ulongValue
        {
            get => (ulong)longValue;
            set => Put(new Scalar(value.ToString()));
        }

        public int intValue
        {
            get => (int)longValue;
            set => longValue = value;
        }

        public bool boolValue
        {
            get => longValue != 0;
            set => Put(new Scalar(value));
        }

        public double doubleValue
        {
            get => Here.Value.AsDouble();
            set => Put(new Scalar(value.ToString("R", CultureInfo.InvariantCulture)));
        }

        public float floatValue
        {
            get => (float)doubleValue;
            set => Put(new Scalar(value));
        }

        public string stringValue
        {
            get => Here.Value.Text;
            set => Put(new Scalar(value));
        }

        public string[] enumNames => Enum.GetNames(Here.Type);

        public int enumValueIndex
        {
            get => Array.IndexOf(Enum.GetValues(Here.Type), Enum.ToObject(Here.Type, longValue));
            set => longValue = Convert.ToInt64(Enum.GetValues(Here.Type).GetValue(value));
        }

        /// <summary>An object of the wrong type becomes null, with no complaint.</summary>
        public Object objectReferenceValue
        {
            get => Wrappers.Of(objectReferenceInstanceIDValue);
            set => Put(new Ref(Here.Takes(value) ? Object.IdOf(value) : 0));
        }

        /// <summary>A reference to something missing has an id all the same.</summary>
        public int objectReferenceInstanceIDValue =>
            Here.Value is not Ref { IsNull: false } reference ? 0
            : Native.Get(Assets.IdOf, reference) is var id and not 0 ? id
            : int.MaxValue;

        PropertyNode[] SizeAndElements =>
            Here.IsArray
                ? (Here.Name == "Array" ? Here : Here.Children[0]).Children
                : throw new InvalidOperationException("Retrieving array size but no array was provided");

        /// <summary>A list grows by copies of its last element, or by zeros when it has none.</summary>
        public int arraySize
        {
            get => SizeAndElements.Length - 1;
            set
            {
                var items = Here.Value.Items;
                var filler = items.LastOrDefault() ?? Here.BlankElement(serializedObject.FirstElement(propertyPath));
                Put(new Seq(items.Concat(Enumerable.Repeat(filler, value)).Take(value)));
            }
        }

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
