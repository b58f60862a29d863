using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Standin
{
    public sealed class Diagnostic : Message
    {
        public bool IsError;
        public string Text = "";
        public string File = "";
        public int Line;
        public int Column;
    }

    sealed class BuiltAssembly
    {
        public string Name = "";

        /// <summary>In the cache. Empty when it failed, or when something that it refers to did.</summary>
        public string Path = "";
        public Diagnostic[] Diagnostics = { };
    }

    /// <summary>Runs Roslyn. Results, failures too, are cached by content, so that all projects share them.</summary>
    public sealed class Compiler
    {
        static readonly Regex diagnosticLine = new Regex(
            @"^(?:(?<file>.+?)\((?<line>\d+),(?<column>\d+)\): )?(?<kind>error|warning) \w+: .*"
        );
        static readonly string[] libraries =
        {
            "mscorlib",
            "System",
            "System.Core",
            "System.Xml",
            "System.Xml.Linq",
            "System.Numerics",
            "System.Net.Http",
            "Facades/netstandard",
        };
        static Process? running;
        static AssemblyGraph? lastGraph;

        readonly Dictionary<ScriptAssembly, BuiltAssembly> built = new Dictionary<ScriptAssembly, BuiltAssembly>();
        readonly List<ScriptAssembly> building = new List<ScriptAssembly>();

        static string Setting(string name) => Environment.GetEnvironmentVariable($"STANDIN_{name}");

        /// <summary>It holds no compiler, unless a test names a folder that it has laid out as an install.</summary>
        public static string ContentsFolder() =>
            Setting("CONTENTS") ?? Path.GetDirectoryName(typeof(Compiler).Assembly.Location);

        public static string[]? DefinesOf(string name) =>
            lastGraph?.Assemblies.Find(each => each.Name == name && each.DefinitionPath != "")?.Defines.ToArray();

        internal static BuiltAssembly[] Build(AssemblyGraph graph)
        {
            lastGraph = graph;
            Bee.Begin();
            foreach (var assembly in graph.Assemblies)
                Bee.Describe(
                    assembly,
                    CompilerOptions(assembly, assembly.References.Select(other => Bee.ReferenceTo(other.Name)))
                );
            return graph.Assemblies.Select(new Compiler().Build).ToArray();
        }

        public static void Stop()
        {
            try
            {
                running?.Kill();
            }
            catch (InvalidOperationException)
            {
                // It has just ended.
            }
        }

        BuiltAssembly Build(ScriptAssembly assembly)
        {
            if (built.TryGetValue(assembly, out var result))
                return result;
            result = built[assembly] = new BuiltAssembly { Name = assembly.Name };
            building.Add(assembly);
            var references = assembly.References.Select(Build).ToList();
            var cycle = building
                .SkipWhile(each => !assembly.References.Contains(each))
                .Select(each => each.DefinitionPath)
                .ToList();
            building.Remove(assembly);
            if (cycle.Count > 0)
                result.Diagnostics = new[]
                {
                    new Diagnostic
                    {
                        IsError = true,
                        Text =
                            $"One or more cyclic dependencies detected between assemblies: {string.Join(", ", cycle)}",
                    },
                };
            if (references.Any(reference => reference.Path == ""))
                return result;
            var options = CompilerOptions(assembly, references.Select(reference => reference.Path));
            string Key() =>
                Hash.Of(
                    assembly.Name
                        + string.Join(
                            "\n",
                            options.Concat(
                                assembly.Sources.Select(path => path + Hash.OfFile(Packages.PhysicalPath(path)))
                            )
                        )
                );
            string folder;
            // A source may change under the compiler, and what it then gave must not be cached.
            while (!Directory.Exists(folder = Path.Combine(Setting("CACHE"), Key())))
                Run(assembly, options, folder, () => folder.EndsWith(Key()));
            var output = Path.Combine(folder, $"{assembly.Name}.dll");
            result.Diagnostics = File.ReadAllLines(Path.Combine(folder, "output.txt"))
                .Select(Parse)
                .OfType<Diagnostic>()
                .ToArray();
            if (!result.Diagnostics.Any(each => each.IsError))
                result.Path = output;
            Bee.Publish(result);
            return result;
        }

        static List<string> CompilerOptions(ScriptAssembly assembly, IEnumerable<string> references)
        {
            var options =
                "-nologo -nostdlib -utf8output -preferreduilang:en-US -target:library -langversion:9.0 -deterministic -debug:portable -nowarn:0169,0649,0282,1701,1702"
                    .Split(' ')
                    .ToList();
            options.Add($"-define:{string.Join(";", assembly.Defines)}");
            if (assembly.Definition.TextAt("allowUnsafeCode") == "true")
                options.Add("-unsafe");
            if (Packages.Holding(assembly.DefinitionPath)?.Name == Packages.Sceneward)
                options.Add("-warnaserror");
            var engine =
                assembly.Definition.TextAt("noEngineReferences") == "true"
                    ? Array.Empty<string>()
                    : new[] { Setting("ENGINE"), Setting("EDITOR") };
            var paths = libraries
                .Select(name => Path.Combine(Setting("LIBRARIES"), $"{name}.dll"))
                .Concat(engine)
                .Concat(assembly.Precompiled)
                .Concat(references);
            options.AddRange(paths.Select(path => $"-r:\"{path}\""));
            var responseFile = new[]
            {
                Packages.PhysicalPath($"{assembly.Folder}csc.rsp"),
                "Assets/csc.rsp",
            }.FirstOrDefault(File.Exists);
            if (responseFile != null)
                options.AddRange(File.ReadAllLines(responseFile));
            return options;
        }

        static void Run(ScriptAssembly assembly, List<string> options, string folder, Func<bool> isStillCurrent)
        {
            var scratch = Directory.CreateDirectory($"{folder}-{Guid.NewGuid():N}").FullName;
            var package = Packages.Holding(assembly.DefinitionPath);
            var (physical, logical) =
                package == null ? (Options.Project, ".") : (package.Folder, $"Packages/{package.Name}");
            var responseFile = Path.Combine(scratch, "options.rsp");
            File.WriteAllLines(
                responseFile,
                options
                    .Append($"-out:\"{Path.Combine(scratch, assembly.Name)}.dll\"")
                    .Append($"-pathmap:\"{Regex.Replace(physical, "[,=]", "$0$0")}={logical}\"")
                    .Concat(assembly.Sources.Select(path => $"\"{Packages.PhysicalPath(path)}\""))
            );
            // As in Unity, a compiler server does the work. It ends by itself once it is idle.
            var start = new ProcessStartInfo(
                Setting("DOTNET"),
                $"\"{Setting("CSC")}\" -noconfig -shared -keepalive:120 \"@{responseFile}\""
            )
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                StandardOutputEncoding = Encoding.UTF8,
            };
            using var process = running = Process.Start(start);
            var output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            process.StandardInput.Dispose();
            process.StandardOutput.Dispose();
            running = null;
            if (package != null)
                output = output.Replace(physical, logical);
            File.WriteAllText(Path.Combine(scratch, "output.txt"), output);
            try
            {
                if (process.ExitCode != 0 && !output.Contains("error "))
                    throw new InvalidOperationException($"The compiler exited with {process.ExitCode}: {output}");
                if (isStillCurrent())
                    Directory.Move(scratch, folder);
            }
            catch (IOException) when (Directory.Exists(folder))
            {
                // Another stand-in finished first.
            }
            finally
            {
                if (Directory.Exists(scratch))
                    Directory.Delete(scratch, true);
            }
        }

        static Diagnostic? Parse(string line)
        {
            var match = diagnosticLine.Match(line);
            int Number(string group) => match.Groups[group].Success ? int.Parse(match.Groups[group].Value) : 0;
            return !match.Success
                ? null
                : new Diagnostic
                {
                    IsError = match.Groups["kind"].Value == "error",
                    Text = line,
                    File = match.Groups["file"].Value,
                    Line = Number("line"),
                    Column = Number("column"),
                };
        }
    }
}
