/** Ends the worker's answer to one request. */
export const endOfAnswer = "\u0004";

/**
 * A startup hook (DOTNET_STARTUP_HOOKS) that takes over csc's process before its Main, so that the runtime and Roslyn's
 * assemblies are resolved just as they are for csc. Each line of input names a response file; the answer is csc's
 * output. The end of input ends the process, which is how it follows a parent that was killed.
 */
export const workerSource = String.raw`
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

static class StartupHook
{
    const int StackBytes = 16 << 20;

    static readonly Encoding utf8 = new UTF8Encoding(false);
    static Dictionary<string, MetadataReference> references = new Dictionary<string, MetadataReference>();

    // Roslyn shares its references' symbols only for as long as a compilation holds them.
    static Compilation last;

    public static void Initialize()
    {
        var input = new StreamReader(Console.OpenStandardInput(), utf8);
        var output = new StreamWriter(Console.OpenStandardOutput(), utf8);
        while (input.ReadLine() is string responseFile)
            new Thread(() => Compile(responseFile, output), StackBytes) { IsBackground = true }.Start();
        Environment.Exit(0);
    }

    static void Compile(string responseFile, StreamWriter output)
    {
        var given = CSharpCommandLineParser.Default.Parse(
            new[] { "@" + responseFile }, Path.GetDirectoryName(responseFile), null);
        var used = new Dictionary<string, MetadataReference>();
        foreach (var reference in given.MetadataReferences)
        {
            var file = new FileInfo(reference.Reference);
            var key = file.FullName + "|" + file.Length + "|" + file.LastWriteTimeUtc.Ticks;
            // CreateFromFile reads the whole file, and so holds no lock that would stop Unity from replacing it.
            used[key] = references.TryGetValue(key, out var known) ? known : MetadataReference.CreateFromFile(file.FullName);
        }
        references = used;
        var trees = given.SourceFiles.Select(source =>
            CSharpSyntaxTree.ParseText(File.ReadAllText(source.Path), given.ParseOptions, source.Path, utf8)).ToList();
        last = CSharpCompilation.Create(given.CompilationName, trees, used.Values, given.CompilationOptions);
        // As csc does, it stops at errors of syntax.
        var diagnostics = given.Errors.Concat(trees.SelectMany(tree => tree.GetDiagnostics())).ToList();
        if (!diagnostics.Any(one => one.Severity == DiagnosticSeverity.Error))
        {
            var path = Path.Combine(given.OutputDirectory, given.OutputFileName);
            using var image = File.Create(path);
            using var symbols = File.Create(Path.ChangeExtension(path, ".pdb"));
            diagnostics = last.Emit(image, symbols, options: given.EmitOptions).Diagnostics.ToList();
        }
        lock (output)
        {
            foreach (var one in diagnostics.Where(one => one.Severity == DiagnosticSeverity.Error))
                output.WriteLine(CSharpDiagnosticFormatter.Instance.Format(one, CultureInfo.InvariantCulture));
            output.Write('\u0004');
            output.Flush();
        }
    }
}
`;
