#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Commands.CustomTools
{
    /// <summary>
    /// Finds the project's custom tools and writes them to tools.json, which servers read even while the Editor is
    /// closed. The server checks whether their names are valid.
    /// </summary>
    internal static class ToolCatalog
    {
        const string FileName = "tools.json";

        static readonly List<(CustomTool Tool, Json Declaration)> tools = new();
        static readonly SortedDictionary<string, string> problems = new(StringComparer.Ordinal);
        static bool isLoaded;

        /// <summary>
        /// At the first tick the project's classes are ready to be instantiated. Call this before the link subscribes to
        /// ticks, so that the file is written before a compile is answered.
        /// </summary>
        public static void LoadAtFirstTick() => EditorEvents.NextUpdate(Load);

        static void Load()
        {
            if (isLoaded)
                return;
            isLoaded = true;
            var classes = TypeCache
                .GetTypesDerivedFrom<IUnityTool>()
                .Where(type => !type.IsAbstract && !type.ContainsGenericParameters);
            foreach (var type in classes.OrderBy(type => type.AssemblyQualifiedName, StringComparer.Ordinal))
            {
                try
                {
                    var tool = new CustomTool(type);
                    tools.Add((tool, Declarations.Of(tool)));
                }
                catch (Exception error)
                {
                    problems[type.FullName!] =
                        error is BrokenToolException ? error.Message : ExceptionText.Summary(error);
                }
            }
            Publish();
        }

        /// <param name="admitted">The hazard at which the gate has judged the call, by a list that may be out of date.</param>
        public static CustomTool Find(string name, ToolHazard admitted)
        {
            Load();
            var named = tools.FindAll(one => one.Tool.Name == name);
            if (named.Count != 1)
                throw new CommandException(Codes.UnknownTool, $"The project has no working tool {name} any more.");
            var tool = named[0].Tool;
            if (tool.Hazard == admitted || tool.Hazard == ToolHazard.Read || admitted == ToolHazard.Danger)
                return tool;
            // The server may have judged by an outdated file, so it is written again.
            Publish();
            var (now, before) = (tool.Hazard.ToString().ToLowerInvariant(), admitted.ToString().ToLowerInvariant());
            throw new CommandException(
                Codes.Denied,
                $"{name} did not run: its hazard is now {now}, and the call was judged as {before}."
            );
        }

        /// <summary>Only a call runs a tool's constructor, so only a call can show that it throws.</summary>
        public static object Instantiate(CustomTool tool)
        {
            var key = tool.Type.FullName!;
            try
            {
                var instance = Activator.CreateInstance(tool.Type)!;
                if (problems.Remove(key))
                    Publish();
                return instance;
            }
            catch (Exception error)
            {
                problems[key] = $"its constructor threw {ExceptionText.Summary(error)}";
                Publish();
                throw;
            }
        }

        static void Publish()
        {
            var folder = OwnFiles.CacheFolder(EditorServices.Identity.ProjectRoot);
            var path = Path.Combine(folder, FileName);
            var text =
                tools.Count + problems.Count == 0
                    ? null
                    : new Json()
                        .Add("tools", tools.Select(one => one.Declaration))
                        .Add("problems", problems.Select(one => new Json().Add("class", one.Key).Add("why", one.Value)))
                        .ToString();
            try
            {
                if (text == (File.Exists(path) ? File.ReadAllText(path) : null))
                    return;
                if (text == null)
                    OwnFiles.Delete(folder, FileName);
                else
                    OwnFiles.Replace(folder, FileName, text);
                EditorServices.Link.AnnounceToolsChanged();
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                Debug.LogWarning($"Sceneward could not tell agents of the project's tools: {error.Message}");
            }
        }
    }
}
