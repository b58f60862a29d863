#nullable enable
using System;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Sceneward.Link;

namespace Sceneward.Commands.CustomTools
{
    /// <summary>Formats the exceptions that a custom tool throws.</summary>
    internal static class ExceptionText
    {
        const int MaxMessageLength = 1000;
        const int MaxFrames = 4;

        public static Exception Cause(Exception error) =>
            error is TargetInvocationException or TypeInitializationException && error.InnerException is { } inner
                ? Cause(inner)
                : error;

        public static string Summary(Exception error) =>
            Text.Cut($"{Cause(error).GetType().Name}: {Cause(error).Message}", MaxMessageLength);

        /// <summary>The summary, with the files and lines of the tool's own stack frames.</summary>
        public static string Located(Exception error)
        {
            var places = (Cause(error).StackTrace ?? "")
                .Split('\n')
                .TakeWhile(frame => !frame.Contains("Sceneward.Commands."))
                .Select(frame => Regex.Match(frame, @" in ([^<].*\.cs):(?:line )?([1-9]\d*)"))
                .Where(place => place.Success)
                .Take(MaxFrames)
                .Select(place => $"\n  at {place.Groups[1].Value}:{place.Groups[2].Value}");
            return Summary(error) + string.Concat(places);
        }
    }
}
