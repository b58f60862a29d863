#nullable disable
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Standin;

[assembly: InternalsVisibleTo("UnityEditor.TestRunner")]

namespace Standin
{
    static class TestAssemblies
    {
        public static string[] Names(bool editorOnly) => Native.Get(Pipeline.TestAssemblies, editorOnly);
    }
}

namespace UnityEditor.SceneManagement
{
    public sealed partial class EditorSceneManager
    {
        /// <summary>"dismiss" saves, and "dismiss ignore" cancels.</summary>
        public static bool SaveCurrentModifiedScenesIfUserWantsTo()
        {
            var dirty = Enumerable.Range(0, sceneCount).Select(GetSceneAt).Where(scene => scene.isDirty).ToList();
            return dirty.Count == 0
                || (Native.Get(Modal.Show, "Scene(s) Have Been Modified") != "ignore" && dirty.All(SaveScene));
        }
    }
}

namespace UnityEditor
{
    public sealed partial class AssetDatabase
    {
        public static bool IsNativeAsset(UnityEngine.Object obj) =>
            Path.GetExtension(GetAssetPath(obj)) is ".asset" or ".mat" or ".anim" or ".controller" or ".physicMaterial";
    }
}
