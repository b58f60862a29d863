using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    sealed class ScriptAssembly
    {
        public string Name = "";

        /// <summary>The path of its asmdef. Empty for Assembly-CSharp and its kin.</summary>
        public string DefinitionPath = "";
        public Map Definition = Map.Empty;
        public List<string> Defines = new List<string>();
        public readonly List<string> Sources = new List<string>();
        public readonly List<ScriptAssembly> References = new List<ScriptAssembly>();

        public IEnumerable<string> Precompiled => SeesNUnit ? new[] { Packages.NUnit } : Array.Empty<string>();

        public bool IsEditorOnly =>
            DefinitionPath == ""
                ? Name.Contains("-Editor")
                : Strings("includePlatforms") is { Length: 1 } only && only[0] == "Editor";

        /// <summary>Editor-only assemblies get the test framework unasked; others name it.</summary>
        public bool SeesNUnit =>
            Packages.HasTestFramework
            && (
                Definition.TextAt("overrideReferences") == "true"
                    ? Strings("precompiledReferences").Contains("nunit.framework.dll")
                    : IsEditorOnly
            );

        public string Folder => DefinitionPath.Substring(0, DefinitionPath.LastIndexOf('/') + 1);

        public string[] Strings(string key) => Definition.ItemsAt(key).Select(item => item.Text).ToArray();
    }

    /// <summary>Sorts the imported scripts into assemblies, by assembly definitions and special folders.</summary>
    sealed class AssemblyGraph
    {
        public readonly List<ScriptAssembly> Assemblies = new List<ScriptAssembly>();
        public readonly List<(string Text, string File)> SetupErrors = new List<(string, string)>();

        public AssemblyGraph()
        {
            var paths = AssetIndex.Paths().Concat(Packages.TestFrameworkFiles()).ToList();
            var defined = paths.Where(path => path.EndsWith(".asmdef")).Select(Read).OfType<ScriptAssembly>().ToList();
            ReportDuplicates(defined, each => each.Name, name => $"Assembly with name '{name}' already exists");
            ReportDuplicates(
                defined,
                each => each.Folder,
                folder => $"Folder '{folder}' contains multiple assembly definition files"
            );
            var predefined = new[] { "-firstpass", "-Editor-firstpass", "", "-Editor" }
                .Select(suffix => new ScriptAssembly { Name = $"Assembly-CSharp{suffix}", Defines = CommonDefines() })
                .ToArray();
            foreach (var script in paths.Where(path => path.EndsWith(".cs")))
            {
                var owner = defined
                    .Where(each => script.StartsWith(each.Folder, StringComparison.Ordinal))
                    .OrderBy(each => each.Folder.Length)
                    .LastOrDefault();
                var firstPass = script.StartsWith("Assets/Plugins/") || script.StartsWith("Assets/Standard Assets/");
                if (script.StartsWith("Assets/"))
                    owner ??= predefined[(firstPass ? 0 : 2) + (script.Contains("/Editor/") ? 1 : 0)];
                owner?.Sources.Add(script);
            }
            Assemblies.AddRange(defined.Where(IsIncluded).Concat(predefined).Where(each => each.Sources.Count > 0));
            foreach (var assembly in Assemblies)
                assembly.References.AddRange(Assemblies.Where(other => Refers(assembly, other, predefined)));
        }

        static bool Refers(ScriptAssembly from, ScriptAssembly to, ScriptAssembly[] predefined)
        {
            if (to.Name.EndsWith(".TestRunner") && from.DefinitionPath == "" && to.Name.StartsWith("Unity"))
                return from.IsEditorOnly;
            // Unity adds uGUI to every assembly that doesn't opt out of the engine, whether it is named or not.
            if (to.Name == "UnityEngine.UI" && from != to && !from.Name.EndsWith(".TestRunner"))
                return from.Definition.TextAt("noEngineReferences") != "true";
            if (from.DefinitionPath != "")
                return to.DefinitionPath != ""
                    && from.Strings("references")
                        .Any(name => name == to.Name || name == $"GUID:{AssetIndex.GuidOf(to.DefinitionPath)}");
            if (to.DefinitionPath != "")
                return to.Definition.TextAt("autoReferenced") != "false";
            return Array.IndexOf(predefined, to) < Array.IndexOf(predefined, from)
                && (from.Name.Contains("-Editor") || !to.Name.Contains("-Editor"));
        }

        static bool IsIncluded(ScriptAssembly assembly)
        {
            bool Holds(string term) => assembly.Defines.Contains(term.TrimStart('!')) != term.StartsWith("!");
            var platforms = assembly.Strings("includePlatforms");
            return (platforms.Length == 0 || platforms.Contains("Editor"))
                && !assembly.Strings("excludePlatforms").Contains("Editor")
                && assembly
                    .Strings("defineConstraints")
                    .All(constraint =>
                        constraint.Split(new[] { "||" }, StringSplitOptions.None).Any(term => Holds(term.Trim()))
                    );
        }

        ScriptAssembly? Read(string path)
        {
            try
            {
                var definition = FlowReader.ReadJson(File.ReadAllText(Packages.PhysicalPath(path)));
                var assembly = new ScriptAssembly
                {
                    Name = definition.TextAt("name"),
                    DefinitionPath = path,
                    Definition = definition,
                    Defines = CommonDefines(),
                };
                if (assembly.Name == "")
                    throw new FormatException("Required property 'name' not set");
                if (assembly.Name.StartsWith("Assembly-CSharp"))
                    throw new FormatException($"Assembly cannot have reserved name '{assembly.Name}'");
                assembly.Defines.AddRange(
                    definition.ItemsAt("versionDefines").Where(Applies).Select(rule => rule.TextAt("define"))
                );
                return assembly;
            }
            catch (Exception error) when (error is FormatException || error is IOException)
            {
                SetupErrors.Add((error.Message, path));
                return null;
            }
        }

        /// <summary>Knows the empty expression and a bare lowest version. A range never applies.</summary>
        static bool Applies(Node rule)
        {
            static Version? Parse(string text) =>
                Version.TryParse(
                    string.Concat(text.TakeWhile(letter => letter == '.' || char.IsDigit(letter))),
                    out var version
                )
                    ? version
                    : null;
            var present =
                rule.TextAt("name") == "Unity"
                    ? ProjectFiles.UnityVersion
                    : Packages.Versions.GetValueOrDefault(rule.TextAt("name"));
            return present != null
                && (
                    rule.TextAt("expression") == ""
                    || (Parse(rule.TextAt("expression")) is Version lowest && lowest <= Parse(present))
                );
        }

        void ReportDuplicates(
            List<ScriptAssembly> assemblies,
            Func<ScriptAssembly, string> key,
            Func<string, string> message
        )
        {
            foreach (var same in assemblies.GroupBy(key).Where(group => group.Count() > 1))
                SetupErrors.AddRange(same.Select(each => (message(same.Key), each.DefinitionPath)));
        }

        static List<string> CommonDefines()
        {
            var system =
                Environment.OSVersion.Platform != PlatformID.Unix ? "WIN"
                : Directory.Exists("/System/Library") ? "OSX"
                : "LINUX";
            var releases =
                "5_3 5_4 5_5 5_6 2017_1 2017_2 2017_3 2017_4 2018_1 2018_2 2018_3 2018_4 2019_1 2019_2 2019_3 2019_4 2020_1 2020_2 2020_3 2021_1 2021_2 2021_3 2022_1 2022_2 2022_3";
            var others =
                $"UNITY_2022 UNITY_2022_3 UNITY_2022_3_76 UNITY_EDITOR UNITY_EDITOR_64 UNITY_EDITOR_{system} UNITY_STANDALONE UNITY_STANDALONE_{system} "
                + "UNITY_ASSERTIONS UNITY_INCLUDE_TESTS ENABLE_MONO NET_4_6 NET_UNITY_4_8 CSHARP_7_OR_LATER CSHARP_7_3_OR_NEWER DEBUG TRACE";
            return releases
                .Split(' ')
                .Select(release => $"UNITY_{release}_OR_NEWER")
                .Concat(others.Split(' '))
                .Concat(InputHandling.Defines)
                .ToList();
        }
    }
}
