#nullable disable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using UnityEngine;
using Kind = UnityEditor.SerializedPropertyType;

namespace Standin
{
    /// <summary>
    /// One place in an object's serialized data. As in Unity, a text is an array of characters, an array's size and
    /// elements are under a child named "Array", and a reference has two children.
    /// </summary>
    sealed class PropertyNode
    {
        static readonly Dictionary<Type, Kind> kinds = new Dictionary<Type, Kind>
        {
            [typeof(bool)] = Kind.Boolean,
            [typeof(float)] = Kind.Float,
            [typeof(double)] = Kind.Float,
            [typeof(string)] = Kind.String,
            [typeof(char)] = Kind.Character,
            [typeof(Vector2)] = Kind.Vector2,
            [typeof(Vector3)] = Kind.Vector3,
            [typeof(Vector4)] = Kind.Vector4,
            [typeof(Quaternion)] = Kind.Quaternion,
            [typeof(Color)] = Kind.Color,
            [typeof(Color32)] = Kind.Color,
            [typeof(Rect)] = Kind.Rect,
            [typeof(AnimationCurve)] = Kind.AnimationCurve,
            [typeof(Gradient)] = Kind.Gradient,
            [typeof(LayerMask)] = Kind.LayerMask,
        };

        static readonly string[] texts =
        {
            "m_Name",
            "m_ValidKeywords",
            "m_InvalidKeywords",
            "m_TagString",
            "tags",
            "layers",
            "first",
            "name",
            "path",
            "guid",
        };
        static readonly string[] flags =
        {
            "m_IsActive",
            "m_Enabled",
            "m_IsTrigger",
            "m_UseGravity",
            "m_IsKinematic",
            "m_Interactable",
            "m_BlocksRaycasts",
            "m_IgnoreParentGroups",
            "m_OverrideSorting",
            "enabled",
            "orthographic",
        };
        static readonly string[] floats = (
            "m_Mass,m_Drag,m_AngularDrag,m_Radius,m_Height,m_Intensity,m_Range,m_Depth,m_Volume,m_Alpha,"
            + "near clip plane,far clip plane,field of view,orthographic size"
        ).Split(',');
        static readonly Dictionary<string, string> referenceTypes = new Dictionary<string, string>
        {
            ["m_Mesh"] = "Mesh",
            ["m_Materials"] = "Material",
            ["m_Shader"] = "Shader",
            ["m_Texture"] = "Texture",
            // Natively, every script object is a MonoBehaviour, a ScriptableObject too.
            ["m_CustomRenderPipeline"] = Native.Get(Quirks.On, "pipeline-field-typed")
                ? "$RenderPipelineAsset"
                : "MonoBehaviour",
        };
        static readonly string[] tables = { "m_TexEnvs", "m_Ints", "m_Floats", "m_Colors" };

        PropertyNode[] children;

        public readonly PropertyNode Parent;
        public readonly Node Value;
        public readonly string Name;
        public readonly string Path;
        public readonly int Depth;

        /// <summary>A script's field has its declared type. For a built-in class it is judged from name and value.</summary>
        public readonly Type Type;
        public int Index;

        /// <summary>It is a [SerializeReference] field, or an element of one.</summary>
        readonly bool byReference;

        public PropertyNode(Node data, Type type) => (Value, Type, Name, Path, Depth) = (data, type, "Base", "", -1);

        PropertyNode(PropertyNode parent, string name, string step, Node value, Type type, bool byReference)
        {
            this.byReference = byReference;
            // A built-in class writes an empty table as "{}".
            (Parent, Name, Value) = (
                parent,
                name,
                type == null && value is Map { Keys: { Length: 0 } } ? Seq.Empty : value
            );
            Path = parent.Path == "" ? step : $"{parent.Path}.{step}";
            Depth = parent.IsArrayHolder ? parent.Depth : parent.Depth + 1;
            Type = type ?? Guess(parent.IsArrayHolder ? parent.Parent.Name : name);
        }

