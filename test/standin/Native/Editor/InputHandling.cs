using System.IO;
using System.Text.RegularExpressions;

namespace Standin
{
    /// <summary>The player setting "Active Input Handling". As in Unity, a change counts only after a restart.</summary>
    public static class InputHandling
    {
        const string Settings = "ProjectSettings/ProjectSettings.asset";

        internal static readonly string[] Defines = Read() switch
        {
            "1" => new[] { "ENABLE_INPUT_SYSTEM" },
            "2" => new[] { "ENABLE_INPUT_SYSTEM", "ENABLE_LEGACY_INPUT_MANAGER" },
            _ => new[] { "ENABLE_LEGACY_INPUT_MANAGER" },
        };

        static string Read() =>
            File.Exists(Settings)
                ? Regex.Match(File.ReadAllText(Settings), @"activeInputHandler: (\d)").Groups[1].Value
                : "";
    }
}
