#nullable disable
namespace UnityEngine
{
    // These have names and serialized data, and no behaviour.

    public sealed class Animator : Behaviour { }

    public sealed class AudioListener : Behaviour { }

    public sealed class AudioSource : Behaviour { }

    public sealed class Camera : Behaviour { }

    public sealed class Canvas : Behaviour { }

    public sealed class CanvasRenderer : Component { }

    public sealed class Light : Behaviour { }

    public sealed class MeshFilter : Component { }

    public sealed class ParticleSystem : Component { }

    public class Rigidbody : Component { }

    public class Renderer : Component { }

    public class MeshRenderer : Renderer { }

    public class SkinnedMeshRenderer : Renderer { }

    public sealed class SpriteRenderer : Renderer { }

    public class Collider : Component { }

    public class BoxCollider : Collider { }

    public class CapsuleCollider : Collider { }

    public class MeshCollider : Collider { }

    public class SphereCollider : Collider { }

    public class Material : Object { }

    public sealed class Mesh : Object { }

    public sealed class Shader : Object { }

    public class TextAsset : Object { }

    public class Texture : Object { }

    public sealed class Texture2D : Texture { }

    public class Input
    {
        public static float GetAxis(string axisName) => 0;
    }

    public class Time
    {
        public static float deltaTime { get; internal set; }
    }
}
