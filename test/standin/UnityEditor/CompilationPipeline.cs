#nullable disable
using System;
using System.Linq;
using Standin;

namespace UnityEditor.Compilation
{
    public enum CompilerMessageType
    {
        Error,
        Warning,
        Info,
    }

    [Flags]
    public enum RequestScriptCompilationOptions
    {
        None,
        CleanBuildCache,
    }

    public partial struct CompilerMessage
    {
        public string message;
        public string file;
        public int line;
        public int column;
        public CompilerMessageType type;
    }

    public static partial class CompilationPipeline
    {
        static object context;

        public static event Action<object> compilationStarted;
        public static event Action<object> compilationFinished;
        public static event Action<string> assemblyCompilationNotRequired;
        public static event Action<string, CompilerMessage[]> assemblyCompilationFinished;

        public static void RequestScriptCompilation() => RequestScriptCompilation(RequestScriptCompilationOptions.None);

        public static void RequestScriptCompilation(RequestScriptCompilationOptions options) =>
            Native.Do(Pipeline.RequestFromScript, options == RequestScriptCompilationOptions.CleanBuildCache);

        public static string[] GetDefinesFromAssemblyName(string assemblyName) =>
            Native.Get(Compiler.DefinesOf, assemblyName);

        internal static void Raise(string name, object[] arguments)
        {
            if (name == nameof(compilationStarted))
                compilationStarted?.Invoke(context = new object());
            if (name == nameof(compilationFinished))
                compilationFinished?.Invoke(context);
            if (name == nameof(assemblyCompilationNotRequired))
                assemblyCompilationNotRequired?.Invoke((string)arguments[0]);
            if (name == nameof(assemblyCompilationFinished))
                assemblyCompilationFinished?.Invoke(
                    (string)arguments[0],
                    ((object[])arguments[1]).Cast<Diagnostic>().Select(ToMessage).ToArray()
                );
        }

        static CompilerMessage ToMessage(Diagnostic each) =>
            new CompilerMessage
            {
                message = each.Text,
                file = each.File,
                line = each.Line,
                column = each.Column,
                type = each.IsError ? CompilerMessageType.Error : CompilerMessageType.Warning,
            };
    }
}
