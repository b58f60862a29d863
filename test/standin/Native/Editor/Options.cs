using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    /// <summary>The command line. What follows "--" is Unity's own, and is there for scripts to read.</summary>
    static class Options
    {
        public static string Project = "";
        public static int Tick = 100;
        public static int StartDelay;
        public static int CreateDelay;
        public static int PackageDelay = 50;
        public static bool Deaf;
        public static bool NoPackage;
        public static bool Batch;
        public static bool ImportWorker;
        public static bool Clone;
        public static bool ReloadOnPlay = true;
        public static string RecordCreations = "";
        public static string ScriptChangesWhilePlaying = "continue";
        public static string[] UnityArguments = { };

        public static readonly string[] ScriptChangeChoices = { "continue", "defer", "stop" };

        public static void Parse(string[] arguments)
        {
            var own = new Queue<string>(arguments.TakeWhile(argument => argument != "--"));
            UnityArguments = arguments.Skip(own.Count + 1).ToArray();
            Project = own.Dequeue();
            while (own.Count > 0)
            {
                var flag = own.Dequeue();
                string Value() => own.Count > 0 ? own.Dequeue() : throw new ArgumentException($"{flag} needs a value");
                switch (flag)
                {
                    case "--tick":
                        Tick = Number(Value());
                        break;
                    case "--start-delay":
                        StartDelay = Number(Value());
                        break;
                    case "--create-delay":
                        CreateDelay = Number(Value());
                        break;
                    case "--package-delay":
                        PackageDelay = Number(Value());
                        break;
                    case "--deaf":
                        Deaf = true;
                        break;
                    case "--no-package":
                        NoPackage = true;
                        break;
                    case "--batch":
                        Batch = true;
                        break;
                    case "--import-worker":
                        ImportWorker = true;
                        break;
                    case "--clone":
                        Clone = true;
                        break;
                    case "--no-reload-on-play":
                        ReloadOnPlay = false;
                        break;
                    case "--record-creations":
                        RecordCreations = Path.GetFullPath(Value());
                        break;
                    case "--script-changes-while-playing":
                        ScriptChangesWhilePlaying = OneOf(Value(), ScriptChangeChoices);
                        break;
                    case "--quirk":
                        Quirks.Enable(Value());
                        break;
                    default:
                        throw new ArgumentException($"Unknown option {flag}");
                }
            }
            Batch |= UnityArguments.Contains("-batchmode", StringComparer.OrdinalIgnoreCase);
            if (!Directory.Exists(Path.Combine(Project, "Assets")))
                throw new ArgumentException($"{Project} is no Unity project: it has no Assets folder");
        }

        public static int Number(string text) =>
            int.TryParse(text, out var number) && number >= 0
                ? number
                : throw new ArgumentException($"\"{text}\" is not a whole number");

        public static string OneOf(string text, params string[] choices) =>
            choices.Contains(text)
                ? text
                : throw new ArgumentException($"\"{text}\" is not one of {string.Join(", ", choices)}");
    }
}
