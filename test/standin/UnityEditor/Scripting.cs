#nullable disable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using UnityEditor;
using UnityEditor.Callbacks;
using UnityEditor.Compilation;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngineInternal.Input;
using Assembly = System.Reflection.Assembly;

namespace Standin
{
    /// <summary>The life of one domain, from the inside.</summary>
    sealed class Scripting : IScripting
    {
        readonly UnitySynchronizationContext context = UnitySynchronizationContext.Create();

        public static IEnumerable<MethodInfo> MethodsWith<T>()
            where T : Attribute =>
            Wrappers
                .ScriptAssemblies.SelectMany(assembly => assembly.GetTypes())
                .SelectMany(type =>
                    type.GetMethods(
                        BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly
                    )
                )
                .Where(method => method.IsDefined(typeof(T), false));

        static void RunAll<T>()
            where T : Attribute
        {
            foreach (var method in MethodsWith<T>())
                Debug.Guard(() => method.Invoke(null, null));
        }

        /// <summary>As in Unity, a handler that throws loses those after it.</summary>
        public static void Each<T>(T handlers, Action<T> call)
            where T : Delegate
        {
            if (handlers != null)
                Debug.Guard(() => call(handlers));
        }

        public void Start(string[] assemblyPaths)
        {
            Native.MainThread = Thread.CurrentThread;
            SynchronizationContext.SetSynchronizationContext(context);
            Console.SetOut(new LogWriter());
            Console.SetError(new LogWriter());
            AppDomain.CurrentDomain.UnhandledException += (_, thrown) =>
            {
                if (thrown.ExceptionObject is Exception error and not ThreadAbortException)
                    Debug.LogException(error);
            };
            Wrappers.EditorAssembly = typeof(Scripting).Assembly;
            Wrappers.ScriptAssemblies = assemblyPaths.Select(Assembly.LoadFile).ToArray();
            foreach (var id in Native.Get(Objects.ScriptsInMemory))
                Wrappers.Of(id);
            foreach (
                var type in Wrappers
                    .ScriptAssemblies.SelectMany(assembly => assembly.GetTypes())
                    .Where(type => type.IsDefined(typeof(InitializeOnLoadAttribute), false))
            )
                Debug.Guard(() => RuntimeHelpers.RunClassConstructor(type.TypeHandle));
            RunAll<InitializeOnLoadMethodAttribute>();
            var didReloadLast = Native.Get(Quirks.On, "did-reload-scripts-last");
            if (!didReloadLast)
                RunAll<DidReloadScripts>();
            AssemblyReloadEvents.RaiseAfter();
            if (didReloadLast)
                RunAll<DidReloadScripts>();
            // Behaviours that were running go on, with no second Awake or Start.
            if (Application.isPlaying)
                foreach (var behaviour in RunningBehaviours())
                    behaviour.awoken = behaviour.started = true;
        }

        public void Stop()
        {
            AssemblyReloadEvents.RaiseBefore();
            foreach (var script in Wrappers.Scripts.OfType<ScriptableObject>())
                Wrappers.Send(script, "OnDisable");
            Debug.Guard(() => Wrappers.StoreFields(0));
            SynchronizationContext.SetSynchronizationContext(null);
        }

        static List<MonoBehaviour> RunningBehaviours() =>
            Native.Get(Objects.RunningScripts).Select(Wrappers.Of).OfType<MonoBehaviour>().ToList();

        public void Tick()
        {
            Debug.Guard(context.Exec);
            Debug.Guard(Canvas.ForceUpdateCanvases);
            Screen.InPlayerLoop = Native.Get(PlayMode.TakeFrame);
            if (Screen.InPlayerLoop)
                UnityEngine.Profiling.Profiler.RecordFrame(PlayFrame, EditorLoop);
            else
                EditorLoop();
        }

        static void EditorLoop()
        {
            Screen.InPlayerLoop = false;
            NativeInputSystem.Update(NativeInputUpdateType.Editor);
            EditorApplication.Tick();
        }

        /// <summary>As in Unity, the scene's scripts wake before the Editor hears that play mode has been entered.</summary>
        static void StartScene()
        {
            foreach (var behaviour in Wrappers.Scripts.OfType<MonoBehaviour>())
                behaviour.awoken = behaviour.started = false;
            Wake(RunningBehaviours());
        }

