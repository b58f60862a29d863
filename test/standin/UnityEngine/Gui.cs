#nullable disable
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public sealed partial class GUILayoutOption { }

    public sealed partial class GUIStyle
    {
        public GUIStyle() { }

        public GUIStyle(GUIStyle other) => (richText, wordWrap) = (other.richText, other.wordWrap);

        public bool richText { get; set; } = true;
        public bool wordWrap { get; set; }
    }

    public partial class GUI
    {
        public static bool enabled { get; set; } = true;
    }

    public partial class GUILayout
    {
        public static void Label(string text, GUIStyle style, params GUILayoutOption[] options) =>
            Standin.Paper.Draw(style.richText ? $"(rich) {text}" : text);

        public static bool Button(string text, params GUILayoutOption[] options) =>
            Standin.Paper.Control(GUI.enabled ? $"[{text}]" : $"({text})", text);

        public static void Space(float pixels) => Standin.Paper.Nest(0);

        public static void FlexibleSpace() => Standin.Paper.Nest(0);

        public static void BeginHorizontal(params GUILayoutOption[] options) => Standin.Paper.Nest(1);

        public static void EndHorizontal() => Standin.Paper.Nest(-1);
    }
}

namespace Standin
{
    /// <summary>In place of a screen and a mouse: IMGUI's controls as lines of text, and one click.</summary>
    public static class Paper
    {
        static List<string> lines;
        static string click;
        static int depth;

        /// <summary>Clicks the first enabled control that has this text.</summary>
        public static List<string> Capture(Action onGui, string clicked)
        {
            var drawn = lines = new List<string>();
            (click, depth) = (clicked, 0);
            try
            {
                onGui();
            }
            finally
            {
                lines = null;
            }
            return depth == 0 ? drawn : throw new InvalidOperationException("A layout group was left open.");
        }

        public static void Draw(string text)
        {
            Nest(0);
            lines.Add(text);
        }

        public static void Nest(int by) =>
            depth += lines != null ? by : throw new ArgumentException("IMGUI was used outside OnGUI.");

        public static bool Control(string shown, string text)
        {
            Draw(shown);
            if (!UnityEngine.GUI.enabled || text != click)
                return false;
            click = null;
            return true;
        }
    }
}
