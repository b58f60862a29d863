#nullable disable
using Standin;

namespace UnityEditor.SceneManagement
{
    public static partial class PrefabStageUtility
    {
        public static PrefabStage OpenPrefab(string prefabAssetPath)
        {
            Native.Do(Scenes.SwitchStage, prefabAssetPath);
            return GetCurrentPrefabStage();
        }
    }

    public static partial class StageUtility
    {
        public static void GoToMainStage() => Native.Do(Scenes.SwitchStage, "");
    }
}
