#nullable disable
namespace UnityEngine
{
    // These have names and serialized data, and no behaviour.

    public sealed partial class Animator : Behaviour { }

    public sealed partial class AudioListener : Behaviour { }

    public sealed partial class AudioSource : Behaviour { }

    public sealed partial class Camera : Behaviour { }

    public sealed partial class Canvas : Behaviour { }

    public sealed partial class CanvasRenderer : Component { }

    public sealed partial class Light : Behaviour { }

    public sealed partial class MeshFilter : Component { }

    public sealed partial class ParticleSystem : Component { }

    public sealed partial class RenderSettings : Object { }

    public partial class Rigidbody : Component { }

    public partial class Renderer : Component { }

    public partial class MeshRenderer : Renderer { }

    public partial class SkinnedMeshRenderer : Renderer { }

    public sealed partial class SpriteRenderer : Renderer { }

    public partial class Collider : Component { }

    public partial class BoxCollider : Collider { }

    public partial class CapsuleCollider : Collider { }

    public partial class MeshCollider : Collider { }

    public partial class SphereCollider : Collider { }

    public partial class Material : Object { }

    public sealed partial class Mesh : Object { }

    public sealed partial class Shader : Object { }

    public partial class TextAsset : Object { }

    public partial class Texture : Object { }

    public sealed partial class Texture2D : Texture { }

    public partial class Input
    {
        public static float GetAxis(string axisName) => 0;
    }
}
