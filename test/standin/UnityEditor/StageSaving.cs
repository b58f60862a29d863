#nullable disable
using Standin;
using UnityEngine;

namespace UnityEditor
{
    public partial class PrefabUtility
    {
        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath, out bool success)
        {
            success = Native.Get(Scenes.Save, instanceRoot.scene.handle, assetPath);
            return AssetDatabase.LoadAssetAtPath<GameObject>(assetPath);
        }
    }
}
