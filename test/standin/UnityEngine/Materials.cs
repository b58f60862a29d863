#nullable disable
using System;
using System.Linq;
using Standin;
using UnityEngine.Rendering;

namespace UnityEngine
{
    [Flags]
    public enum MaterialGlobalIlluminationFlags
    {
        None = 0,
        RealtimeEmissive = 1,
        BakedEmissive = 2,
        EmissiveIsBlack = 4,
    }

    /// <summary>Its tables keep what earlier shaders had, and a property that they lack has its shader's default.</summary>
    public partial class Material
    {
        public Material(Shader shader)
        {
            Wrappers.Register(this, Native.Get(Materials.Create));
            this.shader = shader;
        }

        /// <summary>Another shader also takes away a render queue of the material's own.</summary>
        public Shader shader
        {
            get => Wrappers.Of<Shader>(Native.Get(Materials.ShaderOf, id));
            set
            {
                Change("m_Shader", new Ref(IdOf(value)));
                renderQueue = -1;
                if (Native.Get(Quirks.On, "new-material-tables-empty"))
                    return;
                foreach (var property in Enumerable.Range(0, shader.GetPropertyCount()).Select(shader.GetPropertyName))
                    Store(property, Value(property));
            }
        }

        public int renderQueue
        {
            get => Read("m_CustomRenderQueue").AsLong() is var own and >= 0 ? (int)own : 2000;
            set => Change("m_CustomRenderQueue", new Scalar(value));
        }

        public MaterialGlobalIlluminationFlags globalIlluminationFlags
        {
            get => (MaterialGlobalIlluminationFlags)Read("m_LightmapFlags").AsLong();
            set => Change("m_LightmapFlags", new Scalar((long)value));
        }

        string[] Keywords => Read("m_ValidKeywords").Items.Select(item => item.Text).ToArray();

        public bool IsKeywordEnabled(string keyword) => Keywords.Contains(keyword);

        public void EnableKeyword(string keyword) => SetKeyword(keyword, true);

        public void DisableKeyword(string keyword) => SetKeyword(keyword, false);

        internal void SetKeyword(string keyword, bool isOn)
        {
            if (IsKeywordEnabled(keyword) == isOn)
                return;
            var keywords = isOn ? Keywords.Append(keyword) : Keywords.Where(other => other != keyword);
            Change(
                "m_ValidKeywords",
                new Seq(keywords.OrderBy(one => one, StringComparer.Ordinal).Select(one => new Scalar(one)))
            );
        }

        public bool HasProperty(string name) => shader.FindPropertyIndex(name) >= 0;

        public float GetFloat(string name) => (float)Value(name).AsDouble();

        public void SetFloat(string name, float value) => Store(name, new Scalar(value));

        public Color GetColor(string name) => (Color)Fields.Fill(new Color(), Value(name));

        public void SetColor(string name, Color value) => Store(name, Fields.Of(value));

        public Texture GetTexture(string name) =>
            Wrappers.Of<Texture>(Native.Get(Assets.IdOf, Value(name).RefAt("m_Texture")));

        public int GetInteger(string name) => (int)Value(name).AsLong();

        public Vector2 GetTextureScale(string name) => (Vector2)Fields.Fill(new Vector2(), Value(name)["m_Scale"]);

        public Vector2 GetTextureOffset(string name) => (Vector2)Fields.Fill(new Vector2(), Value(name)["m_Offset"]);

        void Change(string key, Node value) => Native.Do(Materials.SetField, id, key, value);

        string TableOf(string property) =>
            shader.GetPropertyType(shader.FindPropertyIndex(property)) switch
            {
                ShaderPropertyType.Color or ShaderPropertyType.Vector => "m_Colors",
                ShaderPropertyType.Texture => "m_TexEnvs",
                ShaderPropertyType.Int => "m_Ints",
                _ => "m_Floats",
            };

        Node Value(string property)
        {
            var (table, index) = (TableOf(property), shader.FindPropertyIndex(property));
            if (Read("m_SavedProperties").ItemsAt(table).FirstOrDefault(pair => pair[property] != null) is { } stored)
                return stored[property];
            if (table == "m_TexEnvs")
                return ((Map)Materials.BlankValue(table)).With("m_Scale", Fields.Of(Vector2.one));
            var parts = shader.GetPropertyDefaultVectorValue(index);
            return table == "m_Colors"
                ? Fields.Of(new Color(parts.x, parts.y, parts.z, parts.w))
                : (Node)new Scalar(parts.x);
        }

        void Store(string property, Node value)
        {
            var (saved, table) = ((Map)Read("m_SavedProperties"), TableOf(property));
            var others = saved.ItemsAt(table).Where(pair => pair[property] == null);
            Change("m_SavedProperties", saved.With(table, new Seq(others.Append(Map.Empty.With(property, value)))));
        }
    }
}

namespace UnityEngine.Rendering
{
    public abstract partial class RenderPipelineAsset : ScriptableObject
    {
        public virtual Shader defaultShader => null;
    }

    public sealed partial class GraphicsSettings : Object
    {
        /// <summary>Always the built-in pipeline.</summary>
        public static RenderPipelineAsset currentRenderPipeline => null;
    }
}
