#nullable enable
using System;
using System.Collections.Generic;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;

namespace Sceneward
{
    /// <summary>Starts the package's parts, so that one that fails costs only the commands that need it.</summary>
    internal static class Parts
    {
        /// <summary>Stands for every command that changes something, whatever its feature.</summary>
        public const string Changes = "changes";

        static readonly Dictionary<string, string> whyUnsupported = new();

        /// <summary>If the part throws, its subscriptions are undone and the Console gets one line.</summary>
        /// <param name="part">The end of the sentence "Sceneward could not start ...".</param>
        /// <param name="features">The features, as in <see cref="CommandAttribute"/>, that can't work without it.</param>
        /// <returns>Why it failed, or null.</returns>
        public static string? Start(string part, Action start, params string[] features)
        {
            try
            {
                Lifetime.AllOrNothing(start);
                return null;
            }
            catch (Exception error)
            {
                var why = $"Sceneward could not start {part} ({Text.Summary(error)}).";
                foreach (var feature in features)
                    whyUnsupported[feature] = why;
                Warn(features.Length == 0 ? why : $"{why} These are off: {string.Join(", ", features)}.");
                return why;
            }
        }

        /// <summary>It is never an error, since Error Pause would then stop the user's game at each reload.</summary>
        public static void Warn(string line) => Debug.LogWarning(line);

        /// <summary>Refuses the commands that need a part that failed.</summary>
        public sealed class Guard : ICommandHook
        {
            public void Enter(WorkItem work, bool isFirst)
            {
                if (
                    isFirst
                    && (
                        whyUnsupported.TryGetValue(work.Command.Declared.Feature, out var why)
                        || (work.Command.IsChange && whyUnsupported.TryGetValue(Changes, out why))
                    )
                )
                    throw new CommandException(Codes.Unsupported, $"{why} So {work.Command.Name} can't run.");
            }

            public void Leave(WorkItem work, Reply? reply) { }
        }
    }
}
