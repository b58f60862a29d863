#nullable disable
using System.Collections.Generic;
using System.Linq;
using Standin;
using UnityEngine;

namespace UnityEditor
{
    public partial class EditorWindow : ScriptableObject
    {
        public static T GetWindow<T>(string title)
            where T : EditorWindow => Resources.FindObjectsOfTypeAll<T>().FirstOrDefault() ?? CreateInstance<T>();

        public void Repaint() { }
    }

    public sealed partial class EditorStyles
    {
        public static GUIStyle boldLabel { get; } = new GUIStyle();
        public static GUIStyle wordWrappedLabel { get; } = new GUIStyle { wordWrap = true };
    }

    public sealed partial class EditorGUILayout
    {
        public static bool ToggleLeft(string label, bool value, params GUILayoutOption[] options) =>
            value != Standin.Paper.Control($"[{(value ? 'x' : ' ')}] {label}", label);

        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options)
        {
            Standin.Paper.Nest(1);
            return scrollPosition;
        }

        public static void EndScrollView() => Standin.Paper.Nest(-1);
    }
}

namespace Standin
{
    /// <summary>For a test's own script, which plays the person in front of the screen.</summary>
    public static class Windows
    {
        /// <summary>Updates and draws each open window, with a click on the control that has this text, if any.</summary>
        public static List<string> Look(string click) =>
            Resources
                .FindObjectsOfTypeAll<UnityEditor.EditorWindow>()
                .SelectMany(window =>
                {
                    Wrappers.Send(window, "OnInspectorUpdate");
                    return Paper.Capture(() => Wrappers.Send(window, "OnGUI"), click);
                })
                .ToList();
    }
}
