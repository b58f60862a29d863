using System.IO;
using System.Text.RegularExpressions;

namespace Standin
{
    /// <summary>Whether the Game view has the focus, and the player setting that lets a game run without it.</summary>
    public static class GameFocus
    {
        const string Settings = "ProjectSettings/ProjectSettings.asset";

        static readonly Regex line = new Regex(@"(?<=\brunInBackground: )[01]");
        static bool focused;
        static bool runsInBackground = line.Match(ReadSettings()).Value == "1";
        static bool dirty;

        internal static bool LetsGameRun => focused || runsInBackground || Options.Batch;

        public static bool IsFocused() => focused;

        public static bool RunsInBackground() => runsInBackground;

        /// <summary>In the Editor this is the player setting itself, so it outlasts play mode and is saved.</summary>
        public static void SetRunsInBackground(bool value) => (runsInBackground, dirty) = (value, true);

        internal static void Set(bool value)
        {
            if (focused == value)
                return;
            focused = value;
            ScriptDomain.Raise("focusChanged", value);
        }

        internal static void SaveSetting()
        {
            if (dirty && line.IsMatch(ReadSettings()) && AssetWriting.Announce(Settings))
                File.WriteAllText(Settings, line.Replace(ReadSettings(), runsInBackground ? "1" : "0"));
            dirty = false;
        }

        static string ReadSettings() => File.Exists(Settings) ? File.ReadAllText(Settings) : "";
    }
}
