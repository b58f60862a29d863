#nullable disable
using Standin;
using UnityEngine.SceneManagement;

namespace UnityEditor.SceneManagement
{
    public sealed partial class EditorSceneManager
    {
        public static Scene NewPreviewScene() => new Scene(Native.Get(PrefabFiles.NewPreview));

        public static bool ClosePreviewScene(Scene scene)
        {
            Native.Do(PrefabFiles.ClosePreview, scene.handle);
            return true;
        }

        internal static void ClearSceneDirtiness(Scene scene) => Native.Do(ObjectEdits.ClearDirtiness, scene.handle);
    }
}
