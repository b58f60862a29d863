using System;
using System.Reflection;

namespace Standin
{
    /// <summary>What the native side asks of the scripting side. UnityEditor implements it.</summary>
    public interface IScripting
    {
        void Start(string[] assemblyPaths);
        void Stop();
        void Tick();
        void Raise(string name, object[] arguments);
        bool ExecuteMenuItem(string path);

        /// <summary>Copies scripts' fields into their native objects: one, or all for id 0.</summary>
        void StoreFields(int id);
        void LoadFields(int[] ids);
        void Destroyed(int[] ids);
    }

    /// <summary>The AppDomain that holds UnityEngine, UnityEditor and all compiled code.</summary>
    public static class ScriptDomain
    {
        static AppDomain? domain;
        static IScripting? scripting;

        internal static int Count { get; private set; }
        internal static bool IsLoaded => domain != null;

        internal static void Load(string[] assemblyPaths)
        {
            Count++;
            domain = AppDomain.CreateDomain("Unity Child Domain");
            domain.ExecuteAssembly(typeof(ScriptDomain).Assembly.Location, new[] { Bridge.ThisSide.ToString() });
            Call(nameof(IScripting.Start), new object[] { assemblyPaths });
        }

        internal static void Unload()
        {
            if (domain == null)
                return;
            Call(nameof(IScripting.Stop));
            AppDomain.Unload(domain);
            domain = null;
        }

        internal static object? Call(string method, params object[] arguments) =>
            domain == null ? null : Bridge.Call(new Func<string, object[], object>(Dispatch), method, arguments);

        internal static void Raise(string name, params object[] arguments) =>
            Call(nameof(IScripting.Raise), name, arguments);

        /// <summary>The first code to run in a new domain.</summary>
        internal static void Enter(string nativeSide)
        {
            Bridge.OtherSide = (IntPtr)long.Parse(nativeSide);
            Bridge.Call(new Action<long>(Connect), (long)Bridge.ThisSide);
            var editor = Assembly.LoadFrom(Environment.GetEnvironmentVariable("STANDIN_EDITOR"));
            Assembly.LoadFrom(Environment.GetEnvironmentVariable("STANDIN_ENGINE"));
            scripting = (IScripting)Activator.CreateInstance(editor.GetType("Standin.Scripting"));
        }

        static void Connect(long scriptingSide) => Bridge.OtherSide = (IntPtr)scriptingSide;

        static object Dispatch(string method, object[] arguments) =>
            typeof(IScripting).GetMethod(method).Invoke(scripting, arguments);
    }
}
