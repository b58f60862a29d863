#nullable enable
using System;
using System.Collections.Generic;
using System.Reflection;

namespace Sceneward.Compat
{
    /// <summary>From 6000.5 code may live in load contexts, of which the AppDomain's own members know nothing.</summary>
    internal static class CodeLoading
    {
#if UNITY_6000_5_OR_NEWER
        public static IEnumerable<Assembly> Loaded() => UnityEngine.Assemblies.CurrentAssemblies.GetLoadedAssemblies();

        public static string PathOf(Assembly assembly) =>
            UnityEngine.AssemblyExtension.GetLoadedAssemblyPath(assembly) ?? "";

        public static Assembly Load(byte[] image, byte[] symbols) =>
            UnityEngine.Assemblies.CurrentAssemblies.LoadFromBytes(image, symbols);
#else
        public static IEnumerable<Assembly> Loaded() => AppDomain.CurrentDomain.GetAssemblies();

        public static string PathOf(Assembly assembly) => assembly.Location ?? "";

        public static Assembly Load(byte[] image, byte[] symbols) => Assembly.Load(image, symbols);
#endif
    }
}
