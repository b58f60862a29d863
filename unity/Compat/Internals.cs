#nullable enable
using System;
using System.Reflection;

namespace Sceneward.Compat
{
    internal static class Internals
    {
        public const BindingFlags AnyAccess = BindingFlags.Public | BindingFlags.NonPublic;

        /// <summary>A static method as a delegate, or null if this Unity has none of that name and signature.</summary>
        public static T? Bind<T>(Type? owner, string name)
            where T : Delegate
        {
            var parameters = Array.ConvertAll(typeof(T).GetMethod("Invoke")!.GetParameters(), one => one.ParameterType);
            var method = owner?.GetMethod(name, AnyAccess | BindingFlags.Static, null, parameters, null);
            return method == null ? null : (T?)Delegate.CreateDelegate(typeof(T), method, throwOnBindFailure: false);
        }
    }
}
