#nullable enable
using Sceneward.Compat;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>
    /// Keeps a game going while Unity has no focus. That takes both Run In Background and ticks that are signalled
    /// (hatayama/unity-cli-loop #1712, #2383). The setting ships in builds, so it must never reach the disk.
    /// </summary>
    internal static class BackgroundPlay
    {
        const string Key = "RunInBackground";

        /// <summary>The project's own setting. Null while we keep no game going.</summary>
        static bool? original;

        public static void Watch()
        {
            original = bool.TryParse(Session.Get(Key), out var kept) ? kept : null;
            EditorEvents.Update(Tick);
            EditorEvents.Quitting(End);
        }

        /// <summary>It lasts until End, or until play mode ends. Returns false if it had begun already.</summary>
        public static bool Begin()
        {
            if (original != null)
                return false;
            original = Application.runInBackground;
            Session.Set(Key, original.Value.ToString());
            SetTo(true);
            return true;
        }

        public static void End()
        {
            SetTo(original);
            original = null;
            Session.Set(Key, "");
            EditorServices.Link.KeepTicking(false);
        }

        public static GameState Describe() =>
            new()
            {
                Frame = (uint)Time.frameCount,
                Focused = Application.isFocused,
                RunsInBackground = Application.runInBackground || Application.isBatchMode,
            };

        static void Tick()
        {
            if (original == null)
                return;
            if (!EditorApplication.isPlaying && !EditorApplication.isPlayingOrWillChangePlaymode)
            {
                End();
                return;
            }
            // A save, or the game itself, may have turned it off.
            SetTo(true);
            EditorServices.Link.KeepTicking(!EditorApplication.isPaused);
        }

        static void SetTo(bool? wanted)
        {
            if (wanted is { } on && Application.runInBackground != on)
                Application.runInBackground = on;
        }

        sealed class SaveListener : AssetModificationProcessor
        {
            static string[] OnWillSaveAssets(string[] paths)
            {
                SetTo(original);
                return paths;
            }
        }
    }
}
