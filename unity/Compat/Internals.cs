#nullable enable
using System;
using System.Collections.Generic;
using System.Reflection;
using Sceneward.Link;

namespace Sceneward.Compat
{
    internal static class Internals
    {
        public const BindingFlags AnyAccess = BindingFlags.Public | BindingFlags.NonPublic;

        static readonly HashSet<string> reported = new();

        /// <summary>The UNSUPPORTED failure for a member that this Unity lacks. The Console hears of each once.</summary>
        public static CommandException Missing(string member, string consequence)
        {
            var why = $"This version of Unity has no {member}, so {consequence}.";
            if (reported.Add(member))
                Parts.Warn($"Sceneward: {why}");
            return new CommandException(Codes.Unsupported, why);
        }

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
