using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;

namespace Standin
{
    /// <summary>The Editor's main thread: start, ticks, reloads and exit.</summary>
    public static class MainLoop
    {
        static readonly Stopwatch clock = Stopwatch.StartNew();
        static readonly HashSet<string> announcements = new HashSet<string>();
        static int signalled;
        static long signals;

        internal static readonly AutoResetEvent Wake = new AutoResetEvent(false);
        internal static long Ticks { get; private set; }
        internal static long Signals => Interlocked.Read(ref signals);
        internal static long Now => clock.ElapsedMilliseconds;
        internal static bool SafeMode { get; private set; }

        /// <summary>When the main thread last showed that no script is holding it.</summary>
        internal static long Heartbeat;

        public static double Seconds() => clock.Elapsed.TotalSeconds;

        public static bool IsBatch() => Options.Batch;

        public static bool IsImportWorker() => Options.ImportWorker;

        public static void SignalTick()
        {
            Interlocked.Increment(ref signals);
            if (Options.Deaf)
                return;
            Interlocked.Exchange(ref signalled, 1);
            Wake.Set();
        }

        internal static void Run()
        {
            ProjectFiles.Announce();
            Input.Start();
            Session.Set(
                "prefs:ScriptCompilationDuringPlay",
                Array.IndexOf(Options.ScriptChangeChoices, Options.ScriptChangesWhilePlaying)
            );
            Sleep(Options.StartDelay);
            AssetIndex.Scan();
            SafeMode = !Pipeline.CompileAtStart();
            if (SafeMode)
                EnterSafeMode();
            // As in Unity, the first InitializeOnLoad runs before any scene is open.
            ScriptDomain.Load(Pipeline.Loadable);
            if (!SafeMode)
                Scenes.OpenFirst();
            Tick();
            Input.Answer("ready");
            for (var lastTick = Now; ; )
            {
                Heartbeat = Now;
                Commands.Advance();
                var wait = lastTick + Options.Tick - Now;
                if (Interlocked.Exchange(ref signalled, 0) == 0 && wait > 0)
                {
                    Wake.WaitOne((int)Math.Min(wait, Commands.IsBusy ? 5 : 1000));
                    continue;
                }
                Tick();
                lastTick = Now;
            }
        }

        static void EnterSafeMode()
        {
            ProjectFiles.Log("Scripts have compiler errors.\n");
            if (Options.Batch)
                Exit(1);
            ProjectFiles.Log("Safe Mode: Only loading a subset of assemblies\n");
            if (Quirks.On("no-instance-file-in-safe-mode"))
                ProjectFiles.RemoveInstanceFile();
        }

        /// <summary>Raises an event at the next tick, once however often it is asked for.</summary>
        internal static void Announce(string name) => announcements.Add(name);

        internal static void Tick()
        {
            Ticks++;
            if (Changes.AreDue)
                ScriptDomain.Raise("changesPublished");
            foreach (var name in announcements.ToArray())
            {
                announcements.Remove(name);
                ScriptDomain.Raise(name);
            }
            ScriptDomain.Call(nameof(IScripting.Tick));
            UndoStack.Flush();
            Scenes.AutoSaveStage();
            PlayMode.Advance();
            PackageRequests.Advance();
            Pipeline.Advance();
        }

        internal static void Sleep(int milliseconds)
        {
            Heartbeat = Now + milliseconds;
            Thread.Sleep(milliseconds);
        }

        internal static void Reload(Action? inTheGap = null)
        {
            ProjectFiles.Log("Begin MonoManager ReloadAssembly\n");
            UndoStack.Flush();
            ScriptDomain.Unload();
            if (Quirks.On("reload-clears-undo"))
                UndoStack.Clear();
            inTheGap?.Invoke();
            ScriptDomain.Load(Pipeline.Loadable);
            ProjectFiles.Log("Mono: successfully reloaded assembly\n");
            if (!SafeMode || Pipeline.HasErrors)
                return;
            SafeMode = false;
            Scenes.OpenFirst();
        }

        /// <summary>A quit unloads no domain, so scripts hear "quitting" and nothing more.</summary>
        internal static void Quit()
        {
            ScriptDomain.Raise("quitting");
            GameFocus.SaveSetting();
            Exit(0);
        }

        public static void Exit(int code)
        {
            Compiler.Stop();
            ProjectFiles.Release();
            // Environment.Exit would first wait for the scripts' threads and finalizers.
            if (Environment.OSVersion.Platform == PlatformID.Unix)
                ExitNow(code);
            Environment.Exit(code);
        }

        [DllImport("libc", EntryPoint = "_exit")]
        static extern void ExitNow(int code);
    }
}
