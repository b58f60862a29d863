#nullable disable
using Standin;

namespace UnityEngine
{
    public partial class Material
    {
        public Material(Shader shader) => Wrappers.Register(this, Native.Get(Materials.Create, shader.id));
    }

    public sealed partial class Shader
    {
        public static Shader Find(string name) => Wrappers.Of<Shader>(Native.Get(Materials.FindShader, name));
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
