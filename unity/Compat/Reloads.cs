#nullable enable
using System;
using UnityEditor;

namespace Sceneward.Compat
{
    /// <summary>What keeps Unity from loading new code. isCompiling can stay true for as long as either lasts.</summary>
    internal static class Reloads
    {
        const int RecompileAfterFinishedPlaying = 1;

        // Internal; it is what the status bar's padlock shows (AppStatusBar.cs; declared from 2022.3 to 6000.7).
        static readonly Func<bool>? canReload = Internals.Bind<Func<bool>>(
            typeof(EditorApplication),
            "CanReloadAssemblies"
        );

        // The preference "Script Changes While Playing" has no API (PreferencesSettingsProviders.cs, 2022.3 and 6000.7).
        public static bool WaitForPlayMode =>
            EditorApplication.isPlaying
            && EditorPrefs.GetInt("ScriptCompilationDuringPlay", 0) == RecompileAfterFinishedPlaying;

        public static bool AreHeld => WaitForPlayMode || canReload?.Invoke() == false;
    }
}