        bool IsArrayHolder => Name == "Array" && Parent.IsArray;
        public bool IsArray => Value is Seq || Type == typeof(string);
        public bool IsPair =>
            Value is Map && Parent?.IsArrayHolder == true && tables.Contains(Parent.Parent.Name) && Type == null;

        public bool IsManaged => byReference && !IsArray;
        public bool IsInManaged => Parent != null && (Parent.IsManaged || Parent.IsInManaged);

        /// <summary>The path as an override has it, which starts at the innermost managed object.</summary>
        public string StoredPath =>
            !IsInManaged
                ? Path
                : (Parent.IsManaged ? ManagedRegistry.PathOf(Parent.Value.Text) : Parent.StoredPath)
                    + Path.Substring(Parent.Path.Length);

        /// <summary>Its own stored path, and that of each managed object in or below it.</summary>
        public string[] StoredPaths =>
            ManagedRegistry.Reachable(Root.Value, Value).Select(ManagedRegistry.PathOf).Prepend(StoredPath).ToArray();

        /// <summary>Null unless it is a managed reference.</summary>
        public Node ManagedEntry => IsManaged ? ManagedRegistry.Entry(Root.Value, Value.Text) : null;

        public Kind Kind =>
            IsManaged ? Kind.ManagedReference
            : Value is Ref ? Kind.ObjectReference
            : Name == "size" && Parent.IsArrayHolder ? Kind.ArraySize
            : Type == null || IsArrayHolder ? Kind.Generic
            : kinds.TryGetValue(Type, out var kind) ? kind
            : Type.IsEnum ? Kind.Enum
            : Type.IsPrimitive ? Kind.Integer
            : Kind.Generic;

        Type Guess(string name)
        {
            if (Value is Map map)
                return string.Concat(map.Keys) switch
                {
                    "xy" => typeof(Vector2),
                    "xyz" => typeof(Vector3),
                    "xyzw" => name.Contains("Rotation") ? typeof(Quaternion) : typeof(Vector4),
                    "rgba" => typeof(Color),
                    "serializedVersionrgba" => typeof(Color32),
                    "serializedVersionxywidthheight" => typeof(Rect),
                    "serializedVersionm_Bits" => typeof(LayerMask),
                    "serializedVersionm_Curvem_PreInfinitym_PostInfinitym_RotationOrder" => typeof(AnimationCurve),
                    _ when map["m_NumColorKeys"] != null => typeof(Gradient),
                    _ => null,
                };
            if (Value is not Scalar)
                return null;
            if (texts.Contains(name))
                return typeof(string);
            if (flags.Contains(name))
                return typeof(bool);
            if (floats.Contains(name) || (name == "second" && Path.Contains("m_Floats")))
                return typeof(float);
            if (long.TryParse(Value.Text, out var whole))
                return whole == (int)whole ? typeof(int) : typeof(long);
            return
                Value.Text.Length < 32
                && double.TryParse(Value.Text, NumberStyles.Float, CultureInfo.InvariantCulture, out _)
                ? typeof(float)
                : typeof(string);
        }

        public PropertyNode[] Children
        {
            get
            {
                if (children != null)
                    return children;
                children = MakeChildren().ToArray();
                for (var index = 0; index < children.Length; index++)
                    children[index].Index = index;
                return children;
            }
        }

        public PropertyNode Root => Parent?.Root ?? this;

        public string ReferenceType =>
            Type != null ? $"${Type.Name}"
            : referenceTypes.TryGetValue(Parent.IsArrayHolder ? Parent.Parent.Name : Name, out var name) ? name
            : "Object";

        public bool Takes(UnityEngine.Object target) =>
            Type?.IsInstanceOfType(target)
            ?? ReferenceType switch
            {
                "MonoBehaviour" => target is MonoBehaviour or ScriptableObject,
                "$RenderPipelineAsset" => target is UnityEngine.Rendering.RenderPipelineAsset,
                _ => true,
            };

