#nullable enable
using System;
using System.Reflection;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Compat
{
    /// <summary>The Game view, or the Simulator in its place. All is internal (PlayModeView.cs, 2022.3 to 6000.7).</summary>
    internal static class GameViews
    {
        const BindingFlags OfInstance = Internals.AnyAccess | BindingFlags.Instance;

        static readonly Type? type = typeof(EditorWindow).Assembly.GetType("UnityEditor.PlayModeView");
        static readonly Func<EditorWindow?>? main = Internals.Bind<Func<EditorWindow?>>(type, "GetMainPlayModeView");
        static readonly FieldInfo? texture = type?.GetField("m_TargetTexture", OfInstance);
        static readonly MethodInfo? repaint = typeof(EditorWindow).GetMethod("RepaintImmediately", OfInstance);

        public static bool AreReachable => main != null && texture != null && repaint != null;

        public static EditorWindow? Main => main?.Invoke();

        /// <summary>Draws the window now, with no focus taken, and returns what the game drew, overlays included.</summary>
        public static RenderTexture? Draw(EditorWindow view)
        {
            repaint?.Invoke(view, null);
            return texture?.GetValue(view) as RenderTexture;
        }
    }
}
