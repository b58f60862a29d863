#nullable disable
using Standin;
using UnityEngine;

namespace UnityEditor
{
    public static partial class Unsupported
    {
        /// <summary>Those of the active scene.</summary>
        public static Object GetRenderSettings() => Wrappers.Of(Native.Get(SceneSettings.RenderSettings));
    }
}
