using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;

namespace Standin
{
    /// <summary>The compilation pipeline: a request, a build in the background, its events, and the reload.</summary>
    public static class Pipeline
    {
        const int MessageIdentifier = 1,
            SetupIdentifier = 2;

        sealed class Build
        {
            public bool Clean;
            public bool Cancelled;
            public bool Idle;
            public long NotBefore;
            public Exception? Fault;
            public BuiltAssembly[] Results = { };
            public volatile bool Done;
        }

        static readonly Dictionary<string, string> copied = new Dictionary<string, string>();
        static AssemblyGraph? graph;
        static Build? requested;
        static Build? active;
        static bool failed;
        static bool reloadWanted;
        static int locks;

        /// <summary>The assemblies of the last build that succeeded.</summary>
        internal static string[] Loadable { get; private set; } = { };

        static bool HasSetupErrors => graph?.SetupErrors.Count > 0;
        static bool IsDeferred => PlayMode.IsPlaying() && Options.ScriptChangesWhilePlaying == "defer";

        internal static bool HasErrors => failed || HasSetupErrors;

        /// <summary>Nothing more will happen until play mode ends or a lock is released.</summary>
        internal static bool IsSettled =>
            active == null && (IsDeferred || (requested == null && (!reloadWanted || locks > 0)));

        public static bool Failed() => failed || (HasSetupErrors && !Quirks.On("setup-errors-unflagged"));

        public static bool IsCompiling() =>
            requested != null || active != null || (reloadWanted && !(locks > 0 && Quirks.On("lock-ends-compiling")));

        public static string[] TestAssemblies(bool editorOnly) =>
            graph!
                .Assemblies.Where(each => each.SeesNUnit && each.IsEditorOnly == editorOnly)
                .Select(each => each.Name)
                .ToArray();

        public static bool CanReload() => locks == 0;

        public static void LockReload() => locks++;

        public static void UnlockReload() => locks = Quirks.On("locks-not-counted") ? 0 : Math.Max(0, locks - 1);

        public static void RequestReload() => reloadWanted = true;

        public static void RequestFromScript(bool clean)
        {
            if (Quirks.On("request-imports") && AssetIndex.Scan())
                CodeChanged();
            Request(clean);
        }

        internal static void Request(bool clean)
        {
            requested = new Build { Clean = clean };
            if (active != null)
                active.Cancelled = true;
        }

        internal static void StartSlowBuild(int milliseconds)
        {
            if (requested == null)
                requested = new Build { Idle = true };
            requested.NotBefore = MainLoop.Now + milliseconds;
        }

        internal static void CodeChanged()
        {
            graph = new AssemblyGraph();
            ConsoleStore.Remove(row => row.Identifier == SetupIdentifier);
            foreach (var (text, file) in graph.SetupErrors)
                ConsoleStore.Report(
                    new ConsoleRow
                    {
                        Mode = LogMode.Error | LogMode.Sticky,
                        Text = $"{text} ({file})",
                        File = file,
                        Identifier = SetupIdentifier,
                    }
                );
            ProjectFiles.Log(
                "[ScriptCompilation] Requested script compilation because: Assetdatabase observed changes in script compilation related files\n"
            );
            Request(false);
        }

        internal static bool CompileAtStart()
        {
            CodeChanged();
            Start();
            while (active?.Done == false)
                MainLoop.Sleep(2);
            if (active != null)
                Finish(active);
            reloadWanted = false;
            return !HasErrors;
        }

        internal static void Advance()
        {
            if (active is { Done: true } build && (build.Cancelled || MainLoop.Now >= build.NotBefore))
            {
                // The reload waits for the next tick.
                Finish(build);
                return;
            }
            if (active != null || IsDeferred)
                return;
            if (requested != null)
            {
                if (PlayMode.IsPlaying() && Options.ScriptChangesWhilePlaying == "stop")
                    PlayMode.Request(false);
                else
                    Start();
            }
            else if (reloadWanted && locks == 0)
            {
                reloadWanted = false;
                MainLoop.Reload();
            }
        }

