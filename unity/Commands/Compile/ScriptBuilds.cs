#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using UnityEditor;
using UnityEditor.Compilation;
using CompilerMessage = Sceneward.Protocol.CompilerMessage;

namespace Sceneward.Commands
{
    /// <summary>Tracks the script compilations in this domain, whoever started them.</summary>
    internal sealed class ScriptBuilds
    {
        const string UnfinishedKey = "BuildUnfinished";

        List<CompilerMessage> arriving = new();
        bool wroteAssembly;
        bool isForPlayer;
        bool unfinished = Session.GetNumber(UnfinishedKey) == 1;

        public int Started { get; private set; }
        public int Finished { get; private set; }

        /// <summary>The last finished build's messages. Unity always rebuilds a failing assembly, so none is missed.</summary>
        public IReadOnlyList<CompilerMessage> Messages { get; private set; } = new List<CompilerMessage>();

        /// <summary>Whether a build has made assemblies that this domain doesn't have.</summary>
        public bool HasUnloadedCode { get; private set; }

        public bool IsBuilding => unfinished && Started > 0 && EditorApplication.isCompiling;

        /// <summary>A cancelled or faulted build raises no compilationFinished (EditorCompilation.cs).</summary>
        public bool WasInterrupted => unfinished && !EditorApplication.isCompiling;

        public void Watch()
        {
            EditorEvents.CompilationStarted(_ =>
            {
                arriving = new List<CompilerMessage>();
                wroteAssembly = false;
                isForPlayer = false;
                Started++;
                SetUnfinished(true);
            });
            EditorEvents.AssemblyCompilationFinished(
                (path, messages) =>
                {
                    wroteAssembly |= messages.All(message => message.type != CompilerMessageType.Error);
                    isForPlayer |= path.Contains("PlayerScriptAssemblies");
                    arriving.AddRange(
                        messages.Where(message => message.type != CompilerMessageType.Info).Select(Convert)
                    );
                }
            );
            EditorEvents.CompilationFinished(_ =>
            {
                SetUnfinished(false);
                if (isForPlayer)
                    return;
                Finished++;
                Messages = arriving;
                HasUnloadedCode |= wroteAssembly;
            });
        }

        /// <summary>The errors that keep the scripts from compiling now.</summary>
        public List<CompilerMessage> Errors()
        {
            var shown = ConsoleErrors();
            // A broken assembly definition raises no compilation event, and leaves the last build's errors out of date.
            var setup = shown.FindAll(NamesAssemblyDefinition);
            if (setup.Count > 0)
                return setup;
            if (WasInterrupted)
                return Unexplained("The build was cancelled, or Unity's build system failed. Compile again.");
            var built = Messages.Where(message => message.IsError).ToList();
            if (built.Count > 0 || !EditorUtility.scriptCompilationFailed)
                return built;
            // After a successful build, scriptCompilationFailed may keep its old value until the reload.
            return shown.Count > 0 || HasUnloadedCode
                ? shown
                : Unexplained("Unity says that compilation failed. Its Console may say why.");
        }

        /// <summary>Throws COMPILE_FAILED, with the first error, unless the project's scripts compile.</summary>
        public void RequireNoErrors(string consequence)
        {
            var errors = Errors();
            if (errors.Count == 0 && !EditorUtility.scriptCompilationFailed)
                return;
            var first = errors.Count == 0 ? "" : $" The first of {errors.Count}: {Text.Cut(errors[0].Text, 500)}";
            throw new CommandException(Codes.CompileFailed, $"{consequence} while scripts have compile errors.{first}");
        }

        static List<CompilerMessage> Unexplained(string text) =>
            new()
            {
                new CompilerMessage { IsError = true, Text = text },
            };

        static bool NamesAssemblyDefinition(CompilerMessage error) =>
            new[] { ".asmdef", ".asmref" }.Any(extension =>
                error.File.EndsWith(extension, StringComparison.OrdinalIgnoreCase)
                || error.Text.EndsWith(extension + ")", StringComparison.OrdinalIgnoreCase)
            );

        static List<CompilerMessage> ConsoleErrors()
        {
            var errors = new List<CompilerMessage>();
            if (!UnityConsole.IsReadable)
                return errors;
            using var console = new UnityConsole(errorsOnly: true);
            for (var index = 0; index < console.Count; index++)
            {
                var row = console.Read(index);
                if (row.Kind == Protocol.LogKind.Error && ConsoleRow.OutlivesClear(row.Mode))
                    errors.Add(Message(true, row.File, row.Line, row.Column, row.Message));
            }
            return errors;
        }

        static CompilerMessage Convert(UnityEditor.Compilation.CompilerMessage message) =>
            Message(
                message.type == CompilerMessageType.Error,
                message.file,
                message.line,
                message.column,
                message.message
            );

        static CompilerMessage Message(bool isError, string? file, int line, int column, string? text) =>
            new()
            {
                IsError = isError,
                File = file ?? "",
                Line = (uint)Math.Max(0, line),
                Column = (uint)Math.Max(0, column),
                Text = text ?? "",
            };

        void SetUnfinished(bool value)
        {
            unfinished = value;
            Session.SetNumber(UnfinishedKey, value ? 1u : 0u);
        }
    }
}
