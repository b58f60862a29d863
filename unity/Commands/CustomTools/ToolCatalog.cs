#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sceneward.Link;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Commands.CustomTools
{
    /// <summary>
    /// This domain's tools, and the file in which servers read them, also while the Editor is closed. Which names
    /// a client can take is for the server to judge.
    /// </summary>
    internal sealed class ToolCatalog
    {
        const string FileName = "tools.json";

        readonly string folder;
        readonly Action announce;
        readonly List<(CustomTool Tool, Json Declaration)> tools = new();
        readonly SortedDictionary<string, string> problems = new(StringComparer.Ordinal);
        bool isLoaded;

        public ToolCatalog(string projectRoot, Action announce)
        {
            folder = OwnFiles.CacheFolder(projectRoot);
            this.announce = announce;
        }

        public void Load()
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
                    problems[type.FullName!] = error is BrokenToolException ? error.Message : Failures.Summary(error);
                }
            }
            Publish();
        }

        /// <param name="admitted">The hazard at which the gate has judged the call, by a list that may be out of date.</param>
        public CustomTool Find(string name, ToolHazard admitted)
        {
            Load();
            var named = tools.FindAll(one => one.Tool.Name == name);
            if (named.Count != 1)
                throw new CommandException(Codes.UnknownTool, $"The project has no working tool {name} any more.");
            var tool = named[0].Tool;
            if (tool.Hazard == admitted || tool.Hazard == ToolHazard.Read || admitted == ToolHazard.Danger)
                return tool;
            // The file may be what was wrong.
            Publish();
            var (now, before) = (tool.Hazard.ToString().ToLowerInvariant(), admitted.ToString().ToLowerInvariant());
            throw new CommandException(
                Codes.Denied,
                $"{name} did not run: its hazard is now {now}, and the call was judged as {before}."
            );
        }

        /// <summary>Only a call runs a tool's constructor, so only a call can show that it throws.</summary>
        public object Instantiate(CustomTool tool)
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
                problems[key] = $"its constructor threw {Failures.Summary(error)}";
                Publish();
                throw;
            }
        }

        void Publish()
        {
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
                announce();
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                Debug.LogWarning($"Sceneward could not tell agents of the project's tools: {error.Message}");
            }
        }
    }
}