        static void Start()
        {
            var (build, assemblies) = (requested, graph);
            requested = null;
            if (build == null || assemblies == null || HasSetupErrors)
                return;
            if ((ConsoleStore.Flags() & ConsoleStore.ClearOnRecompile) != 0)
                ConsoleStore.Clear();
            active = build;
            new Thread(() =>
            {
                try
                {
                    build.Results = Compiler.Build(assemblies);
                }
                catch (Exception error)
                {
                    build.Fault = error;
                }
                build.Done = true;
            })
            {
                IsBackground = true,
                Name = "Build",
            }.Start();
            ScriptDomain.Raise("compilationStarted");
        }

        static void Finish(Build build)
        {
            if (build.Fault != null)
            {
                failed = true;
                ConsoleStore.Add(LogMode.ScriptError, $"Internal BuildSystem Error: {build.Fault}");
            }
            else if (!build.Cancelled)
            {
                OfferUpdates(build);
                Report(build);
            }
            active = null;
        }

        /// <summary>The script updater asks in the middle of a build. Every answer is taken for "No".</summary>
        static void OfferUpdates(Build build)
        {
            var messages = build.Results.SelectMany(assembly => assembly.Diagnostics);
            if (!messages.Any(message => message.Text.Contains("(UnityUpgradable")))
                return;
            ProjectFiles.Log("[API Updater] Updated Files:\n");
            Modal.Show("Script Updating Consent");
            ProjectFiles.Log("Finished running ScriptUpdaters\n");
        }

        static void Report(Build build)
        {
            var changed = false;
            foreach (var assembly in build.Results)
            {
                var path = $"Library/ScriptAssemblies/{assembly.Name}.dll";
                var errors = assembly.Diagnostics.Where(each => each.IsError).ToList();
                var isNew = assembly.Path != "" && (build.Clean || copied.GetValueOrDefault(path) != assembly.Path);
                if (errors.Count > 0)
                    ProjectFiles.Log(
                        $"## Script Compilation Error for: Csc Library/Bee/artifacts/2400b0aE.dag/{assembly.Name}.dll (+2 others)\n## CmdLine: csc\n## Output:\n{string.Join("\n", assembly.Diagnostics.Select(each => each.Text))}\n\n"
                    );
                if (isNew)
                {
                    Directory.CreateDirectory("Library/ScriptAssemblies");
                    File.Copy(copied[path] = assembly.Path, path, true);
                }
                changed |= isNew;
                if (isNew || errors.Count > 0)
                    ScriptDomain.Raise("assemblyCompilationFinished", path, assembly.Diagnostics);
                else
                    ScriptDomain.Raise("assemblyCompilationNotRequired", path);
            }
            ScriptDomain.Raise("compilationFinished");
            ConsoleStore.Remove(row => row.Identifier == MessageIdentifier);
            foreach (var each in build.Results.SelectMany(assembly => assembly.Diagnostics))
            {
                var mode = each.IsError ? LogMode.CompileError | LogMode.Sticky : LogMode.CompileWarning;
                ConsoleStore.Report(
                    new ConsoleRow
                    {
                        Mode = mode,
                        Text = each.Text,
                        File = each.File,
                        Line = each.Line,
                        Column = each.Column,
                        Identifier = MessageIdentifier,
                    }
                );
            }
            failed = build.Results.Any(assembly => assembly.Path == "");
            ProjectFiles.Log($"*** Tundra build {(failed ? "failed" : "success")} (0.00 seconds)\n");
            if (failed)
            {
                reloadWanted = false;
                return;
            }
            var paths = build.Results.Select(assembly => assembly.Path).ToArray();
            changed |= !paths.SequenceEqual(Loadable);
            Loadable = paths;
            reloadWanted |= changed || MainLoop.SafeMode || !(build.Idle || Quirks.On("no-reload-when-unchanged"));
        }
    }
}