        static void Wake(List<MonoBehaviour> behaviours)
        {
            foreach (var behaviour in behaviours.Where(behaviour => !behaviour.awoken))
            {
                behaviour.awoken = true;
                Wrappers.Send(behaviour, "Awake");
                Wrappers.Send(behaviour, "OnEnable");
            }
        }

        void PlayFrame()
        {
            var behaviours = RunningBehaviours();
            Wake(behaviours);
            foreach (var behaviour in behaviours.Where(behaviour => !behaviour.started))
            {
                behaviour.started = true;
                Wrappers.Send(behaviour, "Start");
            }
            UnityEngine.LowLevel.PlayerLoop.Run(phase => RunPhase(phase, behaviours));
        }

        static void RunPhase(Type phase, List<MonoBehaviour> behaviours)
        {
            void SendAll(string message)
            {
                foreach (var behaviour in behaviours.Where(behaviour => behaviour))
                    UnityEngine.Profiling.Profiler.Measure($"{behaviour.GetType().Name}.{message}() [Invoke]", () =>
                        Wrappers.Send(behaviour, message)
                    );
            }
            while (phase == typeof(UnityEngine.PlayerLoop.FixedUpdate) && Native.Get(GameClock.TakeFixedStep))
            {
                NativeInputSystem.Update(NativeInputUpdateType.Fixed);
                SendAll("FixedUpdate");
            }
            if (phase == typeof(UnityEngine.PlayerLoop.PreUpdate))
                NativeInputSystem.Update(NativeInputUpdateType.Dynamic);
            else if (phase == typeof(UnityEngine.PlayerLoop.Update))
                SendAll("Update");
            else if (phase == typeof(UnityEngine.PlayerLoop.PreLateUpdate))
                SendAll("LateUpdate");
        }

        public void Raise(string name, object[] arguments)
        {
            if (name == "log")
                Notify((ConsoleRow)arguments[0]);
            else if (name == "writeLog")
                WriteLog((string)arguments[0], (string)arguments[1], (int)arguments[2]);
            else if (name == "beforeSceneLoad")
                RunAll<RuntimeInitializeOnLoadMethodAttribute>();
            else if (name == "startScene")
                StartScene();
            else if (name == "focusChanged")
                Application.RaiseFocusChanged((bool)arguments[0]);
            else if (name == "selectionChanged")
                Debug.Guard(() => Selection.selectionChanged?.Invoke());
            else if (name == "undone")
                Debug.Guard(() => Undo.Raise((string)arguments[0], (int)arguments[1]));
            else if (name == "imported")
                AssetPostprocessor.RunAll((string[])arguments[0], (string[])arguments[1]);
            // Each class passes over the events that are not its own.
            Debug.Guard(() => CompilationPipeline.Raise(name, arguments));
            EditorSceneManager.Raise(name, arguments);
            PrefabStage.Raise(name);
            EditorApplication.Raise(name, arguments);
            UnityEditor.PackageManager.Events.Raise(name);
        }

        static void Notify(ConsoleRow row) =>
            Application.Notify(
                row.Text,
                "",
                (row.Mode & LogMode.Errors) != 0 ? LogType.Error
                    : (row.Mode & LogMode.Warnings) != 0 ? LogType.Warning
                    : LogType.Log
            );

        static void WriteLog(string type, string text, int count)
        {
            var kind = (LogType)Enum.Parse(typeof(LogType), type, true);
            var method =
                kind == LogType.Log ? "Log"
                : kind == LogType.Assert ? "LogAssertion"
                : $"Log{kind}";
            var stack = $"UnityEngine.Debug:{method} (object)\nPerson:Act () (at Assets/Person.cs:1)\n";
            for (var number = 1; number <= count; number++)
                Debug.Append(
                    kind,
                    text.Replace("{n}", number.ToString()),
                    null,
                    stack,
                    Array.Empty<System.Diagnostics.StackFrame>(),
                    ":"
                );
        }

        public bool ExecuteMenuItem(string path) => Menu.Execute(path);

        public void StoreFields(int id) => Wrappers.StoreFields(id);

        public void LoadFields(int[] ids) => Wrappers.LoadFields(ids);

        public void Destroyed(int[] ids) => Wrappers.Destroyed(ids);

        /// <summary>As in Unity, a script's standard output goes to the Editor log.</summary>
        sealed class LogWriter : TextWriter
        {
            public override Encoding Encoding => Encoding.UTF8;

            public override void Write(char value) => Write(value.ToString());

            public override void Write(string value) => Native.DoOnAnyThread(ProjectFiles.Log, value ?? "");
        }
    }
}
