#nullable disable
using System.Linq;

namespace UnityEngine
{
    public sealed partial class Camera
    {
        public static Camera main =>
            FindObjectsOfType<Camera>().FirstOrDefault(each => each.enabled && each.CompareTag("MainCamera"));
    }

    public partial class Renderer
    {
        /// <summary>Unity gives the renderer a copy of its material, and outside play mode logs an error. Only that is modelled.</summary>
        public Material material
        {
            get
            {
                if (!Application.isPlaying)
                    Debug.LogError("Renderer.material was read in edit mode, which leaks a material into the scene.");
                return null;
            }
        }
    }
}