        /// <summary>The whole object's data, with another value in this place.</summary>
        public Node RootWith(Node value) =>
            Parent == null ? value
            : Parent.IsManaged ? PropertyPath.Set((Map)Root.Value, StoredPath, value)
            : Parent.RootWith(
                IsArrayHolder ? value
                : Parent.IsArrayHolder ? new Seq(Parent.Value.Items.Select((old, at) => at + 1 == Index ? value : old))
                : !Parent.IsPair ? ((Map)Parent.Value).With(Name, value)
                : Name == "first" ? new Map(new[] { value.Text }, ((Map)Parent.Value).Values)
                : (Node)new Map(((Map)Parent.Value).Keys, new[] { value })
            );

        public Node BlankElement(Node sample) =>
            byReference ? ManagedRegistry.Null
            : tables.Contains(Name) && Type == null ? Map.Empty.With("", Materials.BlankValue(Name))
            : Type != null ? Blank(Fields.Default(Fields.ElementType(Type)), Fields.ElementType(Type), Name)
            : sample != null ? Blank(sample, null, Name)
            : referenceTypes.ContainsKey(Name) ? Ref.Null
            : (Node)Scalar.Empty;

        static Node Blank(Node node, Type type, string name) =>
            node switch
            {
                Ref => Ref.Null,
                Seq => Seq.Empty,
                Map { IsManagedReference: true } => ManagedRegistry.Null,
                Map map => new Map(
                    map.Keys,
                    map.Keys.Select(key =>
                            key == "serializedVersion"
                                ? map[key]
                                : Blank(map[key], Fields.Named(type, key)?.FieldType, key)
                        )
                        .ToArray(),
                    map.Flow
                ),
                _ => type == typeof(string) || (type == null && texts.Contains(name)) ? Scalar.Empty : new Scalar(0),
            };

        public PropertyNode Next =>
            Parent == null ? null
            : Index + 1 < Parent.Children.Length ? Parent.Children[Index + 1]
            : Parent.Next;

        PropertyNode Child(string name, Node value, Type type, bool byReference = false) =>
            new PropertyNode(this, name, name, value, type, byReference);

        IEnumerable<PropertyNode> FieldsOf(Map map, Type type) =>
            from key in map.Keys
            let field = Fields.Named(type, key)
            where key != "serializedVersion" && !ManagedRegistry.Is(key, map[key])
            select Child(key, map[key], field?.FieldType, Fields.IsManaged(field));

        IEnumerable<PropertyNode> MakeChildren()
        {
            if (IsManaged)
                return FieldsOf(ManagedEntry?["data"] as Map ?? Map.Empty, ManagedObjects.TypeOf(ManagedEntry));
            if (Value is Ref reference)
                return new[]
                {
                    Child("m_FileID", new Scalar(reference.Id), typeof(int)),
                    Child("m_PathID", new Scalar(0), typeof(long)),
                };
            if (IsArray && !IsArrayHolder)
                return new[]
                {
                    Child(
                        "Array",
                        Value is Seq ? Value : new Seq(Value.Text.Select(letter => new Scalar((long)letter))),
                        Value is Seq ? Type : typeof(char[]),
                        byReference
                    ),
                };
            if (IsArray)
            {
                var element = Type == null ? null : Fields.ElementType(Type);
                return Value
                    .Items.Select(
                        (item, index) => new PropertyNode(this, "data", $"data[{index}]", item, element, byReference)
                    )
                    .Prepend(Child("size", new Scalar(Value.Items.Length), typeof(int)));
            }
            if (Value is not Map map)
                return Array.Empty<PropertyNode>();
            if (IsPair)
                return new[] { Child("first", new Scalar(map.Keys[0]), null), Child("second", map.Values[0], null) };
            return FieldsOf(map, Type);
        }

        public PropertyNode Find(string relativePath)
        {
            var wanted = Path == "" ? relativePath : $"{Path}.{relativePath}";
            var node = this;
            while (node != null && node.Path != wanted)
                node = node.Children.FirstOrDefault(child =>
                    child.Path == wanted || wanted.StartsWith(child.Path + ".", StringComparison.Ordinal)
                );
            return node;
        }
    }
}
