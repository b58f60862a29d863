#nullable enable
using Sceneward.Link;
using UnityEditor;

namespace Sceneward.Commands
{
    internal static class CompileErrors
    {
        /// <summary>Throws COMPILE_FAILED, with the first error, unless the project's scripts compile.</summary>
        public static void Refuse(Builds builds, string consequence)
        {
            var errors = builds.Errors();
            if (errors.Count == 0 && !EditorUtility.scriptCompilationFailed)
                return;
            var first = errors.Count == 0 ? "" : $" The first of {errors.Count}: {Text.Cut(errors[0].Text, 500)}";
            throw new CommandException(Codes.CompileFailed, $"{consequence} while scripts have compile errors.{first}");
        }
    }
}
