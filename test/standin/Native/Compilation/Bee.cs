using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    /// <summary>What Unity's build system leaves in Library/Bee: response files, assemblies, and a log that names them.</summary>
    static class Bee
    {
        const string Dag = "2400b0aE.dag";
        const string Folder = "Library/Bee/artifacts/" + Dag;

        static readonly Dictionary<string, string> published = new Dictionary<string, string>();

        public static string ReferenceTo(string assembly) => $"{Folder}/{assembly}.ref.dll";

        public static void Begin()
        {
            Directory.CreateDirectory(Folder);
            File.WriteAllText(
                "Library/Bee/tundra.log.json",
                $"{{\"msg\":\"init\",\"dagFile\":\"Library/Bee/{Dag}\",\"targets\":[\"ScriptAssemblies\"]}}\n"
            );
        }

        /// <summary>Also for an assembly that will fail, or never be reached. That of a deleted one stays.</summary>
        public static void Describe(ScriptAssembly assembly, IEnumerable<string> options)
        {
            var root = Options.Project + Path.DirectorySeparatorChar;
            var sources = assembly
                .Sources.Select(Packages.PhysicalPath)
                .Select(path => path.StartsWith(root, StringComparison.Ordinal) ? path.Substring(root.Length) : path);
            var outputs = new[]
            {
                $"-out:\"{Folder}/{assembly.Name}.dll\"",
                $"-refout:\"{ReferenceTo(assembly.Name)}\"",
            };
            var lines = outputs.Concat(options).Concat(sources.Select(path => $"\"{path.Replace('\\', '/')}\""));
            WriteIfChanged($"{Folder}/{assembly.Name}.rsp", string.Join("\n", lines));
            WriteIfChanged($"{Folder}/{assembly.Name}.rsp2", $"/pathmap:\"{Options.Project}\"=.");
        }

        /// <summary>A failed assembly keeps the files of its last good build.</summary>
        public static void Publish(BuiltAssembly assembly)
        {
            var output = $"{Folder}/{assembly.Name}.dll";
            if (assembly.Path == "" || (published.GetValueOrDefault(output) == assembly.Path && File.Exists(output)))
                return;
            var bytes = File.ReadAllBytes(published[output] = assembly.Path);
            File.WriteAllBytes(ReferenceTo(assembly.Name), bytes);
            File.WriteAllBytes(output, bytes);
        }

        static void WriteIfChanged(string path, string text)
        {
            if (!File.Exists(path) || File.ReadAllText(path) != text)
                File.WriteAllText(path, text);
        }
    }
}
