using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    public sealed class Package : Message
    {
        public string Name = "";
        public string Version = "";
        public string Folder = "";

        /// <summary>The stand-in's own model of one of Unity's packages, from test/standin/Packages.</summary>
        public bool IsModel;
    }

    /// <summary>Embedded and "file:" packages, and models of Unity's own. Nothing is ever fetched.</summary>
    public static class Packages
    {
        internal const string Sceneward = "com.sceneward.editor";
        const string TestFramework = "com.unity.test-framework";

        /// <summary>The launcher fetches NUnit only for a project that names the test framework when it is opened.</summary>
        internal static string NUnit => Environment.GetEnvironmentVariable("STANDIN_NUNIT") ?? "";

        internal static bool HasTestFramework => Versions.ContainsKey(TestFramework);

        internal static IEnumerable<string> TestFrameworkFiles() =>
            HasTestFramework
                ? Directory
                    .GetFiles(
                        Environment.GetEnvironmentVariable("STANDIN_TEST_FRAMEWORK"),
                        "*",
                        SearchOption.AllDirectories
                    )
                    .Select(path => path.Replace('\\', '/'))
                    .OrderBy(path => path, StringComparer.Ordinal)
                : Enumerable.Empty<string>();

        internal static Dictionary<string, Package> OnDisk { get; private set; } = new Dictionary<string, Package>();

        /// <summary>For version defines: those on disk, and the built-in modules.</summary>
        internal static Dictionary<string, string> Versions { get; private set; } = new Dictionary<string, string>();

        internal static void Resolve()
        {
            var manifest = ReadJson("Packages/manifest.json")?["dependencies"] as Map ?? Map.Empty;
            var embedded = Directory.Exists("Packages") ? Directory.GetDirectories("Packages") : Array.Empty<string>();
            var local = manifest
                .Values.Where(source => source.Text.StartsWith("file:"))
                .Select(source => Path.Combine("Packages", source.Text.Substring(5)));
            var onDisk = new Dictionary<string, Package>();
            foreach (var folder in embedded.Concat(local).Append(Environment.GetEnvironmentVariable("STANDIN_PACKAGE")))
            {
                if (ReadJson(Path.Combine(folder, "package.json")) is not Map package)
                    continue;
                var name = package.TextAt("name");
                if (!onDisk.ContainsKey(name) && !(name == Sceneward && Options.NoPackage))
                    onDisk[name] = new Package
                    {
                        Name = name,
                        Version = package.TextAt("version"),
                        Folder = Path.GetFullPath(folder).TrimEnd('/', '\\'),
                    };
            }
            foreach (var folder in Directory.GetDirectories(Environment.GetEnvironmentVariable("STANDIN_MODELS")))
            {
                var name = Path.GetFileName(folder);
                // From its version 2, uGUI holds TextMesh Pro.
                var isInUgui = name == "com.unity.textmeshpro" && manifest.TextAt("com.unity.ugui").StartsWith("2.");
                if ((manifest.TextAt(name) != "" || isInUgui) && !onDisk.ContainsKey(name))
                    onDisk[name] = new Package
                    {
                        Name = name,
                        Version = manifest.TextAt(name),
                        Folder = folder,
                        IsModel = true,
                    };
            }
            var versions = onDisk.ToDictionary(each => each.Key, each => each.Value.Version);
            foreach (var module in manifest.Keys.Where(name => name.StartsWith("com.unity.modules.")))
                versions[module] = "1.0.0";
            if (NUnit != "" && manifest.TextAt(TestFramework) != "")
                versions[TestFramework] = manifest.TextAt(TestFramework);
            // A build reads these on its own thread, so they are replaced whole.
            (OnDisk, Versions) = (onDisk, versions);
        }

        internal static Map? ReadJson(string path)
        {
            try
            {
                return File.Exists(path) ? FlowReader.ReadJson(File.ReadAllText(path)) : null;
            }
            catch (FormatException error)
            {
                ConsoleStore.Add(LogMode.Error, $"[Package Manager] {path} is not valid JSON: {error.Message}");
                return null;
            }
        }

        public static Package? Holding(string assetPath)
        {
            var parts = assetPath.Split('/');
            return parts.Length > 1 && parts[0] == "Packages" && OnDisk.TryGetValue(parts[1], out var package)
                ? package
                : null;
        }

        public static string PhysicalPath(string assetPath) =>
            Holding(assetPath) is Package package
                ? package.Folder + assetPath.Substring($"Packages/{package.Name}".Length)
                : assetPath;
    }
}
