using System.IO;

namespace UnityEngine
{
    /// <summary>All of Unity that the runtime assembly may use.</summary>
    public static class Application
    {
        public static string dataPath => Path.Combine(Directory.GetCurrentDirectory(), "Assets");
    }
}
