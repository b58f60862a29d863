#nullable disable
using Standin;
using UnityEngine;

namespace UnityEditor
{
    public partial class EditorWindow : ScriptableObject
    {
        /// <summary>A test's script hides every window behind another tab with this preference.</summary>
        public bool hasFocus => !EditorPrefs.GetBool("Standin.TabsHidden", false);

        internal void RepaintImmediately() => Asked.Note($"RepaintImmediately {GetType().Name}");
    }

    class PlayModeView : EditorWindow
    {
        internal RenderTexture m_TargetTexture = new RenderTexture(3840, 2160);

        internal static PlayModeView GetMainPlayModeView() =>
            Application.isBatchMode ? null : new PlayModeView { id = 1 };
    }

    public partial class SceneView : EditorWindow
    {
        public static SceneView lastActiveSceneView => Application.isBatchMode ? null : new SceneView { id = 1 };

        public Camera camera { get; } = new Camera { id = 1 };
    }
}
